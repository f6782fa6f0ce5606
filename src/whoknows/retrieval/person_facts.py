"""One fact about one person: from the extracted facts first, and else from the extractive reader."""

import re
from dataclasses import dataclass

from whoknows.answers.findings import Basis
from whoknows.language import places
from whoknows.language.degrees import degrees
from whoknows.language.labels import field_of, label_key
from whoknows.language.names import name_pattern
from whoknows.language.terms import content_terms, tokens
from whoknows.models.shelf import Shelf
from whoknows.profiles.records import Kind, State, Zone
from whoknows.questions.personal import SOMEONE
from whoknows.questions.query import Query
from whoknows.retrieval.cards import value_of
from whoknows.retrieval.citing import opening_spans
from whoknows.retrieval.relations import careers_among
from whoknows.store.snapshot import FactRow, Located, Snapshot, StatementRow

_KINDS = {kind.value: kind for kind in Kind} | {"past_employer": Kind.EMPLOYER}
_ONE_VALUE = (Kind.EMPLOYER, Kind.TITLE, Kind.PLACE, Kind.YEARS)
_MOST_WORDS, _MOST_READ = 15, 900
# The reader's margin over "no answer" must reach this: less if the answer's sentence shares words with the question.
_MARGIN_WITH_SHARED_WORDS, _MARGIN, _MARGIN_FOR_A_MISSING_FACT = -4.0, 1.0, 5.0


@dataclass(frozen=True)
class Stated:
    """A short answer with the spans that state it."""

    value: str
    spans: list[Located]
    basis: Basis


class PersonFacts:
    """Reads one person's text, and nobody else's."""

    def __init__(self, snapshot: Snapshot, shelf: Shelf, query: Query, person: int) -> None:
        self._snapshot, self._shelf, self._query, self._person = snapshot, shelf, query, person
        self._facts = snapshot.facts_of([person])
        self._wanted = set(content_terms(" ".join(query.qualifiers)))

    def find(self) -> Stated | None:
        """None if their documents do not state it."""
        attribute = self._query.attribute
        stated = self._from_facts() if attribute in _KINDS else self._about_their_work() if attribute else None
        if stated or (stated := self._from_a_field()):
            return stated
        # The patterns for these are thorough, so the reader could only guess.
        return None if attribute in ("degree", "language", "years") and not self._wanted else self._from_the_reader()

    def _from_facts(self) -> Stated | None:
        kind = _KINDS[self._query.attribute]
        facts = [fact for fact in self._facts if fact.kind == kind]
        if levels := {level for level, _, _ in degrees(self._query.asked)}:
            facts = self._of_degrees(facts, levels)
        if self._wanted:
            facts = self._qualified(facts)
        elif kind == Kind.YEARS:
            facts = list(careers_among(facts).values())
        else:
            facts = self._timely(facts)
        if not facts:
            return None
        distinct = list({fact.tally or fact.value: fact for fact in reversed(facts)}.values())[::-1]
        distinct.sort(key=facts.index)
        chosen = distinct[:1] if kind in _ONE_VALUE and facts[0].state != State.PAST else _as_many_as_fit(distinct)
        value = "; ".join(map(value_of, chosen))
        is_over = facts[0].state == State.PAST and self._query.attribute != "past_employer" and not self._wanted
        basis = Basis.COMPUTED if facts[0].state == State.COMPUTED else Basis.FACT
        suffix = " (in the past)" if is_over else " (not finished)" if facts[0].state == State.UNFINISHED else ""
        return Stated(value + suffix, list(chosen), basis)

    def _timely(self, facts: list[FactRow]) -> list[FactRow]:
        current = [fact for fact in facts if fact.state == State.CURRENT]
        if self._query.attribute != "past_employer":
            return current or facts[:1]
        return [fact for fact in facts if fact.state == State.PAST and fact.tally not in {each.tally for each in current}]

    def _of_degrees(self, facts: list[FactRow], levels: set[str]) -> list[FactRow]:
        """The degrees of these levels, or the school that is named nearest to each."""
        held = [fact for fact in self._facts if fact.kind == Kind.DEGREE and fact.detail in levels]
        if self._query.attribute != "school":
            return [fact for fact in facts if fact in held]

        def position(fact: FactRow) -> int:
            return fact.start + self._snapshot.quote(fact).text.find(fact.value)

        def distance(school: FactRow, degree: FactRow) -> int:
            gap = position(school) - position(degree)
            return (gap if gap > 0 else -3 * gap) + 100 * (school.start != degree.start)

        nearest = ((min(facts, key=lambda school: distance(school, degree)), degree) for degree in held if facts)
        return [school for school, degree in nearest if school.document == degree.document and distance(school, degree) < 500]

    def _qualified(self, facts: list[FactRow]) -> list[FactRow]:
        """ "Before Acme" picks other employers; "his role at Acme" and "the firm she founded" go by the quote."""
        named = [fact for fact in facts if not self._wanted.isdisjoint(content_terms(fact.value))]
        if self._query.attribute == "past_employer" and named:
            earlier = [fact for fact in facts if fact not in named and fact.state == State.PAST]
            return [fact for fact in earlier if facts.index(fact) > facts.index(named[0])] or earlier
        if self._query.attribute == "years":
            facts = [fact for fact in facts if fact.state != State.COMPUTED]
        return [fact for fact in facts if self._wanted <= set(content_terms(self._snapshot.quote(fact).text))]

    def _about_their_work(self) -> Stated | None:
        """A talk's title, or the sentence that says what someone works on."""
        statements = self._snapshot.statements_of([self._person])
        shared = [row for row in statements if row.zone == Zone.SHARED]
        if self._wanted or (self._query.attribute == "talk" and not shared):
            return None
        about_work = [row for row in statements if row.zone == Zone.OWN and re.search(r"\b(?:work on|focus|research|special)", row.terms)]
        rows = shared if self._query.attribute == "talk" else about_work or opening_spans(self._snapshot, [self._person]).get(self._person, [])
        if not rows:
            return None
        text = re.sub(r"(?i)^(?:title|bio): |^.*?\b(?:work\w* on|focus\w* (?:is )?on|speciali[sz]\w+ in) ", "", self._snapshot.quote(rows[0]).text)
        return Stated(" ".join(text.split()[:_MOST_WORDS]), [rows[0]], Basis.FACT)

    def _from_a_field(self) -> Stated | None:
        """ "Which room…?" is answered by "Room: 12", and "her email" by "E-mail: …"."""
        asked = self._query.asked.replace(SOMEONE.text, "")
        wanted = self._wanted or set(content_terms(asked))
        for fact in (fact for fact in self._facts if fact.kind == Kind.FIELD and len(fact.value.split()) <= _MOST_WORDS):
            label = set(content_terms(fact.detail))
            is_contact = field_of(fact.detail) in ("email", "phone") and any(field_of(word) == field_of(fact.detail) for word in self._query.qualifiers)
            is_named = label and label <= wanted and (len(wanted - label) <= 1 or field_of(fact.detail) in ("bystander", "venue"))
            if is_contact or (is_named and label_key(fact.detail) not in ("location", "title", "projects")):
                return Stated(fact.value, [fact], Basis.FACT)
        return None

    def _from_the_reader(self) -> Stated | None:
        name = self._snapshot.people([self._person])[self._person].name
        rows = self._likeliest(self._snapshot.statements_of([self._person]))
        texts = [self._snapshot.quote(row).text for row in rows]
        question = self._query.asked.replace(SOMEONE.text, name) + "?"
        # The name leads the text, since a résumé or a bio in the first person may never use it.
        lead = f"{name}: "
        reading = self._shelf.reader().read(question[0].upper() + question[1:], lead + "\n".join(texts))
        if reading is None:
            return None
        start = reading.start - len(lead)
        for row, text in zip(rows, texts, strict=True):
            if 0 <= start < len(text):
                value = text[start : start + reading.end - reading.start].strip(" .,;:")
                return Stated(value, [row], Basis.READER) if self._is_trusted(value, text, reading.margin, name) else None
            start -= len(text) + 1
        return None

    def _likeliest(self, rows: list[StatementRow]) -> list[StatementRow]:
        """As much text as one pass of the reader takes: the sentences that share rare words, and their neighbours."""
        terms = [{token.term for token in tokens(self._snapshot.quote(row).text)} for row in rows]
        wanted = self._wanted or set(content_terms(self._query.asked))
        weights = {term: 1 / count for term in wanted if (count := sum(term in each for each in terms))}
        own = [sum(weight for term, weight in weights.items() if term in each) for each in terms]
        scores = [
            score + sum(0.6 ** abs(at - other) * own[other] for other in range(max(0, at - 5), min(len(rows), at + 2)) if other != at) + 0.01 * (row.zone != Zone.SHARED)
            for at, (row, score) in enumerate(zip(rows, own, strict=True))
        ]
        chosen, room = [], _MOST_READ * (1 if weights else 2)
        for at in sorted(range(len(rows)), key=lambda at: -scores[at]):
            if room > 0:
                chosen.append(at)
                room -= rows[at].end - rows[at].start
        self._shared_words = bool(weights) and len(weights) * 2 >= len(wanted)
        return [rows[at] for at in sorted(chosen)]

    def _is_trusted(self, value: str, sentence: str, margin: float, name: str) -> bool:
        attribute, own_name = self._query.attribute, name_pattern([name])
        is_echo = set(content_terms(value)) <= self._wanted or bool(own_name and own_name.fullmatch(value))
        if not value or is_echo or len(value.split()) > _MOST_WORDS:
            return False
        if attribute in _KINDS and not self._wanted:
            is_of_its_kind = places.locate(value) if attribute == "place" else attribute in ("title", "skill", "interest") or not value.islower()
            return margin >= _MARGIN_FOR_A_MISSING_FACT and bool(is_of_its_kind)
        return margin >= (_MARGIN_WITH_SHARED_WORDS if self._shared_words else _MARGIN)


def _as_many_as_fit(facts: list[FactRow]) -> list[FactRow]:
    size = 0
    return [fact for at, fact in enumerate(facts) if (size := size + len(tokens(fact.value))) <= _MOST_WORDS or not at]

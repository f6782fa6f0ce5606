"""One fact about one person: from what was extracted at indexing time."""

import re
from itertools import takewhile

from whoknows.answers.findings import Basis
from whoknows.language.dates import MOMENT
from whoknows.language.degrees import degrees
from whoknows.language.folding import plain_words
from whoknows.language.labels import field_of, label_key
from whoknows.language.terms import content_terms, tokens
from whoknows.profiles.records import Kind, State, Zone
from whoknows.questions.calendar_years import years_at
from whoknows.questions.personal import SOMEONE
from whoknows.questions.query import Moment, Query
from whoknows.questions.words import split
from whoknows.retrieval.cards import value_of
from whoknows.retrieval.citing import opening_spans
from whoknows.retrieval.relations import careers_among
from whoknows.retrieval.short_answers import MOST_WORDS, Stated
from whoknows.retrieval.tenures import held_in, turning_point
from whoknows.store.snapshot import FactRow, Snapshot, StatementRow

_KINDS = {kind.value: kind for kind in Kind} | {"past_employer": Kind.EMPLOYER}
_OF_A_TALK = {"talk", "speak", "present", "session", "seminar", "lectur"}
_ASKS_FOR_A_MOVE = re.compile(
    r"(?:and )?(?:when|(?:in )?wh\w+ year) did person (?P<verb>join|start|leave)(?: working)?"
    r"(?: there|(?: at| with| for)? (?P<employer>.+))"
)
_IS_AN_OCCASION = re.compile(r"^(?:\w+ ){0,5}(?:seminar|colloquium|lectur|talk)(?: seri)?$")
_ONE_VALUE = (Kind.EMPLOYER, Kind.TITLE, Kind.PLACE, Kind.YEARS)
_LONGEST_ADDRESS = 4


class PersonFacts:
    """Reads one person's text, and nobody else's."""

    def __init__(self, snapshot: Snapshot, query: Query, person: int) -> None:
        self._snapshot, self._query, self._person = snapshot, query, person
        self._facts = snapshot.facts_of([person])
        self._wanted = set(content_terms(" ".join(query.qualifiers)))
        self._years = years_at(split(" ".join(query.qualifiers)), 0) if query.attribute.endswith("employer") else None

    def find(self) -> Stated | None:
        """None if no extracted fact answers the question."""
        attribute = self._query.attribute
        stated = self._from_facts() if attribute in _KINDS else self._about_their_work() if attribute else None
        return stated or self._date_of_a_move() or self._from_a_field()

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
        is_one = kind in _ONE_VALUE and facts[0].state != State.PAST and not self._years
        chosen = distinct[:1] if is_one else _as_many_as_fit(distinct)
        value = "; ".join(map(value_of, chosen))
        is_over = facts[0].state == State.PAST and self._query.attribute != "past_employer" and not self._wanted
        suffix = " (in the past)" if is_over else " (not finished)" if facts[0].state == State.UNFINISHED else ""
        return Stated(value + suffix, [*chosen, *self._duties(chosen[0])], Basis.FACT)

    def _duties(self, job: FactRow) -> list[StatementRow]:
        """For "what did she do at Acme?", the sentences under the entry, up to the next entry or heading."""
        if job.kind != Kind.TITLE or not self._wanted or "do" not in plain_words(self._query.asked):
            return []
        entries = {(fact.document, fact.start) for fact in self._facts if fact.kind in (Kind.TITLE, Kind.EMPLOYER)}
        rows = self._snapshot.statements_of([self._person])
        later = (row for row in rows if row.document == job.document and row.start >= job.end)
        under = takewhile(lambda row: row.zone == Zone.OWN and (row.document, row.start) not in entries, later)
        return [row for row in under if len(row.terms.split()) > _LONGEST_ADDRESS]

    def _timely(self, facts: list[FactRow]) -> list[FactRow]:
        current = [fact for fact in facts if fact.state == State.CURRENT]
        if self._query.attribute != "past_employer":
            return current or facts[:1]
        return [
            fact for fact in facts if fact.state == State.PAST and fact.tally not in {each.tally for each in current}
        ]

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
        return [
            school
            for school, degree in nearest
            if school.document == degree.document and distance(school, degree) < 500
        ]

    def _qualified(self, facts: list[FactRow]) -> list[FactRow]:
        """The employers "in 2019" or "before Acme"; for "the firm she founded", those whose quotes have the words."""
        if self._years:
            return held_in(self._years.spans, facts)
        named = [fact for fact in facts if not self._wanted.isdisjoint(content_terms(fact.value))]
        if self._query.attribute == "past_employer" and named:
            earlier = [fact for fact in facts if fact not in named and fact.state == State.PAST]
            return [fact for fact in earlier if facts.index(fact) > facts.index(named[0])] or earlier
        if self._query.attribute == "years":
            facts = [fact for fact in facts if fact.state != State.COMPUTED]
        return [fact for fact in facts if self._wanted <= set(content_terms(self._snapshot.quote(fact).text))]

    def _date_of_a_move(self) -> Stated | None:
        """As in "when did she join Acme?" and "when did he start there?"."""
        move = _ASKS_FOR_A_MOVE.fullmatch(self._query.asked.lower())
        if not move:
            return None
        name = set(plain_words(move["employer"] or ""))
        jobs = [fact for fact in self._facts if fact.kind == Kind.EMPLOYER]
        meant = (job for job in jobs if (name <= set(plain_words(job.value)) if name else job.state == State.CURRENT))
        employer = next((job.tally for job in meant), None)
        posts = [job for job in jobs if job.tally == employer]
        if not (found := turning_point(Moment.LEFT if move["verb"] == "leave" else Moment.JOINED, posts)):
            return None
        fact, year = found
        written = [each for each in MOMENT.findall(self._snapshot.quote(fact).text) if str(year) in each]
        return Stated(written[0] if len(written) == 1 else str(year), [fact], Basis.FACT) if written else None

    def _about_their_work(self) -> Stated | None:
        """A talk's title, or the sentence that says what someone works on."""
        statements = self._snapshot.statements_of([self._person])
        shared = [row for row in statements if row.zone == Zone.SHARED]
        if self._wanted or (self._query.attribute == "talk" and not shared):
            return None
        about_work = [
            row
            for row in statements
            if row.zone == Zone.OWN and re.search(r"\b(?:work on|focus|research|special)", row.terms)
        ]
        rows = (
            [row for row in shared if not _IS_AN_OCCASION.search(row.terms)] or shared
            if self._query.attribute == "talk"
            else about_work or opening_spans(self._snapshot, [self._person]).get(self._person, [])
        )
        if not rows:
            return None
        text = re.sub(
            r"(?i)^(?:title|bio): |^.*?\b(?:work\w* on|focus\w* (?:is )?on|speciali[sz]\w+ in) ",
            "",
            self._snapshot.quote(rows[0]).text,
        )
        return Stated(" ".join(text.split()[:MOST_WORDS]), [rows[0]], Basis.FACT)

    def _from_a_field(self) -> Stated | None:
        """The value of the "Label: value" line that the question asks for."""
        fields = (fact for fact in self._facts if fact.kind == Kind.FIELD and len(fact.value.split()) <= MOST_WORDS)
        found = next(filter(self._is_asked_for, fields), None)
        return Stated(found.value, [found], Basis.FACT) if found else None

    def _is_asked_for(self, fact: FactRow) -> bool:
        field, asked = field_of(fact.detail), self._query.asked.replace(SOMEONE.text, "")
        if field in ("email", "phone"):
            return field in map(field_of, self._query.qualifiers)
        if label_key(fact.detail) in ("date", "when"):
            return (asked.lower().startswith("when") and self._wanted <= _OF_A_TALK) or "date" in self._wanted
        if field == "location":  # One that is not where they live is where they speak.
            is_home = any(each.kind == Kind.PLACE and each.start == fact.start for each in self._facts)
            return not is_home and not self._wanted.isdisjoint(("room", "venu"))
        if asked.lower().startswith("who ") and field not in ("bystander", "author", "speaker"):
            return False
        wanted = self._wanted or set(content_terms(asked))
        label = set(content_terms(fact.detail))
        is_all_asked = len(wanted - label) <= 1 or field in ("bystander", "venue")
        return bool(label) and label <= wanted and is_all_asked and label_key(fact.detail) not in ("title", "projects")


def _as_many_as_fit(facts: list[FactRow]) -> list[FactRow]:
    size = 0
    return [fact for at, fact in enumerate(facts) if (size := size + len(tokens(fact.value))) <= MOST_WORDS or not at]

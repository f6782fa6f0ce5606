"""Who meets a condition, from the extracted facts or from keywords."""

from dataclasses import replace

from whoknows.answers import wording
from whoknows.language import places
from whoknows.language.aliases import Aliases, squeezed
from whoknows.language.degrees import ANY_LEVEL, LEVEL_NAMES
from whoknows.language.folding import plain_words
from whoknows.language.terms import STOP_WORDS, stem, tokens
from whoknows.language.wordlists import words
from whoknows.profiles.records import ONE_JOB, Kind, State
from whoknows.questions.query import DEGREES, EMPLOYMENT, NO_MOST_YEARS, ROLES, Condition, Relation
from whoknows.questions.terms import TRADES
from whoknows.retrieval.evidence import Evidence, Keywords
from whoknows.retrieval.tenures import dated_employment
from whoknows.store import old_fact_terms as fact_terms
from whoknows.store.snapshot import FactRow, Snapshot

_LEGAL_FORMS = words("names", "legal_forms")
# With these before a trade, the two words are a job title and not a skill.
_JOBS = words("forms", "jobs")


class Relations:
    """Evidence for any condition, with its negation left to the caller."""

    def __init__(self, snapshot: Snapshot, aliases: Aliases) -> None:
        self._snapshot, self._aliases = snapshot, aliases
        self.keywords = Keywords(snapshot, aliases)
        self._found: dict[Condition, Evidence] = {}

    def evidence(self, wanted: Condition) -> Evidence:
        """Everyone who meets the condition, and the near misses."""
        wanted = replace(wanted, negated=False)
        if wanted not in self._found:
            find = {
                **dict.fromkeys(EMPLOYMENT, self._employment),
                Relation.LIKES: self._interest,
                **dict.fromkeys(ROLES, self._role),
                Relation.BASED_IN: self._place,
                Relation.STUDIED_AT: self._school,
                **dict.fromkeys(DEGREES, self._degree),
                Relation.SPEAKS: self._language,
                Relation.YEARS: self._years,
            }.get(wanted.relation, self.keywords.topic)
            self._found[wanted] = find(wanted)
        return self._found[wanted]

    def facts(self, kind: Kind, text: str, limit: int = -1) -> list[FactRow]:
        """The facts of a kind whose value holds the text or an alias of it."""
        phrases = self._aliases.word_phrases(text)
        if kind == Kind.EMPLOYER:
            phrases += [each[:-1] for each in phrases[:1] if len(each) > 1 and each[-1] in _LEGAL_FORMS]
        return self._snapshot.facts_with([fact_terms.of_kind(kind, phrase) for phrase in phrases], limit)

    def careers(self) -> dict[int, FactRow]:
        """The years of experience of everyone who has any."""
        return self._snapshot.remembered("careers", lambda: careers_among(self._snapshot.facts_of_kind(Kind.YEARS)))

    def _stated(self, wanted: Condition, facts: list[FactRow], states: tuple[State, ...]) -> Evidence:
        evidence = Evidence()
        evidence.add(fact for fact in facts if fact.state in states)
        for fact in facts:
            if fact.state not in states:
                evidence.add_near(wording.other_tense(fact.state), [fact])
        # Mere mentions are only shown, never counted, so a few are enough.
        evidence.add_near(wording.only_mentions(wanted), self.keywords.some_statements(wanted.text))
        return evidence

    def _employment(self, wanted: Condition) -> Evidence:
        facts = self.facts(Kind.EMPLOYER, wanted.text)
        if wanted.detail:
            return dated_employment(wanted, facts)
        if wanted.relation == Relation.WORKS_AT:
            return self._stated(wanted, facts, (State.CURRENT,))
        if wanted.relation == Relation.WORKED_AT:
            return self._stated(wanted, facts, (State.CURRENT, State.PAST))
        still_there = {fact.person for fact in facts if fact.state == State.CURRENT}
        relevant = [fact for fact in facts if fact.state == State.CURRENT or fact.person not in still_there]
        return self._stated(wanted, relevant, (State.PAST,))

    def _place(self, wanted: Condition) -> Evidence:
        codes, facts = places.area_codes(wanted.text), []
        if not codes:
            # The index usually knows a city's code already, which spares loading the gazetteer.
            facts = self.facts(Kind.PLACE, wanted.text)
            alone = (fact for fact in facts if plain_words(fact.value.partition(",")[0]) == plain_words(wanted.text))
            known = {code for fact in alone for code in fact.detail.split() if code.startswith("city_")}
            codes = tuple(known) or places.city_codes(wanted.text)
            if not facts and not codes and (address := places.locate(wanted.text)):
                codes = address.codes[:1]
        facts += self._snapshot.facts_with([fact_terms.code_term(code) for code in codes])
        return self._stated(wanted, list(dict.fromkeys(facts)), (State.CURRENT,))

    def _school(self, wanted: Condition) -> Evidence:
        facts = self.facts(Kind.SCHOOL, wanted.text)
        # "Leeds University" is the University of Leeds.
        parts = [word for word in plain_words(wanted.text) if word not in STOP_WORDS and word != "uni"]
        if not facts and parts:
            facts = [fact for fact in self.facts(Kind.SCHOOL, parts[0]) if set(parts) <= set(plain_words(fact.value))]
        return self._stated(wanted, facts, (State.CURRENT,))

    def _degree(self, wanted: Condition) -> Evidence:
        levels = {ANY_LEVEL: list(LEVEL_NAMES), "master": ["master", "mba"]}.get(wanted.detail, [wanted.detail])
        facts = self._snapshot.facts_with([fact_terms.code_term(level) for level in levels])
        if wanted.detail == "law":  # Outside America it is a bachelor's or a master's.
            facts += [fact for name in ("law", "LLB", "LLM") for fact in self.facts(Kind.DEGREE, name)]
        if wanted.text:
            subject = {fact[:4] for fact in self.facts(Kind.DEGREE, wanted.text)}
            facts = [fact for fact in facts if fact[:4] in subject]
        state = State.CURRENT if wanted.relation == Relation.DEGREE else State.UNFINISHED
        facts = [fact for fact in facts if fact.state in (state, State.UNFINISHED)]
        return self._stated(replace(wanted, text=""), facts, (state,))

    def _language(self, wanted: Condition) -> Evidence:
        return self._stated(wanted, self.facts(Kind.LANGUAGE, wanted.text), (State.CURRENT,))

    def _years(self, wanted: Condition) -> Evidence:
        evidence = Evidence()
        within = (fact for fact in self.careers().values() if wanted.least <= (fact.years or 0) <= wanted.most)
        evidence.add(fact for fact in within if fact.detail != ONE_JOB or wanted.most == NO_MOST_YEARS)
        return evidence

    def _interest(self, wanted: Condition) -> Evidence:
        """A listed interest is matched whole, if anyone lists it: rings are not blue-ringed octopuses."""
        key, evidence = squeezed(wanted.text), self.keywords.topic(wanted)
        listed = self.facts(Kind.INTEREST, wanted.text)
        whole = [fact for fact in listed if fact.tally == key]
        if exact := [fact for fact in whole if plain_words(fact.value) == plain_words(wanted.text)] or whole:
            others = {fact.person: fact for fact in listed if fact not in exact}
            for person in others.keys() - {fact.person for fact in exact}:
                evidence.hits.pop(person, None)
                evidence.add_near(wording.has_longer_term(wanted), [others[person]])
        return evidence

    def _role(self, wanted: Condition) -> Evidence:
        """Theatre nurses have that title, or are nurses whose documents mention theatres."""
        titled = self.facts(Kind.TITLE, wanted.text)
        states = (State.CURRENT,) if wanted.relation == Relation.ROLE else (State.CURRENT, State.PAST)
        evidence = self._stated(wanted, titled, states)
        if not titled and wanted.detail.endswith("er"):  # A welder may write of welding alone.
            evidence.add_near(wording.only_mentions(wanted), self.keywords.some_statements(f"{wanted.detail[:-2]}ing"))
        role = stem(wanted.detail) if wanted.detail else ""
        found = tokens(wanted.text)
        field = " ".join(token.word for token in found if token.term != role and token.word not in STOP_WORDS)
        if field and role and len(found) > 1:
            in_field = self.keywords.topic(Condition(Relation.MENTIONS, field)).hits
            if wanted.detail in TRADES:
                evidence.add(row for rows in in_field.values() for row in rows if not titled or field not in _JOBS)
            else:
                with_role = [
                    fact
                    for fact in self.facts(Kind.TITLE, wanted.detail)
                    if fact.person in in_field and fact.state in states
                ]
                evidence.add(
                    row
                    for fact in with_role
                    if fact.person not in evidence.hits
                    for row in (fact, in_field[fact.person][0])
                )
        return evidence


def careers_among(facts: list[FactRow]) -> dict[int, FactRow]:
    """Each person's years of experience: the most that they state, or else the most that their jobs show."""
    ranked = sorted(facts, key=lambda fact: (fact.state != State.COMPUTED and fact.detail != ONE_JOB, fact.years or 0))
    return {fact.person: fact for fact in ranked if fact.kind == Kind.YEARS}

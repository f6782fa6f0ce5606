"""Runs a `Query` against one snapshot."""

from collections.abc import Collection
from dataclasses import replace

from whoknows.answers import wording
from whoknows.answers.compose import compose
from whoknows.answers.dispatch import caveat_note
from whoknows.answers.findings import Basis, Findings, Population
from whoknows.errors import ModelError
from whoknows.questions.context import MOST_IN_FOCUS, Context
from whoknows.questions.parser import parse
from whoknows.questions.query import Form, Query
from whoknows.retrieval import cards
from whoknows.retrieval.citing import MOST_RELATED, Cited, in_turn, matches
from whoknows.retrieval.directory import Directory
from whoknows.retrieval.evaluation import Evaluator
from whoknows.retrieval.lexicon import IndexLexicon
from whoknows.retrieval.listing import Listing
from whoknows.retrieval.logic import select
from whoknows.retrieval.person_facts import PersonFacts
from whoknows.retrieval.relations import Relations
from whoknows.retrieval.requirements import Requirements
from whoknows.retrieval.short_answers import read_answer
from whoknows.types import Answer

_MOST_COLUMNS = 20
_CLOSE_FOR_ONE_PERSON = 0.38


class Executor:
    """Made for one question, so everything in the answer comes from one commit."""

    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator, sources = evaluator, evaluator.sources
        self.snapshot, self._aliases, self._models = sources.snapshot, sources.aliases, sources.models
        self._relations, self._meaning = Relations(self.snapshot, self._aliases), sources.meaning
        self._notes: list[str] = []
        self._listing = Listing(self.snapshot, self._relations, self._meaning)

    def answer(self, question: str, context: Context, limit: int | None) -> Answer:
        """Compiles, runs and words one question."""
        snapshot = self.snapshot
        query = parse(question, context, IndexLexicon(snapshot, self._aliases, self._relations))
        people = snapshot.keys_of(query.people)
        if query.people and not people:
            query = Query(Form.NO_REFERENT, text=wording.SOMEONE_REMOVED)
        most = _MOST_COLUMNS if query.form in (Form.PROFILE, Form.COMPARE) else MOST_IN_FOCUS
        if len(people) > most or len(people) == MOST_IN_FOCUS:
            people, query = people[:most], replace(query, people=query.people[:most])
            self._notes.append(wording.only_the_first(most))
        limits = [each for each in (limit, query.most_shown) if each is not None]
        findings = self._run(query, people, min(limits, default=None))
        findings.notes += [*self._notes, *map(caveat_note, self._meaning.caveats)]
        named = snapshot.people([*people, *snapshot.keys_of(query.excluded)]) if people or query.excluded else {}
        names = {person.id: person.name for person in named.values()}
        return compose(
            question, query, findings, Population(snapshot.count("people"), len(snapshot.skipped()), names), context
        )

    def _run(self, query: Query, people: list[int], limit: int | None) -> Findings:
        match query.form:
            case Form.LIST | Form.COUNT:
                return self._listing.everyone(query, self._among(query), limit)
            case Form.BRIEF | Form.SIMILAR:
                return self._by_meaning(query, people, limit)
            case Form.TALLY:
                chosen = select(query.clauses, self._relations, self._among(query)).people
                facets = Directory(self.evaluator)._facets(frozenset(chosen))
                tallies = {"skill": facets.skills, "employer": facets.employers, "place": facets.places}
                return Findings(total=len(chosen), tallies=tallies.get(query.attribute, []))
            case Form.FACT | Form.CHECK:
                return self._about_each(query, people).cut_to(limit)
            case Form.PROFILE | Form.COMPARE:
                return cards.side_by_side(self.snapshot, people).cut_to(limit)
            case Form.COMMON:
                return cards.in_common(self.snapshot, people).cut_to(limit)
            case Form.CHOOSE:
                return self._choices(query)
            case Form.STRANGER:
                rows = {row.person: row for row in self._relations.keywords.some_statements(query.text)}
                cited = [Cited(person, 0, [row], wording.MENTIONS_THE_NAME) for person, row in rows.items()]
                return Findings(related=matches(self.snapshot, cited[:MOST_RELATED]))
            case _:
                return Findings()

    def _among(self, query: Query) -> Collection[int]:
        snapshot = self.snapshot
        people: Collection[int] = snapshot.everyone() if query.within is None else set(snapshot.keys_of(query.within))
        return set(people) - set(snapshot.keys_of(query.excluded)) if query.excluded else people

    def _by_meaning(self, query: Query, people: list[int], limit: int | None) -> Findings:
        among = self._among(query)
        among = select(query.clauses, self._relations, among).people if query.clauses else among
        if query.form == Form.SIMILAR:
            return self._listing.by_meaning(query, self._meaning.similar(people, among), limit)
        requirements = Requirements(self.snapshot, self._relations, self._meaning)
        findings = self._listing.by_meaning(query, requirements.ranked(query, among), limit)
        shown = self.snapshot.keys_of([match.person.id for match in findings.matches])
        findings.grid = requirements.grid(query.requirements, shown)
        return findings

    def _about_each(self, query: Query, people: list[int]) -> Findings:
        findings, cited = Findings(), []
        for person in people:
            if query.form == Form.CHECK:
                cited += self._check(query, person, findings)
                continue
            try:
                stated = PersonFacts(self.snapshot, query, person).find() or read_answer(
                    self.snapshot, self._aliases, self._models, query, person
                )
            except ModelError as error:
                stated = None
                self._notes.append(wording.without_model(error))
            if stated:
                cited.append(Cited(person, 1, stated.spans))
                findings.values.append(stated.value)
                findings.basis = stated.basis
        silent = [person for person in people if person not in {each.person for each in cited}]
        findings.matches, findings.total = matches(self.snapshot, cited), len(cited)
        findings.related = matches(self.snapshot, [self._silent(query, person) for person in silent[:MOST_RELATED]], 1)
        return findings

    def _check(self, query: Query, person: int, findings: Findings) -> list[Cited]:
        selection = select(query.clauses, self._relations, [person])
        # That a document does not mention something is no ground for a yes.
        if selection.people and (spans := selection.spans(person)):
            findings.values = [wording.YES]
            return [Cited(person, 1, in_turn(spans))]
        is_vague = all(each.is_vague and not each.negated for clause in query.clauses for each in clause)
        ranked = (
            self._meaning.ranked(query.text, [person])
            if is_vague and query.text and not any(selection.near_misses())
            else []
        )
        close = [Cited(person, each.score, each.spans) for each in ranked if each.closeness >= _CLOSE_FOR_ONE_PERSON]
        findings.basis = Basis.MEANING if close else findings.basis
        return close

    def _silent(self, query: Query, person: int) -> Cited:
        near = next(select(query.clauses, self._relations, [person]).near_misses(), None)
        return Cited(person, 0, near[2], near[1]) if near else Cited(person, 0, [], wording.NOT_STATED)

    def _choices(self, query: Query) -> Findings:
        people = sorted(self.snapshot.keys_of(query.within or ()), key=self.snapshot.everyone().__getitem__)
        related = matches(self.snapshot, [Cited(person, 0, []) for person in people[:MOST_RELATED]], 1)
        return Findings(related=related, ids=self.snapshot.ids_of(people[:200]))

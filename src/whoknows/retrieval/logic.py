"""And, or and not, as set operations over everyone."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from whoknows.answers import wording
from whoknows.profiles.records import Zone
from whoknows.questions.query import Clause
from whoknows.retrieval.evidence import Evidence
from whoknows.retrieval.relations import Relations
from whoknows.store.snapshot import Located, StatementRow


@dataclass(frozen=True)
class _Outcome:
    """A clause holds for the people in `inside`, or, if `is_inverted`, for everyone else."""

    clause: Clause
    inside: set[int]
    is_inverted: bool
    evidence: list[Evidence]

    def holds_for(self, person: int) -> bool:
        return (person in self.inside) != self.is_inverted


@dataclass(frozen=True)
class Selection:
    """The people who fit, with the evidence behind each clause."""

    people: set[int]
    among: Collection[int]
    outcomes: list[_Outcome]

    def spans(self, person: int) -> list[list[Located]]:
        """For each condition that the person meets, the spans that show it, their own words first."""
        found = [
            evidence.hits[person]
            for outcome in self.outcomes
            for evidence in outcome.evidence
            if person in evidence.hits
        ]
        return [sorted(spans, key=_is_shared) for spans in found]

    def scores(self) -> dict[int, float]:
        """Higher for a person who says it more often, and never above 1."""
        mentions = dict.fromkeys(self.people, 0)
        for hits in (evidence.hits for outcome in self.outcomes for evidence in outcome.evidence):
            for person in self.people.intersection(hits):
                mentions[person] += len(hits[person])
        return {person: 1 - 0.5 / max(1, count) for person, count in mentions.items()}

    def near_misses(self) -> Iterator[tuple[int, str, list[Located]]]:
        """People who fail one clause alone, with the reason: first those who nearly meet even that one."""
        for outcome in self.outcomes:
            for evidence in outcome.evidence:
                for person, (reason, span) in evidence.near.items():
                    if self._fails_only(outcome, person):
                        yield person, reason, [span]
        for outcome in self.outcomes:
            others = [each for each in self.outcomes if each is not outcome and not each.is_inverted]
            for person in sorted(min(others, key=lambda each: len(each.inside)).inside if others else ()):
                if self._fails_only(outcome, person):
                    yield person, wording.fails(outcome.clause), [spans[0] for spans in self.spans(person)]

    def _fails_only(self, failed: _Outcome, person: int) -> bool:
        return person in self.among and all(each.holds_for(person) != (each is failed) for each in self.outcomes)


def select(clauses: tuple[Clause, ...], relations: Relations, among: Collection[int]) -> Selection:
    """Those of `among` for whom every clause holds."""
    outcomes = [_outcome(clause, relations) for clause in clauses]
    required = sorted((outcome.inside for outcome in outcomes if not outcome.is_inverted), key=len)
    people = {person for person in set.intersection(*required) if person in among} if required else set(among)
    people.difference_update(*(outcome.inside for outcome in outcomes if outcome.is_inverted))
    return Selection(people, among, outcomes)


def _outcome(clause: Clause, relations: Relations) -> _Outcome:
    wanted = [relations.evidence(condition) for condition in clause if not condition.negated]
    unwanted = [set(relations.evidence(condition).hits) for condition in clause if condition.negated]
    meeting = set[int]().union(*(evidence.hits for evidence in wanted))
    if unwanted:
        return _Outcome(clause, set.intersection(*unwanted) - meeting, True, wanted)
    return _Outcome(clause, meeting, False, wanted)


def _is_shared(span: Located) -> bool:
    return isinstance(span, StatementRow) and span.zone == Zone.SHARED

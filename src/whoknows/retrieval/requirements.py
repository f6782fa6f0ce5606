"""People by the requirements of a job description."""

from collections import Counter
from collections.abc import Collection, Sequence

from whoknows.language.vocabulary import known_skills
from whoknows.questions.query import EMPLOYMENT, ROLES, TOPICS, Clause, Condition, Query, Requirement
from whoknows.retrieval.logic import select
from whoknows.retrieval.meaning import Meaning, Ranked
from whoknows.retrieval.relations import Relations
from whoknows.store.snapshot import Located, Snapshot
from whoknows.types import Row

_CLOSE_ENOUGH = 0.42
_MOST_BY_KEYWORDS = 100


class Requirements:
    """A named tool, a degree, a language or a place must be stated. Anything else may be met in other words."""

    def __init__(self, snapshot: Snapshot, relations: Relations, meaning: Meaning) -> None:
        self._snapshot, self._relations, self._meaning = snapshot, relations, meaning

    def ranked(self, query: Query, among: Collection[int]) -> list[Ranked]:
        """By meaning and by the firm requirements met, each in proportion to its share of the requirements."""
        firm = [clauses for clauses in map(_firm_clauses, query.requirements) if clauses]
        met = Counter(person for clauses in firm for person in select(clauses, self._relations, among).people)
        leading = [person for person, _ in met.most_common(_MOST_BY_KEYWORDS)]
        count = len(query.requirements)
        ranked = [
            each._replace(
                score=(each.score * (count - len(firm) + 1) + met[each.person]) / (count + 1),
                closeness=max(each.closeness, met[each.person] / count),
            )
            for each in self._meaning.ranked(query.text, among, including=leading)
        ]
        return sorted(ranked, key=lambda each: -each.score)

    def grid(self, requirements: Sequence[Requirement], people: list[int]) -> list[Row]:
        """A row for each requirement, with a quote or nothing for each person."""
        if not people:
            return []
        closest = self._meaning.closest_passages([each.text for each in requirements], people, _CLOSE_ENOUGH)
        grid = []
        for requirement, passages in zip(requirements, closest, strict=True):
            firm = _firm_clauses(requirement)
            selection = select(firm or requirement.clauses, self._relations, people)
            stated = {person: _fullest(selection.spans(person)) for person in selection.people}
            cells = [stated.get(person) or (None if firm else passages.get(person)) for person in people]
            grid.append(Row(requirement.text, [self._snapshot.quote(cell) if cell else None for cell in cells]))
        return grid


def _firm_clauses(requirement: Requirement) -> tuple[Clause, ...]:
    return tuple(clause for clause in requirement.clauses if all(map(_is_firm, clause)))


def _is_firm(condition: Condition) -> bool:
    is_fact = condition.relation not in (*TOPICS, *ROLES, *EMPLOYMENT)
    return not condition.negated and (is_fact or condition.text.lower() in known_skills())


def _fullest(groups: list[list[Located]]) -> Located | None:
    """The span that shows the most conditions at once."""
    shown = Counter(span[:4] for spans in groups for span in spans)
    return max((span for spans in groups for span in spans), key=lambda span: shown[span[:4]], default=None)

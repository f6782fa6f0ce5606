"""A grid of people by the requirements of a job description."""

from collections.abc import Sequence

from whoknows.language.vocabulary import known_skills
from whoknows.questions.query import EMPLOYMENT, ROLES, TOPICS, Condition, Requirement
from whoknows.retrieval.logic import select
from whoknows.retrieval.meaning import Meaning
from whoknows.retrieval.relations import Relations
from whoknows.store.snapshot import Located, Snapshot
from whoknows.types import Row

_CLOSE_ENOUGH = 0.42


def requirements_grid(
    snapshot: Snapshot, relations: Relations, meaning: Meaning, requirements: Sequence[Requirement], people: list[int]
) -> list[Row]:
    """A named tool, a degree or a place must be stated. Anything else may be met in other words."""
    if not people:
        return []
    closest = meaning.closest_passages([text for text, _ in requirements], people, _CLOSE_ENOUGH)
    grid = []
    for (text, clauses), passages in zip(requirements, closest, strict=True):
        firm = tuple(clause for clause in clauses if all(map(_is_firm, clause)))
        selection = select(firm or clauses, relations, people)
        cells: list[Located | None] = []
        for person in people:
            spans = selection.spans(person) if person in selection.people else []
            cells.append(spans[0][0] if spans else None if firm else passages.get(person))
        grid.append(Row(text, [snapshot.quote(cell) if cell else None for cell in cells]))
    return grid


def _is_firm(condition: Condition) -> bool:
    is_fact = condition.relation not in (*TOPICS, *ROLES, *EMPLOYMENT)
    return not condition.negated and (is_fact or condition.text.lower() in known_skills())

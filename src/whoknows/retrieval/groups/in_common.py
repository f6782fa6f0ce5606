"""What some people have in common."""

from collections.abc import Sequence
from typing import NamedTuple

from whoknows.retrieval.evaluation import Evaluator
from whoknows.retrieval.groups.facets import FACETS, Held
from whoknows.store.snapshot import Located

_FIELDS = ("any employer", "school", "any title", "certified", "skill", "speaks", "interest", "city", "country")


class Shared(NamedTuple):
    """A value, with a span for each person in turn."""

    value: str
    spans: list[Located]


def in_common(evaluator: Evaluator, people: Sequence[int]) -> list[Shared]:
    """Each value that one of them states and all of them meet, so a skill may be listed by one and told by another."""
    evaluator = evaluator.among(people)
    sources = evaluator.sources
    values: dict[tuple[str, str], Held] = {}
    for field in _FIELDS:
        for career in sources.careers.of(people).values():
            for held in FACETS[field](sources, career):
                values.setdefault((field, held.key), held)
    hits = {held.value: evaluator.evidence(held.condition).hits for held in values.values()}
    return [
        Shared(value, [found[person][0] for person in people])
        for value, found in hits.items()
        if all(found.get(person) for person in people)
    ]

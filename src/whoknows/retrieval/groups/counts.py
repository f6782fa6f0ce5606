"""How many people have each value of a field."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from whoknows.query import Node
from whoknows.retrieval.evaluation import Evaluator
from whoknows.retrieval.groups.facets import Facet, Held
from whoknows.store.snapshot import Located

_SPARE_CANDIDATES = 10


class Count(NamedTuple):
    """The people who meet a condition, and a span that shows one of them to."""

    value: str
    condition: Node
    people: int
    example: Located | None


class Breakdown(NamedTuple):
    """The largest counts, of so many distinct `values`. `silent` people state none."""

    counts: list[Count]
    values: int
    silent: int


def count(evaluator: Evaluator, value: str, condition: Node, among: Collection[int]) -> Count:
    """The number that asking "how many?" would give."""
    people = evaluator.holders(condition).intersection(among)
    first = min(people, key=evaluator.sources.snapshot.everyone().__getitem__, default=None)
    proof = [] if first is None else evaluator.proof(condition, first)
    return Count(value, condition, len(people), proof[0] if proof else None)


def breakdown(evaluator: Evaluator, facet: Facet, among: Collection[int], most: int) -> Breakdown:
    """Values are picked by how many list them, and counted by how many meet them, which may be more."""
    grouped = by_key(evaluator, facet, among)
    owners = {key: {each.span.person for each in held} for key, held in grouped.items()}
    commonest = sorted(grouped, key=lambda key: (-len(owners[key]), key))[: most + _SPARE_CANDIDATES]
    usual = [usual_spelling(grouped[key]) for key in commonest]
    counts = [count(evaluator, held.value, held.condition, among) for held in usual]
    counts = sorted((each for each in counts if each.people), key=lambda each: (-each.people, each.value.lower()))
    stating = set().union(*owners.values(), *(evaluator.holders(each.condition) for each in counts))
    return Breakdown(counts[:most], len(grouped), len(set(among) - stating))


def by_key(evaluator: Evaluator, facet: Facet, among: Collection[int]) -> dict[str, list[Held]]:
    """These people's values, with the spellings of each together."""
    sources, grouped = evaluator.sources, dict[str, list[Held]]()
    for career in sources.careers.of(sorted(among, key=sources.snapshot.everyone().__getitem__)).values():
        for held in facet(sources, career):
            if held.key:
                grouped.setdefault(held.key, []).append(held)
    return grouped


def usual_spelling(held: list[Held]) -> Held:
    """The most frequent, and of those the shortest."""
    uses = Counter(each.value for each in held)
    return min(held, key=lambda each: (-uses[each.value], len(each.value)))

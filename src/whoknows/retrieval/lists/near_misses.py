"""The people who don't fit a query, but nearly do."""

import heapq
from collections import Counter
from typing import NamedTuple

from whoknows.query import AtLeast, Node, all_of, conjuncts
from whoknows.query.parts import is_exclusion, required_part, wanted_leaves, wishes
from whoknows.retrieval.evaluation import Evaluator
from whoknows.retrieval.matchers.evidence import Shortfall


class NearMiss(NamedTuple):
    """A person, with each top-level condition that they miss, and how narrowly if their documents touch on it."""

    person: int
    missing: dict[Node, Shortfall | None]


class NearMisses(NamedTuple):
    """The nearest, best first, and how many in all miss just one of several conditions."""

    nearest: list[NearMiss]
    one_short: int


def near_misses(evaluator: Evaluator, tree: Node, most: int) -> NearMisses:
    """Those who miss one condition. If nobody fits and nobody misses only one, those who miss the fewest."""
    fitting = evaluator.holders(tree)
    parts = conjuncts(required_part(tree))
    allowed = evaluator.holders(all_of(filter(is_exclusion, parts))) if any(map(is_exclusion, parts)) else None
    holders = {part: evaluator.holders(part) for part in parts if not is_exclusion(part)}
    shortfalls = {part: evaluator.shortfalls(part) for part in holders}
    met = Counter(person for people in holders.values() for person in people)
    if len(holders) == 1:
        [part] = holders
        met.update(dict.fromkeys([*shortfalls[part], *_one_short_of_a_quorum(evaluator, part)], 0))
    lacking = {
        person: len(holders) - count
        for person, count in met.items()
        if person not in fitting and (allowed is None or person in allowed)
    }
    fewest = 1 if fitting else min(lacking.values(), default=1)
    candidates = [person for person, count in lacking.items() if count == fewest]

    touched: dict[int, int] = {}
    for found in shortfalls.values():
        for place, (person, shortfall) in enumerate(found.items()):
            touched.setdefault(person, shortfall.doubt.value * len(met) + place)
    wished = [evaluator.holders(wish) for wish in wishes(tree)]
    hits = [evaluator.evidence(leaf).hits for part in holders for leaf in wanted_leaves(part)]
    order = evaluator.sources.snapshot.everyone()

    def nearness(person: int) -> tuple[float, int, float, int]:
        # Whoever meets the rarer conditions is the more useful to know of.
        rarity = sum((1 + len(each[person]) / 100) / len(each) for each in hits if person in each)
        return touched.get(person, float("inf")), -sum(person in each for each in wished), -rarity, order[person]

    nearest = [
        NearMiss(person, {part: shortfalls[part].get(person) for part in holders if person not in holders[part]})
        for person in heapq.nsmallest(most, candidates, key=nearness)
    ]
    return NearMisses(nearest, len(candidates) if fewest == 1 and len(holders) > 1 else 0)


def _one_short_of_a_quorum(evaluator: Evaluator, part: Node) -> frozenset[int]:
    if isinstance(part, AtLeast) and part.count > 1:
        return evaluator.holders(AtLeast(part.parts, part.count - 1))
    return frozenset()

"""Orders the people who fit by the strength of their evidence."""

import heapq
from collections.abc import Collection
from typing import NamedTuple

from whoknows.language.dates import this_month
from whoknows.query import Leaf, Node
from whoknows.query.parts import required_part, wanted_leaves, wishes
from whoknows.retrieval.evaluation import Evaluator
from whoknows.retrieval.strength import Depth, Strength

# Careers are read for this many, who are picked by what the index alone can tell. The rest follow in that order.
MOST_WEIGHED = 200
_BY_DEPTH = {
    Depth.IN_PASSING: 0.0,
    Depth.BY_MEANING: 0.3,
    Depth.SIMILAR_TITLE: 0.3,
    Depth.LISTED: 0.2,
    Depth.STATED: 0.3,
    Depth.DESCRIBED: 0.3,
    Depth.IN_TITLE: 0.4,
}
_FOR_MENTIONS, _FOR_MONTHS, _FOR_RECENCY = 0.15, 0.3, 0.15
# The amounts that earn half of each share.
_HALF_MENTIONS, _HALF_MONTHS, _HALF_YEARS_AGO = 2, 48, 3


class Standing(NamedTuple):
    """A person's place in a list, and what it rests on."""

    person: int
    score: float
    strengths: dict[Leaf, Strength]
    wishes: list[Node]


def ranked(evaluator: Evaluator, tree: Node, people: Collection[int]) -> list[Standing]:
    """More wishes met come first; then the more exact fit; then the stronger evidence. Scores lie between 0 and 1."""
    order = evaluator.sources.snapshot.everyone()
    wished = {wish: evaluator.holders(wish) for wish in wishes(tree)}
    found = {leaf: evaluator.evidence(leaf) for leaf in wanted_leaves(required_part(tree))}
    fits, mentions = dict.fromkeys(people, 0.0), dict.fromkeys(people, 0)
    for evidence in found.values():
        for person in evidence.hits.keys() & fits.keys():
            fits[person] += evidence.fit.get(person, 1) / len(found)
            mentions[person] += len(evidence.hits[person])
    met = {person: [wish for wish, holders in wished.items() if person in holders] for person in people}
    leading = heapq.nsmallest(
        MOST_WEIGHED, people, key=lambda person: (-len(met[person]), -fits[person], -mentions[person], order[person])
    )
    strengths: dict[int, dict[Leaf, Strength]] = {person: {} for person in leading}
    for leaf, evidence in found.items():
        if evidence.weigh:
            for person, strength in evidence.weigh([each for each in leading if each in evidence.hits]).items():
                strengths[person][leaf] = strength

    def standing(person: int) -> Standing:
        own = strengths.get(person, {})
        weight = sum(_weight(strength) * found[leaf].fit.get(person, 1) for leaf, strength in own.items())
        is_in_passing = bool(own) and all(strength.depth is Depth.IN_PASSING for strength in own.values())
        score = 0 if is_in_passing else (fits[person] + weight / max(1, len(found))) / 2 if found else 1
        return Standing(person, (len(met[person]) + score) / (len(wished) + 1), own, met[person])

    return sorted(map(standing, people), key=lambda each: (-each.score, -mentions[each.person], order[each.person]))


def _weight(strength: Strength) -> float:
    if strength.is_current:
        recency = 1.0
    elif strength.last_year:
        recency = 1 - _saturated(max(1, this_month() // 12 - strength.last_year), _HALF_YEARS_AGO)
    else:
        recency = 0
    return (
        _BY_DEPTH[strength.depth]
        + _FOR_MENTIONS * _saturated(strength.mentions, _HALF_MENTIONS)
        + _FOR_MONTHS * _saturated(strength.months or 0, _HALF_MONTHS)
        + _FOR_RECENCY * recency
    )


def _saturated(amount: float, half: float) -> float:
    return amount / (amount + half)

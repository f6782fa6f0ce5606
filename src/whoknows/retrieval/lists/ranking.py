"""Orders the people who fit by the strength of their evidence."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from whoknows.language.dates import this_month
from whoknows.query import Leaf, Node
from whoknows.query.parts import required_part, wanted_leaves, wishes
from whoknows.retrieval.evaluation import Evaluator
from whoknows.retrieval.matchers.strength import Depth, Strength

_IN_PASSING = 0.05
_BY_DEPTH = {
    Depth.BY_MEANING: 0.25,
    Depth.SIMILAR_TITLE: 0.25,
    Depth.LISTED: 0.15,
    Depth.STATED: 0.25,
    Depth.DESCRIBED: 0.25,
    Depth.IN_TITLE: 0.35,
}
_FOR_MENTIONS, _FOR_SHARE, _FOR_MONTHS, _FOR_RECENCY = 0.15, 0.1, 0.28, 0.12
# The amounts that earn half of each of those.
_HALF_MENTIONS, _HALF_SHARE, _HALF_MONTHS, _HALF_YEARS_AGO = 2, 0.1, 48, 3


class Standing(NamedTuple):
    """A person's place in a list, and what it rests on."""

    person: int
    score: float
    strengths: dict[Leaf, Strength]
    wishes: list[Node]


def ranked(
    evaluator: Evaluator, tree: Node, people: Collection[int], closeness: Mapping[int, float] | None = None
) -> list[Standing]:
    """More wishes met come first; then the more exact fit and the stronger evidence. Scores lie between 0 and 1."""
    found = {leaf: evaluator.evidence(leaf) for leaf in wanted_leaves(required_part(tree))}
    wished = {wish: evaluator.holders(wish) for wish in wishes(tree)}
    # With nothing required, the evidence for the wishes is all there is to go by.
    found = found or {leaf: evaluator.evidence(leaf) for wish in wished for leaf in wanted_leaves(wish)}
    scores, year = dict.fromkeys(people, 0.0 if found else 1.0), this_month() // 12
    strengths: dict[int, dict[Leaf, Strength]] = {person: {} for person in people}
    for leaf, evidence in found.items():
        holders = [person for person in people if person in evidence.hits]
        weighed = evidence.weigh(holders) if evidence.weigh else {}
        for person in holders:
            if strength := weighed.get(person):
                strengths[person][leaf] = strength
            scores[person] += evidence.fit.get(person, 1) * _weight(strength, year) / len(found)
    for person, share in (closeness or {}).items():
        scores[person] *= share
    standings = []
    for person in sorted(people, key=evaluator.sources.snapshot.everyone().__getitem__):
        met = [wish for wish, holders in wished.items() if person in holders]
        standings.append(Standing(person, (len(met) + scores[person]) / (len(wished) + 1), strengths[person], met))
    return sorted(standings, key=lambda each: -each.score)


def _weight(strength: Strength | None, year: int) -> float:
    """Half is for meeting the condition at all, which a passing mention hardly does."""
    if strength is None:
        return 1 / 2
    if strength.depth is Depth.IN_PASSING:
        return _IN_PASSING
    recency = float(strength.is_current)
    if strength.last_year and not strength.is_current:
        recency = 1 - _saturated(max(1, year - strength.last_year), _HALF_YEARS_AGO)
    earned = (
        _BY_DEPTH[strength.depth]
        + _FOR_MENTIONS * _saturated(strength.mentions, _HALF_MENTIONS)
        + _FOR_SHARE * _saturated(strength.share, _HALF_SHARE)
        + _FOR_MONTHS * _saturated(strength.months or 0, _HALF_MONTHS)
        + _FOR_RECENCY * recency
    )
    return (1 + earned) / 2


def _saturated(amount: float, half: float) -> float:
    return amount / (amount + half)

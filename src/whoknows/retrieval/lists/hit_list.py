"""Finds everyone who fits a query, in order, and those who nearly do."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from whoknows.query import Leaf, Node, conjuncts, leaves
from whoknows.query.parts import required_part, wanted_leaves
from whoknows.retrieval.citing import MOST_RELATED, Cited, in_turn, matches
from whoknows.retrieval.evaluation import Evaluator
from whoknows.retrieval.lists.near_misses import NearMiss, near_misses
from whoknows.retrieval.lists.ranking import Standing, ranked
from whoknows.retrieval.lists.reranking import Reranking, reranking
from whoknows.retrieval.matchers.figures import lengths
from whoknows.retrieval.matchers.strength import Doubt, Strength
from whoknows.retrieval.search.spelling import respelled
from whoknows.types import Match

MOST_REMEMBERED = 200
_FEWEST_QUOTES = 3


class Hit(NamedTuple):
    """Someone who fits. `career` is its length in months, if the list is ordered by that."""

    person: int
    match: Match
    strengths: dict[Leaf, Strength]
    wishes: list[Node]
    career: int | None


class Miss(NamedTuple):
    """Someone who nearly fits, with each top-level part that they miss, and how if their documents touch on it."""

    match: Match
    missing: dict[Node, Doubt | None]


@dataclass(frozen=True)
class HitList:
    """What a query found. `hits` are cut to the limit; `total` and `ids` (which are capped generously) are not.

    `one_short` counts those who miss one of several conditions. `unknown` are conditions on a column, a place or a
    person that the index doesn't have.
    """

    hits: list[Hit]
    misses: list[Miss]
    total: int
    ids: list[str]
    one_short: int = 0
    widened: dict[Leaf, tuple[str, ...]] = field(default_factory=dict)
    unknown: list[Leaf] = field(default_factory=list)
    respellings: dict[str, str] = field(default_factory=dict)


def hit_list(
    evaluator: Evaluator, tree: Node, limit: int | None, *, by_meaning: bool = True, by_experience: bool = False
) -> HitList:
    """`by_meaning` lets vectors order the people and add related ones. They never change who fits."""
    snapshot = evaluator.sources.snapshot
    order = reranking(evaluator, tree) if by_meaning else Reranking({}, [])
    standings = ranked(evaluator, tree, evaluator.holders(tree), order.closeness)
    standings = _longest_careers_first(evaluator, standings) if by_experience else standings
    misses = near_misses(evaluator, tree, MOST_RELATED)
    nearest: dict[int, NearMiss] = {}
    for miss in sorted([*order.near, *misses.nearest], key=_how_far):
        nearest.setdefault(miss.person, miss)
    conditions = list(dict.fromkeys(leaves(tree)))
    return HitList(
        hits=_hits(evaluator, tree, standings[:limit], by_experience),
        misses=_misses(evaluator, tree, list(nearest.values())[:MOST_RELATED]),
        total=len(standings),
        ids=snapshot.ids_of([each.person for each in standings[:MOST_REMEMBERED]]),
        one_short=misses.one_short,
        widened={leaf: others for leaf in conditions if (others := evaluator.evidence(leaf).widened)},
        unknown=[leaf for leaf in conditions if evaluator.evidence(leaf).is_unknown],
        respellings={} if standings else _respellings(evaluator, tree),
    )


def _how_far(miss: NearMiss) -> bool:
    """Whoever has the words of a topic only in name, or denies it, comes after those who are close to it."""
    return any(each and each.doubt.value > Doubt.BY_MEANING.value for each in miss.missing.values())


def _longest_careers_first(evaluator: Evaluator, standings: list[Standing]) -> list[Standing]:
    careers = lengths(evaluator.sources, "experience")
    months = {each.person: careers[each.person].months if each.person in careers else 0 for each in standings}
    scored = [each._replace(score=months[each.person] / (months[each.person] + 120)) for each in standings]
    return sorted(scored, key=lambda each: -each.score)


def _hits(evaluator: Evaluator, tree: Node, standings: Sequence[Standing], by_experience: bool) -> list[Hit]:
    snapshot = evaluator.sources.snapshot
    careers = lengths(evaluator.sources, "experience") if by_experience else {}
    cited = []
    for person, score, _, wishes in standings:
        proof = [span for part in (tree, *wishes) for span in evaluator.proof(part, person)]
        further = in_turn([group[:_FEWEST_QUOTES] for group in evaluator.spans(tree, person)])
        if person in careers:
            proof += careers[person].spans[:_FEWEST_QUOTES]
        cited.append(Cited(person, score, proof + further, needed=len(set(proof))))
    return [
        Hit(person, match, strengths, wishes, int(careers[person].months) if person in careers else None)
        for match, (person, _, strengths, wishes) in zip(
            matches(snapshot, cited, _FEWEST_QUOTES), standings, strict=True
        )
    ]


def _misses(evaluator: Evaluator, tree: Node, misses: Sequence[NearMiss]) -> list[Miss]:
    cited, parts = [], conjuncts(required_part(tree))
    for person, missing in misses:
        spans = [each.span for each in missing.values() if each]
        # Of a condition such as "three of these five", the parts that they do meet are worth quoting too.
        met = [each for part in parts for each in (part.children if part in missing else [part])]
        spans += [span for part in met for span in evaluator.proof(part, person)]
        cited.append(Cited(person, 0, spans, needed=len(set(spans))))
    return [
        Miss(match, {part: each.doubt if each else None for part, each in miss.missing.items()})
        for match, miss in zip(matches(evaluator.sources.snapshot, cited, _FEWEST_QUOTES), misses, strict=True)
    ]


def _respellings(evaluator: Evaluator, tree: Node) -> dict[str, str]:
    sources = evaluator.sources
    unmet = (leaf for leaf in wanted_leaves(required_part(tree)) if not evaluator.evidence(leaf).hits)
    texts = (text for leaf in unmet for text in leaf.names)
    return {text: right for text in texts if (right := respelled(sources.snapshot, sources.keywords, text))}

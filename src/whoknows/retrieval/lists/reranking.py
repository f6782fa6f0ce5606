"""Where a query turns on one topic or one title, vectors order those who fit and find those who come next."""

from dataclasses import replace
from typing import NamedTuple

from whoknows.query import About, Job, Knows, Leaf, Node, all_of, conjuncts
from whoknows.query.parts import required_part
from whoknows.retrieval.evaluation import Evaluator
from whoknows.retrieval.lists.near_misses import NearMiss
from whoknows.retrieval.lists.paraphrasable import is_ordinary_title, is_topic
from whoknows.retrieval.matchers.evidence import Evidence, Shortfall
from whoknows.retrieval.matchers.strength import Doubt

# With this many who fit, nobody looks further down than that, and no model has to be loaded.
ENOUGH = 10
_VAGUE = {About: {Doubt.SCATTERED}, Job: {Doubt.ONLY_MENTIONED, Doubt.BROADER_TITLE}}


class Reranking(NamedTuple):
    """How close by meaning each of those who fit is, from 0 to 1, and others who come close."""

    closeness: dict[int, float]
    near: list[NearMiss]


def reranking(evaluator: Evaluator, tree: Node) -> Reranking:
    """Those who are close must still meet every other condition."""
    holders, parts = evaluator.holders(tree), conjuncts(required_part(tree))
    wider = {part: leaf for part in parts if len(holders) < ENOUGH and (leaf := _by_meaning(part))}
    if len(wider) != 1:
        return Reranking({}, [])
    [(part, leaf)] = wider.items()
    allowed = evaluator.holders(all_of(each for each in parts if each != part))
    sources = replace(evaluator.sources, among=allowed, meaning=evaluator.sources.meaning.by_scan())
    evidence = Evaluator(sources).evidence(leaf)
    # Whoever has the very words and still misses the condition, as by denying it, has a better reason on record.
    vague = _VAGUE[type(leaf)]
    settled = holders | {person for person, each in evaluator.shortfalls(part).items() if each.doubt not in vague}
    near = [NearMiss(person, {part: each}) for person, each in _followers(evidence, leaf) if person not in settled]
    best = max((evidence.fit.get(person, 0) for person in holders), default=0)
    is_reordered = isinstance(leaf, About) and best > 0
    return Reranking({person: evidence.fit.get(person, 0) / best for person in holders if is_reordered}, near)


def _by_meaning(part: Node) -> Leaf | None:
    if isinstance(part, Knows) and is_topic(part):
        return About(part.skill)
    if isinstance(part, Job) and is_ordinary_title(part):
        return replace(part, similar=True)
    return None


def _followers(evidence: Evidence, leaf: Leaf) -> list[tuple[int, Shortfall]]:
    doubt = Doubt.SIMILAR_TITLE if isinstance(leaf, Job) else Doubt.CLOSE_IN_MEANING
    closest = sorted(evidence.hits, key=lambda person: -evidence.fit[person])
    further = [(person, each) for person, each in evidence.near.items() if each.doubt is Doubt.BY_MEANING]
    return [(person, Shortfall(doubt, evidence.hits[person][0])) for person in closest] + further

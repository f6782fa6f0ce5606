"""Where a query turns on one topic or one title, vectors order those who fit and find those who come next."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from whoknows.query import About, Job, Knows, Leaf, Node, Or, all_of, any_of, conjuncts
from whoknows.query.parts import required_part
from whoknows.retrieval.evaluation import Evaluator
from whoknows.retrieval.lists.near_misses import NearMiss
from whoknows.retrieval.lists.paraphrasable import is_topic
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
    if not wider:
        return Reranking({}, [])
    if len(wider) > 1:
        return Reranking({}, _one_topic_short(evaluator, parts, wider))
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


def _one_topic_short(evaluator: Evaluator, parts: Sequence[Node], wider: dict[Node, Leaf]) -> list[NearMiss]:
    """Of those who lack one of several topics, the ones who are close to them all together."""
    topics = {part: leaf.need for part, leaf in wider.items() if isinstance(leaf, About)}
    allowed = evaluator.holders(all_of(part for part in parts if part not in topics))
    touching = allowed & evaluator.holders(any_of(topics)) if len(topics) > 1 else frozenset()
    lacking = {person: [part for part in topics if person not in evaluator.holders(part)] for person in touching}
    people = {person for person, missed in lacking.items() if len(missed) == 1}
    meaning = evaluator.sources.meaning.by_scan()
    shortfalls = {part: evaluator.shortfalls(part) for part in topics}
    return [
        NearMiss(each.person, {part: shortfalls[part].get(each.person) for part in lacking[each.person]})
        for each in (meaning.for_need(" and ".join(topics.values()), people) if len(people) > 1 else [])
    ]


def _by_meaning(part: Node) -> Leaf | None:
    if (
        isinstance(part, Or)
        and isinstance(part.parts[0], Job)
        and all(_is_its_field(each, part.parts[0]) for each in part.parts[1:])
    ):
        part = part.parts[0]
    if isinstance(part, Knows) and is_topic(part):
        return About(part.skill)
    if isinstance(part, Job) and part.titles and not part.similar and not part.or_above:
        return replace(part, similar=True)
    return None


def _is_its_field(node: Node, job: Job) -> bool:
    """As in "a drilling engineer, or anyone who knows drilling"."""
    return isinstance(node, Knows) and any(title.startswith(node.skill) for title in job.titles)


def _followers(evidence: Evidence, leaf: Leaf) -> list[tuple[int, Shortfall]]:
    doubt = Doubt.SIMILAR_TITLE if isinstance(leaf, Job) else Doubt.CLOSE_IN_MEANING
    closest = sorted(evidence.hits, key=lambda person: -evidence.fit[person])
    further = [(person, each) for person, each in evidence.near.items() if each.doubt is Doubt.BY_MEANING]
    return [(person, Shortfall(doubt, evidence.hits[person][0])) for person in closest] + further

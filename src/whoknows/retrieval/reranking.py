"""Where a query turns on one topic or one title, vectors order those who fit and find those who come next."""

from typing import NamedTuple

from whoknows.answers.reasons import Depth, Doubt
from whoknows.query import Job, Knows, Node, all_of, conjuncts
from whoknows.query.parts import is_exclusion, required_part, wishes
from whoknows.retrieval.evaluation import Evaluator
from whoknows.retrieval.matchers.evidence import Shortfall
from whoknows.retrieval.matchers.jobs import titles_of
from whoknows.retrieval.near_misses import NearMiss
from whoknows.retrieval.ranking import MOST_WEIGHED, Standing
from whoknows.retrieval.widening import is_topic

# With this many who fit, nobody looks further down than that.
_ENOUGH = 10


class Reranked(NamedTuple):
    """The same people in a new order, and others who come close by meaning."""

    standings: list[Standing]
    near: list[NearMiss]


def reranked(evaluator: Evaluator, tree: Node, standings: list[Standing]) -> Reranked:
    """A query with any other shape, such as one for a tool or for two skills, loads no model."""
    parts = conjuncts(required_part(tree))
    asked = [part for part in parts if not is_exclusion(part)]
    if len(asked) != 1 or any(wishes(tree)):
        return Reranked(standings, [])
    allowed = evaluator.holders(all_of(filter(is_exclusion, parts)))
    match asked[0]:
        case Knows() as topic if is_topic(topic):
            return _by_topic(evaluator, topic, standings, allowed)
        case Job(titles=(_,)) as job if job == Job(titles=job.titles, similar=job.similar):
            return _by_title(evaluator, job, standings, allowed)
    return Reranked(standings, [])


def _by_topic(evaluator: Evaluator, topic: Knows, standings: list[Standing], allowed: frozenset[int]) -> Reranked:
    """Dated work says more than nearness does, so only people with none change places."""
    leading = [each.person for each in standings[:MOST_WEIGHED]]
    fitting = evaluator.sources.meaning.fitting(topic.skill, allowed, literal=leading)
    places = {each.person: place for place, each in enumerate(fitting.close)}
    movable = [at for at, each in enumerate(standings[:MOST_WEIGHED]) if each.person in places and _is_undated(each)]
    holders = evaluator.holders(topic)
    near = [
        NearMiss(each.person, {topic: Shortfall(Doubt.BY_MEANING, each.spans[0])})
        for each in (*fitting.close, *fitting.near)
        if each.person not in holders and each.spans
    ]
    return Reranked(_reordered(standings, movable, places), near)


def _by_title(evaluator: Evaluator, job: Job, standings: list[Standing], allowed: frozenset[int]) -> Reranked:
    sources, [asked] = evaluator.sources, job.titles
    near = []
    if len(standings) < _ENOUGH:
        held = {(each.person, each.fact.title): each for each in titles_of(sources, allowed - evaluator.holders(job))}
        others = sources.meaning.near_titles(
            asked, {person for person, _ in held}, lambda people: [pair for pair in held if pair[0] in people]
        )
        near = [
            NearMiss(each.person, {job: Shortfall(Doubt.SIMILAR_TITLE, held[each.person, each.title])})
            for each in others
        ]
    return Reranked(standings, near)


def _is_undated(standing: Standing) -> bool:
    return all(not each.months and each.depth is not Depth.IN_PASSING for each in standing.strengths.values())


def _reordered(standings: list[Standing], movable: list[int], places: dict[int, int]) -> list[Standing]:
    """The people at the movable indexes take each other's places and scores."""
    moved = list(standings)
    in_order = sorted((standings[at] for at in movable), key=lambda each: places[each.person])
    for at, standing in zip(movable, in_order, strict=True):
        moved[at] = standing._replace(score=standings[at].score)
    return moved

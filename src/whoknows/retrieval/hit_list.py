"""Finds everyone who fits a query, in order, and those who nearly do."""

from collections.abc import Sequence
from dataclasses import replace

from whoknows.answers import reasons
from whoknows.answers.lists import HitList
from whoknows.answers.reasons import Doubt, Strength
from whoknows.profiles.records import Zone
from whoknows.query import Leaf, Node, conjuncts, leaves
from whoknows.query.parts import required_part, wanted_leaves
from whoknows.retrieval.citing import MOST_RELATED, Cited, in_turn, matches
from whoknows.retrieval.evaluation import Evaluator
from whoknows.retrieval.matchers.figures import lengths
from whoknows.retrieval.near_misses import NearMiss, near_misses
from whoknows.retrieval.ranking import Standing, ranked
from whoknows.retrieval.reranking import Reranked
from whoknows.retrieval.spelling import respelled
from whoknows.retrieval.staleness import is_stale
from whoknows.store.snapshot import Located, StatementRow
from whoknows.types import Match

MOST_REMEMBERED = 200
_FEWEST_QUOTES = 3


def hit_list(
    evaluator: Evaluator, tree: Node, limit: int | None, *, by_meaning: bool = True, by_experience: bool = False
) -> HitList:
    """`by_meaning` lets vectors order the people and add related ones. They never change who fits."""
    snapshot = evaluator.sources.snapshot
    standings = ranked(evaluator, tree, evaluator.holders(tree))
    order = Reranked(standings, [])
    standings = _longest_careers_first(evaluator, order.standings) if by_experience else order.standings
    shown = standings[:limit]
    misses = near_misses(evaluator, tree, MOST_RELATED)
    nearest: dict[int, NearMiss] = {}
    for miss in sorted([*order.near, *misses.nearest], key=_how_far):
        nearest.setdefault(miss.person, miss)
    dates = snapshot.facts.dates([each.person for each in shown])
    conditions = list(dict.fromkeys(leaves(tree)))
    return HitList(
        matches=_matches(evaluator, tree, shown, by_experience),
        related=_related(evaluator, tree, list(nearest.values())[:MOST_RELATED]),
        total=len(standings),
        ids=snapshot.ids_of([each.person for each in standings[:MOST_REMEMBERED]]),
        one_short=misses.one_short,
        widened={leaf: others for leaf in conditions if (others := evaluator.evidence(leaf).widened)},
        unknown=[leaf for leaf in conditions if evaluator.evidence(leaf).is_unknown],
        respellings={} if standings else _respellings(evaluator, tree),
        stale={place: dates[each.person] for place, each in enumerate(shown) if is_stale(dates[each.person])},
    )


def _how_far(miss: NearMiss) -> bool:
    """Whoever has the words of a topic only in name, or denies it, comes after those who are close to it."""
    return any(each and each.doubt.value > Doubt.BY_MEANING.value for each in miss.missing.values())


def _longest_careers_first(evaluator: Evaluator, standings: list[Standing]) -> list[Standing]:
    careers = lengths(evaluator.sources, "experience")
    months = {each.person: careers[each.person].months if each.person in careers else 0 for each in standings}
    scored = [each._replace(score=months[each.person] / (months[each.person] + 120)) for each in standings]
    return sorted(scored, key=lambda each: -each.score)


def _matches(evaluator: Evaluator, tree: Node, standings: Sequence[Standing], by_experience: bool) -> list[Match]:
    careers = lengths(evaluator.sources, "experience") if by_experience else {}
    cited, whys, most_quotes = [], [], _FEWEST_QUOTES
    for person, score, strengths, wishes in standings:
        groups = [group for part in (tree, *wishes) for group in evaluator.spans(part, person)]
        named = [(_subject(leaf), strength) for leaf, strength in strengths.items()]
        if person in careers:
            groups.append(careers[person].spans)
            named.append(("career", Strength(months=int(careers[person].months))))
        most_quotes = max(most_quotes, len(groups))
        cited.append(Cited(person, score, in_turn([sorted(group, key=_is_shared) for group in groups])))
        whys.append(reasons.why(named, [wish.label() for wish in wishes]))
    found = matches(evaluator.sources.snapshot, cited, most_quotes)
    return [replace(match, why=why) for match, why in zip(found, whys, strict=True)]


def _related(evaluator: Evaluator, tree: Node, misses: Sequence[NearMiss]) -> list[Match]:
    cited, parts = [], conjuncts(required_part(tree))
    for person, missing in misses:
        spans = [each.span for each in missing.values() if each]
        # Of a condition such as "three of these five", the parts that they do meet are worth quoting too.
        met = [each for part in parts for each in (part.children if part in missing else [part])]
        spans += [group[0] for part in met for group in evaluator.spans(part, person)]
        reason = reasons.shortfall([(part.label(), each.doubt if each else None) for part, each in missing.items()])
        cited.append(Cited(person, 0, spans, reason))
    found = matches(evaluator.sources.snapshot, cited, _FEWEST_QUOTES)
    return [
        replace(match, missing=[part.label() for part in miss.missing])
        for match, miss in zip(found, misses, strict=True)
    ]


def _respellings(evaluator: Evaluator, tree: Node) -> dict[str, str]:
    sources = evaluator.sources
    unmet = (leaf for leaf in wanted_leaves(required_part(tree)) if not evaluator.evidence(leaf).hits)
    texts = (text for leaf in unmet for text in leaf.names)
    return {text: right for text in texts if (right := respelled(sources.snapshot, sources.keywords, text))}


def _subject(leaf: Leaf) -> str:
    return " or ".join(leaf.names) or "career"


def _is_shared(span: Located) -> bool:
    """A person's own words are quoted before an abstract that they share."""
    return isinstance(span, StatementRow) and span.zone == Zone.SHARED

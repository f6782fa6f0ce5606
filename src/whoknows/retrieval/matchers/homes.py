"""Who lives in a place, or near it."""

from whoknows.answers.reasons import Doubt
from whoknows.facts import HomeFact
from whoknows.language import places
from whoknows.query import Lives
from whoknows.retrieval.matchers.evidence import Evidence, Sources


def with_home(sources: Sources, wanted: Lives) -> Evidence:
    """Only a home that is stated counts."""
    radius = wanted.within.km if wanted.within else None
    evidence = Evidence(widened=tuple(filter(None, [places.widened_place(wanted.place)])))
    lookup = places.place_lookup(wanted.place, within_km=radius)
    candidates = {home.person for home in sources.snapshot.facts.holding(HomeFact, "place", lookup)}
    for career in sources.careers_of(candidates).values():
        for home in career.homes:
            if places.lies_in(home.fact.place, wanted.place, within_km=radius):
                evidence.judge(home, None if home.fact.current else Doubt.PAST)
    evidence.add_near(Doubt.ONLY_MENTIONED, sources.keywords.some_statements(wanted.place))
    return evidence

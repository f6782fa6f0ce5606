"""Who lives in a place, or near it."""

from whoknows.language import places
from whoknows.query import Lives
from whoknows.retrieval.matchers.evidence import Evidence, Sources
from whoknows.retrieval.matchers.strength import Doubt


def with_home(sources: Sources, wanted: Lives) -> Evidence:
    """Only a home that is stated counts. Within a distance, the nearer ones fit better."""
    km = wanted.within.km if wanted.within else None
    # An alias of the user's, such as "head office = Leeds", is a place too.
    names = [wanted.place] if places.place_kind(wanted.place) else sources.aliases.spellings(wanted.place)
    evidence = Evidence(
        widened=(*names[1:], *filter(None, map(places.widened_place, names))),
        is_unknown=bool(km) and not any(map(places.is_on_the_map, names)),
    )
    for name in names:
        for home in sources.snapshot.facts.homes_with_keys(places.place_lookup(name, within_km=km)):
            if places.lies_in(home.fact.place, name, within_km=km):
                evidence.judge(home, None if home.fact.current else Doubt.PAST)
                if km and home.fact.current and (distance := places.distance_km(home.fact.place, name)):
                    evidence.fit[home.person] = 1 - min(1, distance / km) / 2
    evidence.add_near(Doubt.ONLY_MENTIONED, sources.keywords.some_statements(wanted.place))
    return evidence

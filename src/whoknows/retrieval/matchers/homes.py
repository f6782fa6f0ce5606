"""Who lives in a place, or near it."""

from whoknows.facts import HomeFact
from whoknows.language import places
from whoknows.query import Lives
from whoknows.retrieval.matchers.evidence import Evidence, Sources
from whoknows.retrieval.strength import Doubt


def with_home(sources: Sources, wanted: Lives) -> Evidence:
    """Only a home that is stated counts."""
    evidence, facts = Evidence(), sources.snapshot.facts
    named = facts.with_words(HomeFact, "place", sources.aliases.word_phrases(wanted.place))
    for home in named + facts.homes_in(places.area_codes(wanted.place) or places.city_codes(wanted.place)):
        evidence.judge(home, None if home.fact.current else Doubt.PAST)
    evidence.add_near(Doubt.ONLY_MENTIONED, sources.keywords.some_statements(wanted.place))
    return evidence

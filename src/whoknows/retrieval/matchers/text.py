"""Conditions that a person's text meets by its words."""

from itertools import chain

from whoknows.facts import InterestFact
from whoknows.language.aliases import squeezed
from whoknows.language.folding import plain_words
from whoknows.query import Knows, Likes, Near, Term
from whoknows.retrieval.matchers.evidence import Evidence, Sources
from whoknows.retrieval.matchers.mentions import Coverage
from whoknows.retrieval.matchers.skills import other_spellings, skill_statements
from whoknows.retrieval.matchers.strength import Doubt
from whoknows.store.snapshot import StatementRow


def with_term(sources: Sources, wanted: Term) -> Evidence:
    """A phrase never falls back to its separate words."""
    coverage = Coverage(sources, wanted.text, sources.keywords.statements(wanted.text))
    evidence = Evidence(weigh=coverage.weigh, widened=other_spellings(sources, wanted.text))
    evidence.add(chain(*coverage.claims.values(), coverage.others))
    evidence.add_near(Doubt.DENIED, sources.keywords.statements(wanted.text, denied=True))
    return evidence


def with_terms_near(sources: Sources, wanted: Near) -> Evidence:
    """Both stand in one sentence."""
    keywords, evidence = sources.keywords, Evidence()
    left, right = (
        dict.fromkeys(row for text in side for row in keywords.statements(text)) for side in (wanted.left, wanted.right)
    )

    def gap(row: StatementRow) -> float:
        ones, others = (
            [run for text in side for run in keywords.places_in(row, text)] for side in (wanted.left, wanted.right)
        )
        gaps = (max(one.start - other.stop, other.start - one.stop) for one in ones for other in others)
        return min((each for each in gaps if each >= 0), default=float("inf"))

    gaps = {row: gap(row) for row in left if row in right}
    evidence.add(sorted((row for row in gaps if gaps[row] <= wanted.distance), key=gaps.__getitem__))
    evidence.add_near(Doubt.SCATTERED, gaps)
    return evidence


def with_interest(sources: Sources, wanted: Likes) -> Evidence:
    """A listed interest is matched whole, if anyone lists it: rings are not blue-ringed octopuses."""
    evidence, text = Evidence(), wanted.interest
    evidence.add(skill_statements(sources, Knows(text)) or skill_statements(sources, Knows(text, loose=True)))
    evidence.add_near(Doubt.DENIED, sources.keywords.statements(text, denied=True))
    listed = sources.snapshot.facts.with_words(InterestFact, "name", sources.aliases.word_phrases(text))
    whole = [each for each in listed if squeezed(each.fact.name) == squeezed(text)]
    exact = [each for each in whole if plain_words(each.fact.name) == plain_words(text)] or whole
    owners = {each.person for each in exact}
    for other in listed:
        if owners and other.person not in owners:
            evidence.hits.pop(other.person, None)
            evidence.add_near(Doubt.PART_OF_ANOTHER, [other])
    return evidence

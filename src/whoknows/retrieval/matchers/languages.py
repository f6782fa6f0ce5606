"""Who speaks a language, and how well."""

from whoknows.facts import Fluency, LanguageFact
from whoknows.query import Speaks
from whoknows.query.bounds import admit
from whoknows.retrieval.matchers.evidence import Evidence, Sources
from whoknows.retrieval.matchers.skills import other_spellings
from whoknows.retrieval.matchers.strength import Doubt


def with_language(sources: Sources, wanted: Speaks) -> Evidence:
    """A language with no level meets only a condition that any level would."""
    evidence = Evidence(widened=other_spellings(sources, wanted.language))
    for stated in sources.snapshot.facts.with_words(
        LanguageFact, "name", sources.aliases.word_phrases(wanted.language)
    ):
        evidence.judge(stated, _doubt(wanted, stated.fact.fluency))
        if stated.fact.fluency == Fluency.BASIC:
            evidence.fit[stated.person] = 0.5
    evidence.add_near(Doubt.ONLY_MENTIONED, sources.keywords.some_statements(wanted.language))
    return evidence


def _doubt(wanted: Speaks, fluency: Fluency) -> Doubt | None:
    if fluency:
        return None if admit(wanted.level, fluency) else Doubt.OTHER_LEVEL
    return None if all(admit(wanted.level, level) for level in Fluency if level) else Doubt.NO_LEVEL

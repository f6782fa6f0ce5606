"""A résumé gives one home. Later places in its heading are more often bar admissions, offices or markets."""

from collections.abc import Sequence

from whoknows.facts import SURE, Fact, HomeFact, doubted


def with_one_home(listed: Sequence[Fact]) -> list[Fact]:
    """A résumé's facts, with the homes below the line of its first in doubt."""
    first = min((fact.start for fact in listed if isinstance(fact, HomeFact) and fact.confidence >= SURE), default=None)
    if first is None:
        return list(listed)
    return [doubted(fact) if isinstance(fact, HomeFact) and fact.start > first else fact for fact in listed]

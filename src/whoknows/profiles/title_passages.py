"""Gives each job title a vector of its own, so that titles can be compared with one another."""

from collections.abc import Iterable

from whoknows.facts import SURE, Fact, JobFact
from whoknows.profiles.records import Passage


def with_titles(passages: Iterable[Passage], facts: Iterable[Fact]) -> tuple[Passage, ...]:
    """The passages, and one for each title. It stands in for one that says no more, such as "Position: Cook"."""
    titles: dict[str, Passage] = {}
    for fact in facts:
        if isinstance(fact, JobFact) and fact.title and fact.confidence >= SURE:
            titles.setdefault(fact.title, Passage(fact.start, fact.end, fact.title))
    return (*(each for each in passages if each.wording.split(": ", 1)[-1] not in titles), *titles.values())

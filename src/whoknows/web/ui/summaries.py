"""A person in a line or two, for lists."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from whoknows.assistant import Assistant
from whoknows.errors import UnknownError
from whoknows.types import Person, Profile

_HEADLINE_LABELS = ("Role", "Works at", "Based in")


@dataclass(frozen=True)
class Summary:
    """`headline` holds role, employer and place, as far as they are stated."""

    person: Person
    headline: str
    about: str


def summary(profile: Profile) -> Summary:
    """The gist of a card."""
    first = {fact.label: fact.value for fact in reversed(profile.facts)}
    headline = " · ".join(first[label] for label in _HEADLINE_LABELS if label in first)
    return Summary(profile.person, headline, first.get("About", ""))


def summaries(assistant: Assistant, ids: Iterable[str]) -> list[Summary]:
    """Those of these people who are still in the index."""
    found = []
    for person in ids:
        with suppress(UnknownError):
            found.append(summary(assistant.profile(person)))
    return found

"""Turns people and spans into `Match` values."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from whoknows.profiles.records import Zone
from whoknows.store.snapshot import Located, Snapshot
from whoknows.types import Match, Quote

MOST_RELATED = 10
_MOST_QUOTES = 3


class Cited(NamedTuple):
    """A person with the spans to quote, best first. The first `needed` are quoted whatever the limit."""

    person: int
    score: float
    spans: Sequence[Located]
    reason: str | None = None
    needed: int = 0


def matches(snapshot: Snapshot, cited: Iterable[Cited], most_quotes: int = _MOST_QUOTES) -> list[Match]:
    """A person with nothing to quote, such as one who only lacks a skill, is quoted by how their document opens."""
    entries = list(cited)
    people = snapshot.people([entry.person for entry in entries])
    openings = opening_spans(snapshot, [entry.person for entry in entries if not entry.spans])
    return [
        Match(
            people[person],
            round(score, 4),
            quotes(snapshot, spans or openings.get(person, [])[:1], max(needed, most_quotes)),
            reason,
        )
        for person, score, spans, reason, needed in entries
    ]


def quotes(snapshot: Snapshot, spans: Iterable[Located], most: int) -> list[Quote]:
    """The first few spans that differ in their text: a copy of a file repeats nothing."""
    found: dict[str, Quote] = {}
    for span in spans:
        quote = snapshot.quote(span)
        found.setdefault(quote.correction or quote.text, quote)
        if len(found) == most:
            break
    return list(found.values())


def in_turn(groups: Sequence[Sequence[Located]]) -> list[Located]:
    """The best span of each group, then the second best of each, and so on."""
    return [span for rank in zip_longest(*groups) for span in rank if span is not None]


def opening_spans(snapshot: Snapshot, people: Sequence[int]) -> dict[int, list[Located]]:
    """Each person's statements, starting with the first that is a sentence about them."""
    found: dict[int, list[Located]] = {}
    rows = snapshot.statements_of(people) if people else []
    for row in sorted(rows, key=lambda row: (row.zone == Zone.ASIDE, row.terms.count(" ") < 6, row.zone)):
        found.setdefault(row.person, []).append(row)
    return found

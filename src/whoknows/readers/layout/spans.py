"""Text with its place on a page, and the rows that it stands in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from whoknows.language.labels import section_of
from whoknows.readers.text.lines import Phrase

_DATE = re.compile(r"\b(?:19|20)\d\d\b|\b\d\d?[/.]\d\d\b|['’]\d\d\b|\b(?:present|current|now|today)\W*$", re.I)
# Lines of one paragraph are no further apart than this many times their type size.
WIDEST_LEADING = 1.9
LONGEST_NOTE = 45


@dataclass(frozen=True, slots=True)
class Span:
    """Cleaned words that stand together on one line. `middle` is measured down the page, in the unit of `size`.

    `drawn` tells the order in which the page's spans were drawn, if that is known.
    """

    text: str
    left: float
    right: float
    middle: float
    size: float
    bold: bool = False
    drawn: int | None = None
    phrases: tuple[Phrase, ...] = ()

    @property
    def is_item(self) -> bool:
        return self.text.startswith("- ")

    @property
    def is_note(self) -> bool:
        """Whether it could be a date, a place or a label in a margin."""
        return len(self.text) <= LONGEST_NOTE and not self.is_item

    @property
    def is_date(self) -> bool:
        return self.is_note and _DATE.search(self.text) is not None

    @property
    def is_section_heading(self) -> bool:
        return self.is_note and not self.text[0].islower() and section_of(self.text) is not None

    def is_level_with(self, other: "Span") -> bool:
        return abs(self.middle - other.middle) < 0.5 * max(self.size, other.size)

    def overlaps(self, other: "Span") -> bool:
        """Whether one is above the other, in part at least."""
        return min(self.right, other.right) - max(self.left, other.left) > 0.3 * min(self.size, other.size)

    def is_just_under(self, other: "Span") -> bool:
        return 0 < self.middle - other.middle <= WIDEST_LEADING * max(self.size, other.size) and self.overlaps(other)


Row = list[Span]


@dataclass(frozen=True, slots=True)
class Page:
    spans: list[Span]
    width: float
    height: float


def rows_of(spans: Iterable[Span]) -> list[Row]:
    """From top to bottom, and each from left to right."""
    rows: list[Row] = []
    for span in sorted(spans, key=lambda span: span.middle):
        if rows and span.is_level_with(rows[-1][0]) and not any(map(span.overlaps, rows[-1])):
            rows[-1].append(span)
        else:
            rows.append([span])
    return [sorted(row, key=lambda span: span.left) for row in rows]


def letters_in(spans: Iterable[Span]) -> int:
    return sum(len(span.text) for span in spans)

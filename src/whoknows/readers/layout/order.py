"""Puts the regions of a page into reading order."""

from collections.abc import Iterator
from enum import Enum, auto

from whoknows.readers.layout.gutters import Columns, tallest_columns
from whoknows.readers.layout.spans import Row, Span, letters_in, rows_of

_SIDEBAR_SHARE = 0.7
_DEEPEST = 12
_LONGEST_TITLE_BLOCK = 12


class PagePlace(Enum):
    """Where a page stands in its document."""

    ONLY = auto()
    FIRST = auto()
    LATER = auto()


def regions(spans: list[Span], position: PagePlace, depth: int = 0) -> Iterator[list[Row]]:
    """The parts of a page that are each read row by row."""
    rows = rows_of(spans)
    columns = tallest_columns(rows) if depth < _DEEPEST else None
    if columns is None:
        if rows:
            yield rows
        return
    above, below = ([span for row in part for span in row] for part in (rows[: columns.start], rows[columns.end :]))
    is_opening = position is not PagePlace.LATER and depth == 0
    named = _side_with_name(columns, above) if is_opening else None
    title = named or []
    if title and position is PagePlace.FIRST:
        title = _title_block(title)
    sides = [[span for span in side if span not in title] for side in _in_order(columns, position)]
    for part in (above, title, *sides, below):
        yield from regions(part, position, depth + 1)


def _side_with_name(columns: Columns, above: list[Span]) -> list[Span] | None:
    """The column that opens with the page's largest type is read first, whichever side it is on."""
    if len({span.size for span in columns.left + columns.right}) == 1:
        # In type of one size, it is the column that opens with something else than a section.
        untitled = [side for side in (columns.left, columns.right) if not side[0].is_section_heading]
        return untitled[0] if len(untitled) == 1 and not above else None
    other, side = sorted((columns.left, columns.right), key=lambda side: max(span.size for span in side))
    largest = max(side[:_LONGEST_TITLE_BLOCK], key=lambda span: span.size)
    is_name = not largest.is_section_heading and all(span.size < largest.size for span in above + other)
    return side if is_name else None


def _title_block(side: list[Span]) -> list[Span]:
    """The name and what follows it, down to the first section."""
    largest = max(side[:_LONGEST_TITLE_BLOCK], key=lambda span: span.size)
    below = [span for span in side[:_LONGEST_TITLE_BLOCK] if span.middle > largest.middle]
    types = {(span.size, span.bold) for span in side if span.is_section_heading and span.text.isupper()}
    headings = (s for s in below if s.is_section_heading or (s.text.isupper() and (s.size, s.bold) in types))
    end = next((span.middle - span.size / 2 for span in headings), largest.middle + largest.size / 2)
    return [span for span in side if span.middle < end]


def _in_order(columns: Columns, position: PagePlace) -> list[list[Span]]:
    """A sidebar must not interrupt the main column where that runs from one page on to the next."""
    narrow, wide = sorted((columns.left, columns.right), key=_width)
    is_lesser = _width(narrow) < _SIDEBAR_SHARE * _width(wide) or letters_in(narrow) < _SIDEBAR_SHARE * letters_in(wide)
    is_sidebar = is_lesser and any(span.is_section_heading for span in narrow)
    if not is_sidebar or position is PagePlace.ONLY:
        return [columns.left, columns.right]
    return [narrow, wide] if position is PagePlace.FIRST else [wide, narrow]


def _width(spans: list[Span]) -> float:
    return max(span.right for span in spans) - min(span.left for span in spans)

"""Puts the regions of a page into reading order."""

from collections.abc import Iterator
from enum import Enum, auto

from whoknows.readers.layout.gutters import Columns, tallest_columns
from whoknows.readers.layout.spans import Row, Span, rows_of

_SIDEBAR_WIDTH = 0.7
_DEEPEST = 12
_LONGEST_TITLE_BLOCK = 12


class Position(Enum):
    """Where a page stands in its document."""

    ONLY = auto()
    FIRST = auto()
    LATER = auto()


def regions(spans: list[Span], position: Position, depth: int = 0) -> Iterator[list[Row]]:
    """The parts of a page that are each read row by row."""
    rows = rows_of(spans)
    columns = tallest_columns(rows) if depth < _DEEPEST else None
    if columns is None:
        if rows:
            yield rows
        return
    above, below = ([span for row in part for span in row] for part in (rows[: columns.start], rows[columns.end :]))
    title = _title_block(columns, above) if position is not Position.LATER and depth == 0 else []
    sides = [[span for span in side if span not in title] for side in _in_order(columns, position)]
    for part in (above, title, *sides, below):
        yield from regions(part, position, depth + 1)


def _title_block(columns: Columns, above: list[Span]) -> list[Span]:
    """A name at the head of either column is read first, with what follows it down to the first section."""
    sides = sorted((columns.left, columns.right), key=lambda side: max(span.size for span in side))
    largest = max(sides[1], key=lambda span: span.size)
    if largest.is_section_heading or any(span.size >= largest.size for span in above + sides[0]):
        return []
    end = next((span.middle - span.size / 2 for span in sides[1] if span.is_section_heading), largest.middle + 1)
    block = [span for span in sides[1] if span.middle < end]
    return block if largest in block[:_LONGEST_TITLE_BLOCK] else []


def _in_order(columns: Columns, position: Position) -> list[list[Span]]:
    """A sidebar must not interrupt the main column where that runs from one page on to the next."""
    narrow, wide = sorted((columns.left, columns.right), key=_width)
    is_sidebar = _width(narrow) < _SIDEBAR_WIDTH * _width(wide) and any(s.is_section_heading for s in narrow)
    if not is_sidebar or position is Position.ONLY:
        return [columns.left, columns.right]
    return [narrow, wide] if position is Position.FIRST else [wide, narrow]


def _width(spans: list[Span]) -> float:
    return max(span.right for span in spans) - min(span.left for span in spans)

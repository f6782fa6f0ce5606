"""Puts the boxes that OCR found into reading order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import dist
from statistics import median

from whoknows.readers.cleaning import with_plain_bullet
from whoknows.readers.pages import Page, PrintedLine, side_by_side
from whoknows.readers.tables import tabbed

Corners = Sequence[Sequence[float]]

# Boxes around type of one size differ by this much, with the letters in them.
_SIZE_NOISE = 1.35
_FEWEST_COLUMN_LINES = 4
_SMALLEST_COLUMN_SHARE = 0.15


def arrange(boxes: Iterable[tuple[str, Corners]], height: float) -> Page:
    """Corners run clockwise from the top left."""
    found = [_measured(text, corners) for text, corners in boxes if text.strip()]
    if not found:
        return Page([], height)
    body = median(box.size for box in found)
    found = [replace(box, size=body if box.size < _SIZE_NOISE * body else round(box.size)) for box in found]
    lines = [line for column in _columns(found, body) for line in _rows(column, body)]
    return Page([line for line in lines if line.text], height)


def _measured(text: str, corners: Corners) -> PrintedLine:
    across, down = [corner[0] for corner in corners], [corner[1] for corner in corners]
    return PrintedLine(text, min(across), max(across), sum(down) / len(down), dist(corners[0], corners[3]))


def _columns(boxes: list[PrintedLine], body: float) -> list[list[PrintedLine]]:
    """A heading across the page and two columns under it, if a gutter runs down most of the page."""
    letters = _letters(boxes)
    for edge in sorted({box.left - body / 2 for box in boxes}):
        start = max((box.middle for box in boxes if box.left < edge < box.right), default=0) + body / 2
        above = [box for box in boxes if box.middle <= start]
        left = [box for box in boxes if box.middle > start and box.left < edge]
        right = [box for box in boxes if box.middle > start and box.left >= edge]
        aligned = sum(box.left < edge + 2 * body for box in right)
        is_column = aligned >= max(_FEWEST_COLUMN_LINES, 0.7 * len(right))
        is_balanced = min(_letters(left), _letters(right)) >= _SMALLEST_COLUMN_SHARE * letters
        if is_column and is_balanced and not all(box.text.rstrip().endswith(":") for box in left):
            return [above, left, right]
    return [boxes]


def _letters(boxes: Iterable[PrintedLine]) -> int:
    return sum(len(box.text) for box in boxes)


def _rows(boxes: list[PrintedLine], body: float) -> Iterator[PrintedLine]:
    rows: list[list[PrintedLine]] = []
    for box in sorted(boxes, key=lambda box: box.middle):
        if rows and box.middle - rows[-1][0].middle < body / 2 and box.size == rows[-1][0].size:
            rows[-1].append(box)
        else:
            rows.append([box])
    asides: list[PrintedLine] = []
    for row in rows:
        row.sort(key=lambda box: box.left)
        is_continuation = row[0].text[0].islower()
        if not is_continuation:
            yield from asides
            asides = []
        # A date in the right margin must not land in the middle of the sentence beside it.
        is_running_text = is_continuation or with_plain_bullet(row[0].text).startswith("- ")
        if is_running_text and len(row) > 1 and row[-1].left - row[-2].right > body:
            asides.append(_joined([row.pop()], body))
        yield _joined(row, body)
    yield from asides


def _joined(row: Sequence[PrintedLine], body: float) -> PrintedLine:
    rest = (("\t" if box.left - before.right > body else " ") + box.text for before, box in pairwise(row))
    return side_by_side(row, tabbed(with_plain_bullet(row[0].text + "".join(rest))))

"""Makes lines of a region's rows: wrapped text is joined in its cell, and a margin's notes stay with their entry."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from whoknows.language.labels import field_of, section_of
from whoknows.language.periods import range_wraps
from whoknows.readers.layout.spans import LONGEST_NOTE, Row, Span
from whoknows.readers.text.hyphens import rejoined
from whoknows.readers.text.lines import Line, Phrase
from whoknows.readers.text.tables import tabbed
from whoknows.readers.text.wrapping import continues, is_prose, starts_afresh

_NEIGHBOURS = 3
_SHORTEST_FULL_LINE = 24
_SIZE_TOLERANCE = 0.12
_SPARE_LETTERS = 4
_MOST_WRAPS = 50
_YEAR = re.compile(r"(?:19|20)\d\d")
_NAME_SIZE = 1.45
_RANGE_WORD = r"(?:[-–—]|to|until|bis|à|au|a|al|tot)"
_OPEN_RANGE = re.compile(rf"(?:\d ?[-–—]|\d {_RANGE_WORD})$", re.IGNORECASE)
_RANGE_END = re.compile(rf"{_RANGE_WORD}(?: (?:\S+ )?\S*\d{{2}}| present| current)?", re.IGNORECASE)


@dataclass(slots=True)
class _Cell:
    """Spans that wrap, one under another, and all the cells of the line that they are on."""

    spans: list[Span]
    line: list["_Cell"] = field(repr=False)


class _Region:
    """Rows, and what they show of where their text wraps."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = rows
        self._right = max(row[-1].right for row in rows)
        self._wrapped = [
            above
            for upper, lower in pairwise(rows)
            for above in upper
            if is_prose(above.text) and any(span.text[0].islower() and span.is_just_under(above) for span in lower)
        ][:_MOST_WRAPS]

    def reaches_margin(self, previous: Span, span: Span) -> bool:
        end = previous.right + _first_word_width(span)
        margins = [other.right for other in self._wrapped if abs(other.left - previous.left) < 3 * span.size]
        return end > min(margins) if margins else end > self._right and len(previous.text) > LONGEST_NOTE


def lines_of(rows: Sequence[Row], body_size: float, page: int) -> Iterator[Line]:
    """`body_size` is that of most of the document's text."""
    lines: list[list[_Cell]] = []
    recent: list[_Cell] = []
    region = _Region(rows)
    for at, row in enumerate(rows):
        over = [next((cell for cell in reversed(recent) if span.is_just_under(cell.spans[-1])), None) for span in row]
        wraps = [cell is not None and _carries_on(cell, span, region, at) for span, cell in zip(row, over, strict=True)]
        is_running_text = any(
            span.is_item or (cell and wrap and not cell.spans[0].is_date and not _is_one_label(cell, span))
            for span, cell, wrap in zip(row, over, wraps, strict=True)
        )
        line: list[_Cell] = []
        for span, cell, wrap in zip(row, over, wraps, strict=True):
            if cell and wrap:
                cell.spans.append(span)
                recent.append(cell)
                continue
            # The second line of a date or place in the margin must not land in the sentence beside it.
            is_aside = is_running_text and span.is_note and not span.is_section_heading
            home = cell.line if cell and is_aside and len(cell.line) > 1 and cell.spans[-1].is_note else line
            home.append(_Cell([span], home))
            recent.append(home[-1])
        recent = [cell for cell in recent if row[0].middle - cell.spans[-1].middle < 3 * cell.spans[-1].size]
        if line:
            lines.append(line)
    for line in lines:
        for part in _set_apart([_joined(cell.spans) for cell in line], body_size):
            yield _as_line(part, page)


def _carries_on(cell: _Cell, span: Span, region: _Region, at: int) -> bool:
    first, previous, rows = cell.spans[0], cell.spans[-1], region.rows
    if _is_one_label(cell, span):
        return True
    if abs(previous.size - span.size) > _SIZE_TOLERANCE * span.size or (span.bold and not previous.bold):
        return False
    if _is_end_year(cell, span, rows[at]) or (not span.is_item and range_wraps(previous.text, span.text)):
        return True
    if starts_afresh(span.text):
        return False
    if len(cell.line) > 2 and _wraps_in_table(cell, span, rows[at]):
        return True
    is_full = _is_full(previous, span, rows[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS])
    if first.is_item:
        # An item's later lines hang under its text, which tells them from whatever follows the list.
        hangs = first.left + span.size / 3 < span.left < first.left + 3 * span.size
        if hangs and (is_full or span.text[0].islower()):
            return True
        return continues(previous.text, span.text, is_full=is_full, is_wrapped=False)
    if not (span.text[0].islower() and is_prose(previous.text)):
        # A heading or an item is often the longest of its neighbours, without being near the margin.
        is_full = is_full and previous.bold == span.bold and region.reaches_margin(previous, span)
    is_wrapped = span.left > previous.left - 2 * span.size and not previous.bold
    return continues(previous.text, span.text, is_full=is_full, is_wrapped=is_wrapped)


def _is_one_label(cell: _Cell, span: Span) -> bool:
    """A narrow margin wraps "2019 – 2023" and "Work experience"."""
    text = " ".join(part.text for part in cell.spans[-3:])
    if not cell.spans[0].is_note or not span.is_note:
        return False
    if cell.spans[0].is_date:
        return bool(_RANGE_END.fullmatch(span.text) or (_OPEN_RANGE.search(text) and span.is_date))
    return len(cell.line) > 1 and cell is cell.line[0] and section_of(f"{text} {span.text}") is not None


def _is_end_year(cell: _Cell, span: Span, row: Row) -> bool:
    """A time line stacks an entry's two years. In a list by year, each row is set like the one before."""
    start = cell.spans[0]
    if len(cell.spans) > 1 or len(cell.line) < 2 or not (_YEAR.fullmatch(start.text) and _YEAR.fullmatch(span.text)):
        return False
    types = [{(s.size, s.bold) for s in spans if not s.is_date} for spans in (row, [c.spans[0] for c in cell.line])]
    return start.text < span.text and types[0] != types[1]


def _wraps_in_table(cell: _Cell, span: Span, row: Row) -> bool:
    """A row with gaps in it goes on with the cells above, where they had no room for its first word."""
    previous = cell.spans[-1]
    walls = [other.spans[0].left for other in cell.line if other.spans[0].left > previous.right]
    is_same_type = previous.bold == span.bold and abs(previous.left - span.left) < span.size / 2
    has_no_room = bool(walls) and previous.right + _first_word_width(span) > min(walls)
    return len(row) < len(cell.line) and is_same_type and has_no_room and not (span.is_date or previous.is_date)


def _is_full(previous: Span, span: Span, around: Sequence[Row]) -> bool:
    """Whether a span's first word would not have fitted on the line before, judging the margin by the rows around."""
    edges = (other.right for row in around for other in row if abs(other.left - previous.left) < 3 * span.size)
    has_no_room = previous.right + _first_word_width(span) > max(edges, default=0)
    return has_no_room and len(previous.text) >= _SHORTEST_FULL_LINE


def _first_word_width(span: Span) -> float:
    letter_width = (span.right - span.left) / len(span.text)
    return letter_width * (len(span.text.partition(" ")[0]) + _SPARE_LETTERS)


def _joined(spans: Sequence[Span]) -> Span:
    text, phrases = spans[0].text, list(spans[0].phrases)
    for previous, span in pairwise(spans):
        join = _as_range if _YEAR.fullmatch(text) and _YEAR.fullmatch(span.text) else rejoined
        text = join(text, span.text)
        rest = span.phrases
        if rest and previous.phrases and _in_one_type(phrases[-1], rest[0]):
            phrases[-1], rest = replace(phrases[-1], text=join(phrases[-1].text, rest[0].text)), rest[1:]
        phrases += rest
    return replace(spans[0], text=text, bold=all(span.bold for span in spans), phrases=tuple(phrases))


def _as_range(start: str, end: str) -> str:
    return f"{start} – {end}"


def _in_one_type(one: Phrase, other: Phrase) -> bool:
    return (one.size, one.bold, one.italic) == (other.size, other.bold, other.italic)


def _set_apart(cells: list[Span], body_size: float) -> Iterator[list[Span]]:
    """A heading in the margin, a name in large type and each of a row of items have lines of their own."""
    if len(cells) > 1 and _is_side_heading(cells[0], cells[1:], body_size):
        yield cells[:1]
        cells = cells[1:]
    if all(cell.is_item for cell in cells):
        yield from ([cell] for cell in cells)
        return
    largest = max(cells, key=lambda cell: cell.size)
    rest = [cell for cell in cells if cell is not largest]
    if (
        rest
        and largest.size > _NAME_SIZE * max(body_size, *(c.size for c in rest))
        and not any(c.is_date for c in rest)
    ):
        yield from ([largest], rest)
    else:
        yield cells


def _is_side_heading(first: Span, rest: Sequence[Span], body_size: float) -> bool:
    if not first.is_section_heading or any(cell.is_section_heading or field_of(cell.text) for cell in rest):
        return False
    stands_out = first.text.isupper() or first.size > 1.1 * max(body_size, rest[0].size)
    return stands_out or rest[0].is_item or section_of(first.text) in ("experience", "education")


def _as_line(cells: Sequence[Span], page: int) -> Line:
    main = max(cells, key=lambda cell: (not cell.is_date, len(cell.text)))
    return Line(
        tabbed("\t".join(cell.text for cell in cells)),
        size=main.size,
        bold=all(cell.bold for cell in cells),
        page=page,
        phrases=tuple(phrase for cell in cells for phrase in cell.phrases),
    )

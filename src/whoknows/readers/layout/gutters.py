"""Finds the columns of a page, and tells them from margins and tables, which are read across."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from whoknows.language.labels import field_of
from whoknows.readers.layout.spans import Row, Span, letters_in, rows_of

_MOST_EDGES = 24
_TALLEST_NOTE = 4
_MOSTLY = 0.7
_SHORTEST_PROSE = 30


@dataclass(frozen=True, slots=True)
class Columns:
    """The rows from `start` to `end`, on either side of a gutter."""

    start: int
    end: int
    left: list[Span]
    right: list[Span]


def tallest_columns(rows: Sequence[Row]) -> Columns | None:
    """The tallest run of rows that is two columns, each to be read whole. Either may hold more columns."""
    found = [columns for edge in _edges(rows) for columns in _beside(edge, rows)]
    found.sort(key=lambda columns: (columns.start - columns.end, min(span.left for span in columns.right)))
    return next((columns for columns in found if _are_independent(columns.left, columns.right)), None)


def _edges(rows: Sequence[Row]) -> list[float]:
    """Where a column could begin: just before a span that has another to its left, on its own row or nearly."""
    starts: dict[int, list[float]] = {}
    for at, row in enumerate(rows):
        leftmost = min(near[0].right for near in rows[max(0, at - 2) : at + 3])
        for span in row:
            if span.left > leftmost:
                starts.setdefault(round(span.left / 3), []).append(span.left - 0.3 * span.size)
    return [min(edges) for edges in sorted(starts.values(), key=len, reverse=True)[:_MOST_EDGES]]


def _beside(edge: float, rows: Sequence[Row]) -> Iterator[Columns]:
    """Each run of rows in which nothing crosses the edge."""
    for is_crossed, run in groupby(range(len(rows)), lambda at: any(s.left < edge < s.right for s in rows[at])):
        places = list(run)
        if is_crossed or len(places) < 2:
            continue
        whole = _split(rows, places[0], places[-1] + 1, edge)
        if not whole.left or not whole.right:
            continue
        is_tall = whole.end == len(rows) or 2 * len(places) > len(rows)
        is_main = letters_in(whole.right) > 2 * letters_in(whole.left)
        parts = [whole] if is_tall and (is_main or _has_sections(whole.right)) else _by_section(whole, rows, edge)
        yield from (part for part in parts if len(part.left) > 1 and len(part.right) > 1)


def _split(rows: Sequence[Row], start: int, end: int, edge: float) -> Columns:
    spans = [span for row in rows[start:end] for span in row]
    return Columns(start, end, [s for s in spans if s.left < edge], [s for s in spans if s.left >= edge])


def _by_section(whole: Columns, rows: Sequence[Row], edge: float) -> Iterator[Columns]:
    """Short columns end with their section, although the short lines that follow leave the gutter open."""
    headings = [at for at in range(whole.start + 1, whole.end) if len(rows[at]) == 1 and rows[at][0].left < edge]
    cuts = [whole.start, *(at for at in headings if rows[at][0].is_section_heading), whole.end]
    for start, end in pairwise(cuts):
        beside = [at for at in range(start, end) if rows[at][-1].left >= edge]
        if beside:
            last = beside[-1]
            while last + 1 < end and _goes_on(rows[last + 1][0], rows[start : last + 1]):
                last += 1
            yield _split(rows, beside[0], last + 1, edge)


def _goes_on(span: Span, above: Sequence[Row]) -> bool:
    return any(span.is_just_under(row[0]) and span.left > row[0].left - 2 * span.size for row in above[-2:])


def _are_independent(left: list[Span], right: list[Span]) -> bool:
    fewer, more = sorted((left, right), key=len)
    is_side_by_side = any(abs(one.middle - other.middle) < one.size for one in fewer for other in more)
    if not is_side_by_side or _is_margin(left, right) or _is_margin(right, left):
        return False
    if _has_sections(left) and _has_sections(right):
        return True
    if _dates_belong_across(left, right) or _dates_belong_across(right, left):
        return False
    if any(is_kind(left) and is_kind(right) for is_kind in (_is_list, _is_prose)):
        return True
    if _is_captioned(left) and _is_captioned(right):
        return True
    if sum(any(map(span.is_level_with, more)) for span in fewer) < 0.5 * len(fewer):
        return True
    if any(span.drawn is None for span in left + right):
        return False
    # The rows of a table are drawn across the gutter, and columns one after the other.
    sides = [side for _, side in sorted([(s.drawn, "left") for s in left] + [(s.drawn, "right") for s in right])]
    return sum(one != other for one, other in pairwise(sides)) <= max(1, len(fewer) // 4)


def _is_margin(side: list[Span], body: list[Span]) -> bool:
    """Whether a side is dates, labels or headings, each level with the text that it belongs to."""
    if sum(span.is_date or span.is_section_heading for span in side) >= _MOSTLY * len(side):
        return True
    notes = 0
    for stack in _stacks(side):
        if not any(abs(span.middle - stack[0].middle) < 0.7 * max(span.size, stack[0].size) for span in body):
            continue
        is_short = len(stack) <= _TALLEST_NOTE and all(span.is_note for span in stack)
        is_dated = any(span.is_date for span in stack) and not stack[0].is_section_heading
        if is_short and (is_dated or len(stack) == 1):
            notes += len(stack)
        else:
            notes += sum(span.is_date or _is_label(span) for span in stack)
    return notes >= _MOSTLY * len(side)


def _dates_belong_across(side: list[Span], other: list[Span]) -> bool:
    """Whether most of a side's dates are drawn straight before or after the text that is level with them."""
    drawn = sorted((span for span in side + other if span.drawn is not None), key=lambda span: span.drawn or 0)
    across = set(map(id, other))
    tied = {
        id(date)
        for pair in pairwise(drawn)
        for date, text in (pair, pair[::-1])
        if id(text) in across and id(date) not in across and date.is_level_with(text) and not text.is_date
    }
    dates = [span for span in side if span.is_date]
    return 2 * sum(id(date) in tied for date in dates) > len(dates)


def _stacks(spans: list[Span]) -> list[list[Span]]:
    stacks: list[list[Span]] = []
    for span in (span for row in rows_of(spans) for span in row):
        if stacks and span.is_just_under(stacks[-1][-1]):
            stacks[-1].append(span)
        else:
            stacks.append([span])
    return stacks


def _is_label(span: Span) -> bool:
    return span.is_note and (span.text.endswith(":") or span.is_section_heading or field_of(span.text) is not None)


def _has_sections(spans: list[Span]) -> bool:
    return any(span.is_section_heading for span in spans)


def _is_captioned(spans: list[Span]) -> bool:
    """A row of tiles, such as languages in bold with the level under each."""
    rows = rows_of(spans)
    is_plain = not any(span.is_date or _is_label(span) for span in spans)
    return len(rows) == 2 and is_plain and rows[0][0].bold and not rows[1][0].bold and len(rows[0]) == len(rows[1])


def _is_list(spans: list[Span]) -> bool:
    return 2 * sum(span.is_item for span in spans) >= len(spans)


def _is_prose(spans: list[Span]) -> bool:
    wrapped = sum(len(span.text) >= _SHORTEST_PROSE and span.text[0].islower() for span in spans)
    return wrapped >= max(2, len(spans) / 4)

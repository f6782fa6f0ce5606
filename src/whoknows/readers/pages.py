"""Makes paragraphs of the lines on printed pages, whether they come from a PDF or from OCR."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from whoknows.readers.content import Content
from whoknows.readers.lines import PAGE_NUMBER, Line, compose
from whoknows.readers.wrapping import continues, joint, starts_afresh

_MARGIN = 0.08
_NEIGHBOURS = 3
_SHORTEST_FULL_LINE = 24
_WIDEST_LEADING = 1.9
_SIZE_TOLERANCE = 0.12
_SPARE_LETTERS = 4
_SMALL_NUMBER = re.compile(r"\b\d{1,3}\b")


@dataclass(frozen=True, slots=True)
class PrintedLine:
    """Cleaned text and its place. `middle` is measured down from the top of the page, in the same unit as `size`."""

    text: str
    left: float
    right: float
    middle: float
    size: float
    bold: bool = False


@dataclass(frozen=True, slots=True)
class Page:
    lines: list[PrintedLine]
    height: float


def compose_pages(pages: Sequence[Page], title: str = "") -> Content:
    """One document, without running heads and with wrapped lines joined."""
    bodies = _without_running_heads(pages)
    lines = [line for number, body in enumerate(bodies) for line in _paragraphs(body, number)]
    return compose(lines, title=title, pages=len(pages))


def side_by_side(parts: Sequence[PrintedLine], text: str) -> PrintedLine:
    """The line that several parts of one row make, in the type of the longest."""
    longest = max(parts, key=lambda part: len(part.text))
    return replace(longest, text=text, left=parts[0].left, right=parts[-1].right, bold=all(p.bold for p in parts))


def _without_running_heads(pages: Sequence[Page]) -> Iterator[list[PrintedLine]]:
    """A running head may be the only place that gives the name, so the first page keeps its own."""
    repeats = Counter(key for page in pages for key in {_margin_key(line, page) for line in page.lines})
    for number, page in enumerate(pages):
        body = []
        for line in page.lines:
            key = _margin_key(line, page)
            is_running = key and repeats[key] >= max(2, len(pages) / 2)
            is_letterhead = number == 0 and (line.middle < page.height / 2 or "@" in line.text)
            if not (key and PAGE_NUMBER.fullmatch(line.text)) and (is_letterhead or not is_running):
                body.append(line)
        yield body


def _margin_key(line: PrintedLine, page: Page) -> tuple[str, bool] | None:
    """What a line in the top or bottom margin has in common with its copies on other pages."""
    if _MARGIN * page.height < line.middle < (1 - _MARGIN) * page.height:
        return None
    return _SMALL_NUMBER.sub("#", line.text), line.middle < page.height / 2


def _paragraphs(lines: Sequence[PrintedLine], page: int) -> Iterator[Line]:
    start = 0
    for end in range(1, len(lines) + 1):
        if end == len(lines) or not _carries_on(lines, end, lines[start]):
            parts = lines[start:end]
            text = parts[0].text + "".join(joint(before.text) + line.text for before, line in pairwise(parts))
            yield Line(text, size=min(part.size for part in parts), bold=all(part.bold for part in parts), page=page)
            start = end


def _carries_on(lines: Sequence[PrintedLine], at: int, first: PrintedLine) -> bool:
    """Whether a line belongs to the paragraph that began with `first`."""
    previous, line = lines[at - 1], lines[at]
    drop = line.middle - previous.middle
    if abs(previous.size - line.size) > _SIZE_TOLERANCE * line.size or drop > _WIDEST_LEADING * line.size:
        return False
    if line.bold and not previous.bold:
        return False
    is_full = _is_full(lines, at)
    is_below = drop > 0 and line.left > previous.left - line.size
    if first.text.startswith("- "):
        # An item's later lines hang under its text, which tells them from whatever follows the list.
        hangs = is_below and first.left + line.size / 3 < line.left < first.left + 3 * line.size
        if hangs and is_full and not starts_afresh(line.text):
            return True
        return continues(previous.text, line.text, is_full=is_full, is_wrapped=False)
    return continues(previous.text, line.text, is_full=is_full, is_wrapped=is_below and not previous.bold)


def _is_full(lines: Sequence[PrintedLine], at: int) -> bool:
    """Whether a line's first word would not have fitted on the line before, judging the margin by its neighbours."""
    previous, line = lines[at - 1], lines[at]
    edges = [
        other.right
        for other in lines[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]
        if abs(other.left - previous.left) < 3 * line.size and " | " not in other.text
    ]
    letter_width = (line.right - line.left) / len(line.text)
    next_word = letter_width * (len(line.text.partition(" ")[0]) + _SPARE_LETTERS)
    return len(previous.text) >= _SHORTEST_FULL_LINE and previous.right + next_word > max(edges, default=0)

"""The lines of a PDF page, with their place and type. Callers hold the lock in `pdf`."""

import ctypes
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import pypdfium2.raw as pdfium

from whoknows.readers.cleaning import with_plain_bullet
from whoknows.readers.hyphens import LINE_END_HYPHEN, mend_hyphens
from whoknows.readers.pages import PrintedLine, side_by_side
from whoknows.readers.tables import tabbed

# Gaps, as a share of the height of a line.
_WORD_GAP = 0.17
_TAB_GAP = 1.5
_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|bx\d", re.IGNORECASE)
_HYPHEN_CODE = 2
_NAME_BYTES = 128


@dataclass(slots=True)
class _Span:
    """Characters with no wide gap between them. `inked` holds the index of each letter and digit."""

    left: float
    right: float
    middle: float
    characters: list[str] = field(default_factory=list)
    inked: list[int] = field(default_factory=list)


def printed_lines(text_page: Any, page_top: float) -> list[PrintedLine]:
    """In the order in which they were drawn, which keeps columns apart."""
    lines: list[PrintedLine] = []
    for row in _rows(text_page.raw, text_page.count_chars()):
        parts = [_printed(span, text_page.raw, page_top) for span in row]
        sizes = [part.size for part in parts if part.size]
        # A name in large type often shares a row with contact details in small type.
        groups = [[part] for part in parts] if sizes and max(sizes) > 1.3 * min(sizes) else [parts]
        for group in groups:
            line = side_by_side(group, tabbed(with_plain_bullet("\t".join(part.text for part in group))))
            if line.text.strip("- "):
                lines.append(replace(line, size=line.size or (lines[-1].size if lines else 0)))
    return lines


def _rows(text_page: Any, count: int) -> Iterator[list[_Span]]:
    """PDFium misses the spaces between words that are drawn separately, so gaps are measured here."""
    box = pdfium.FS_RECTF()
    row: list[_Span] = []
    last_right = 0.0
    for index in range(count):
        code = pdfium.FPDFText_GetUnicode(text_page, index)
        character = LINE_END_HYPHEN if code == _HYPHEN_CODE else chr(min(code, 0x10FFFF))
        if character in "\r\n":
            if row:
                yield row
            row = []
        elif not character.isspace():
            pdfium.FPDFText_GetLooseCharBox(text_page, index, box)
            gap, height = box.left - last_right, box.top - box.bottom
            follows_hyphen = bool(row) and row[-1].characters[-1] == LINE_END_HYPHEN
            if not row or (gap > _TAB_GAP * height > 0 and not follows_hyphen):
                row.append(_Span(box.left, box.right, 0))
            elif gap > _WORD_GAP * height > 0 and _is_word_gap(text_page, index, row[-1]):
                row[-1].characters.append(" ")
            span, last_right = row[-1], box.right
            span.characters.append(character)
            span.right, span.middle = box.right, (box.top + box.bottom) / 2
            if character.isalnum():
                span.inked.append(index)
        elif row:
            row[-1].characters.append(" ")
    if row:
        yield row


def _is_word_gap(text_page: Any, index: int, span: _Span) -> bool:
    """Letter-spaced type has gaps too, but between all of its letters."""
    if span.characters[-1] in (" ", LINE_END_HYPHEN) or index < 2:
        return False
    before, last, this = boxes = [pdfium.FS_RECTF() for _ in range(3)]
    for at, box in enumerate(boxes, start=index - 2):
        pdfium.FPDFText_GetLooseCharBox(text_page, at, box)
    starts_word = len(span.characters) < 2 or span.characters[-2] == " "
    return not starts_word and bool(this.left - last.right > 3 * (last.left - before.right))


def _printed(span: _Span, text_page: Any, page_top: float) -> PrintedLine:
    samples = [span.inked[at] for at in (0, len(span.inked) // 2, -1)] if span.inked else []
    sizes = sorted(_size(text_page, index) for index in samples)
    text = mend_hyphens("".join(span.characters))
    # Characters beyond U+FFFF arrive as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    bold = bool(samples) and all(_is_bold(text_page, index) for index in samples)
    return PrintedLine(text, span.left, span.right, page_top - span.middle, sizes[1] if sizes else 0, bold)


def _size(text_page: Any, index: int) -> float:
    """The size on the page, to half a point: many writers use a font of size 1 and scale it."""
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(text_page, index, matrix)
    size = float(pdfium.FPDFText_GetFontSize(text_page, index)) * math.hypot(matrix.c, matrix.d)
    return round(2 * abs(size)) / 2 if math.isfinite(size) else 0


def _is_bold(text_page: Any, index: int) -> bool:
    name = ctypes.create_string_buffer(_NAME_BYTES)
    pdfium.FPDFText_GetFontInfo(text_page, index, name, _NAME_BYTES, None)
    return _BOLD_FONT.search(name.value) is not None

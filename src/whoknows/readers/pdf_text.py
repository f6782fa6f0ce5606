"""The lines of a PDF page, with their place and type. Callers hold the lock in `pdf`."""

import ctypes
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from whoknows.readers.cleaning import with_plain_bullet
from whoknows.readers.hyphens import LINE_END_HYPHEN, mend_hyphens
from whoknows.readers.pages import PrintedLine, side_by_side
from whoknows.readers.tables import tabbed

# Gaps, as a share of the height of a line.
_TRACKING_GAP = 0.06
_WORD_GAP = 0.12
_TAB_GAP = 1.2
# The sides of a drawn bullet, in points.
_SMALLEST_DOT, _LARGEST_DOT = 2, 7
_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|bx\d", re.IGNORECASE)
_HYPHEN_CODE = 2
_NAME_BYTES = 128
_LONGEST_ROW = 300


class _Glyph(NamedTuple):
    """`after_space` is true after any space, and `after_guess` after one that PDFium inferred from a gap."""

    character: str
    place: int
    left: float
    right: float
    middle: float
    height: float
    after_space: bool
    after_guess: bool


def printed_lines(page: Any, text_page: Any, page_top: float) -> list[PrintedLine]:
    """In the order in which they were drawn, which keeps columns apart."""
    dots = _drawn_bullets(page, page_top)
    lines: list[PrintedLine] = []
    for row in _rows(text_page.raw, text_page.count_chars()):
        parts = [_printed(span, text_page.raw, page_top) for span in _spans(row)]
        sizes = [part.size for part in parts if part.size]
        # A name in large type often shares a row with contact details in small type.
        groups = [[part] for part in parts] if sizes and max(sizes) > 1.3 * min(sizes) else [parts]
        for group in groups:
            line = side_by_side(group, tabbed(with_plain_bullet("\t".join(part.text for part in group))))
            if line.text.strip("- "):
                line = replace(line, size=line.size or (lines[-1].size if lines else 0))
                lines.append(_with_drawn_bullet(line, dots))
    return lines


def _rows(text_page: Any, count: int) -> Iterator[list[_Glyph]]:
    box = pdfium.FS_RECTF()
    row: list[_Glyph] = []
    after_space = after_guess = False
    for place in range(count):
        code = pdfium.FPDFText_GetUnicode(text_page, place)
        character = LINE_END_HYPHEN if code == _HYPHEN_CODE else chr(min(code, 0x10FFFF))
        if character in "\r\n":
            if row:
                yield row
            row = []
        elif character.isspace():
            after_space, after_guess = True, pdfium.FPDFText_IsGenerated(text_page, place) == 1
        else:
            pdfium.FPDFText_GetLooseCharBox(text_page, place, box)
            middle, height = (box.top + box.bottom) / 2, max(box.top - box.bottom, 1)
            glyph = _Glyph(character, place, box.left, box.right, middle, height, after_space, after_guess)
            if not _put_back(glyph, row):
                row.append(glyph)
                after_space = after_guess = False
    if row:
        yield row


def _put_back(glyph: _Glyph, row: list[_Glyph]) -> bool:
    """A letter that the font lacks is drawn after the others, from another font, into the hole that they left."""
    is_late = bool(row) and _gap(glyph, row[-1]) > -_WORD_GAP and abs(glyph.middle - row[-1].middle) < glyph.height / 2
    if glyph.character.isascii() or not is_late or unicodedata.bidirectional(glyph.character) != "L":
        return False
    for at in range(len(row) - 1, max(-1, len(row) - _LONGEST_ROW), -1):
        before, after = _gap(row[at - 1], glyph) if at else 0, _gap(glyph, row[at])
        if before > -_WORD_GAP and -_WORD_GAP < after < _TAB_GAP:
            row[at : at + 1] = [
                glyph._replace(after_space=before > _WORD_GAP, after_guess=False),
                row[at]._replace(after_space=after > _WORD_GAP, after_guess=False),
            ]
            return True
    return False


def _gap(before: _Glyph, glyph: _Glyph) -> float:
    if LINE_END_HYPHEN in (before.character, glyph.character):
        return 0
    return (glyph.left - before.right) / max(before.height, glyph.height)


def _spans(row: Sequence[_Glyph]) -> list[list[_Glyph]]:
    """A row's runs of glyphs, between its wide gaps."""
    spans = [[row[0]]]
    for before, glyph in pairwise(row):
        if _gap(before, glyph) > _TAB_GAP:
            spans.append([])
        spans[-1].append(glyph)
    return spans


def _spelt(span: Sequence[_Glyph]) -> str:
    """PDFium misses narrow gaps between words and splits letter-spaced ones, so gaps are measured here."""
    gaps = [_gap(before, glyph) for before, glyph in pairwise(span)]
    is_wordy = sum(glyph.character.isalpha() for glyph in span) > 4
    tracking = max(median(gaps), 0) if is_wordy else 0
    characters = [span[0].character]
    for glyph, gap in zip(span[1:], gaps, strict=True):
        is_wide = gap > tracking + _WORD_GAP
        is_false_guess = glyph.after_guess and tracking > _TRACKING_GAP and not is_wide
        if (glyph.after_space and not is_false_guess) or (is_wide and is_wordy and glyph.character.isalnum()):
            characters.append(" ")
        characters.append(glyph.character)
    # Characters beyond U+FFFF arrive as two halves.
    return mend_hyphens("".join(characters)).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def _printed(span: Sequence[_Glyph], text_page: Any, page_top: float) -> PrintedLine:
    inked = [glyph.place for glyph in span if glyph.character.isalnum()]
    samples = [inked[at] for at in (0, len(inked) // 2, -1)] if inked else []
    size = median(_size(text_page, place) for place in samples) if samples else 0
    bold = bool(samples) and all(_is_bold(text_page, place) for place in samples)
    return PrintedLine(_spelt(span), span[0].left, span[-1].right, page_top - span[-1].middle, size, bold)


def _drawn_bullets(page: Any, page_top: float) -> Mapping[int, list[float]]:
    """Browsers draw bullets as shapes. Gives the left edges of such dots, by their distance down the page."""
    dots = defaultdict(list)
    for shape in page.get_objects([pdfium.FPDF_PAGEOBJ_PATH], max_depth=1):
        left, bottom, right, top = shape.get_bounds()
        if all(_SMALLEST_DOT <= side <= _LARGEST_DOT for side in (right - left, top - bottom)):
            dots[round(page_top - (top + bottom) / 2)].append(left)
    return dots


def _with_drawn_bullet(line: PrintedLine, dots: Mapping[int, list[float]]) -> PrintedLine:
    nearby = (left for shift in range(-3, 4) for left in dots.get(round(line.middle) + shift, ()))
    dot = next((left for left in nearby if 0 < line.left - left < 2 * line.size), None)
    return line if dot is None or line.text.startswith("- ") else replace(line, text=f"- {line.text}", left=dot)


def _size(text_page: Any, place: int) -> float:
    """The size on the page, to half a point: many writers use a font of size 1 and scale it."""
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(text_page, place, matrix)
    size = float(pdfium.FPDFText_GetFontSize(text_page, place)) * math.hypot(matrix.c, matrix.d)
    return round(2 * abs(size)) / 2 if math.isfinite(size) else 0


def _is_bold(text_page: Any, place: int) -> bool:
    name = ctypes.create_string_buffer(_NAME_BYTES)
    pdfium.FPDFText_GetFontInfo(text_page, place, name, _NAME_BYTES, None)
    return _BOLD_FONT.search(name.value) is not None

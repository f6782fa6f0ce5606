"""A PDF page as a picture, with the places where a quote is printed on it."""

import ctypes
import io
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import takewhile
from pathlib import Path
from typing import Any

import pypdfium2

from whoknows.language.folding import fold
from whoknows.readers.formats.pdf import PDFIUM
from whoknows.types import Box, PagePicture

_Rectangle = tuple[float, float, float, float]
_LONGEST_SIDE = 1700
# A reader joins cells and lines that need not be drawn one after the other.
_SEAM = re.compile(r" \| |\n")
_SHORTEST_PIECE = 3


def picture(file: Path, number: int, before: str, quote: str, after: str) -> PagePicture | None:
    """None if the page cannot be opened, or does not print the quote. The text around tells its repeats apart."""
    try:
        with PDFIUM, closing(pypdfium2.PdfDocument(file)) as document, closing(document[number - 1]) as page:
            with closing(page.get_textpage()) as text:
                boxes = [_box(page, each) for each in _rectangles(text, before, quote, after)]
            return PagePicture(number, len(document), _png(page), boxes) if boxes else None
    except (OSError, pypdfium2.PdfiumError):
        return None


def _png(page: Any) -> bytes:
    out = io.BytesIO()
    with closing(page.render(scale=_LONGEST_SIDE / max(page.get_size()))) as bitmap:
        bitmap.to_pil().save(out, "PNG", compress_level=3)
    return out.getvalue()


def _rectangles(text: Any, before: str, quote: str, after: str) -> Iterator[_Rectangle]:
    """Only letters and digits are compared, since spaces, hyphens and bullets differ between readings."""
    printed = [
        (index, letter)
        for index in range(text.count_chars())
        for letter in _letters(chr(min(pypdfium2.raw.FPDFText_GetUnicode(text, index), 0x10FFFF)))
    ]
    page = "".join(letter for _, letter in printed)
    pieces = [_letters(quote)] if _letters(quote) in page else list(map(_letters, _SEAM.split(quote)))
    for number, piece in enumerate(pieces):
        starts = [found.start() for found in re.finditer(re.escape(piece), page)] if piece else []
        if starts and (len(pieces) == 1 or len(piece) >= _SHORTEST_PIECE):
            left, right = _letters(before) + "".join(pieces[:number]), "".join(pieces[number + 1 :]) + _letters(after)
            start = max(starts, key=lambda at: _agreement(page[:at], page[at + len(piece) :], left, right))
            yield from _lines([text.get_charbox(index, loose=True) for index, _ in printed[start : start + len(piece)]])


def _agreement(printed_left: str, printed_right: str, left: str, right: str) -> int:
    sides = zip(printed_left[::-1], left[::-1], strict=False), zip(printed_right, right, strict=False)
    return sum(1 for side in sides for _ in takewhile(lambda pair: pair[0] == pair[1], side))


def _lines(glyphs: list[_Rectangle]) -> Iterator[_Rectangle]:
    left, bottom, right, top = glyphs[0]
    for glyph in glyphs[1:]:
        if bottom <= (glyph[1] + glyph[3]) / 2 <= top:
            left, bottom = min(left, glyph[0]), min(bottom, glyph[1])
            right, top = max(right, glyph[2]), max(top, glyph[3])
        else:
            yield left, bottom, right, top
            left, bottom, right, top = glyph
    yield left, bottom, right, top


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))


def _box(page: Any, rectangle: _Rectangle) -> Box:
    """PDFium's own mapping allows for a page that is cropped or turned."""
    size, xs, ys = 10_000, [], []
    for corner in (rectangle[:2], rectangle[2:]):
        x, y = ctypes.c_int(), ctypes.c_int()
        pypdfium2.raw.FPDF_PageToDevice(page, 0, 0, size, size, 0, *corner, x, y)
        xs.append(x.value / size)
        ys.append(y.value / size)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

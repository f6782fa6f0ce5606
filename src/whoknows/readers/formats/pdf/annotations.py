"""What was typed into a form or on to the page, which is not part of the page's own text."""

import ctypes
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import pypdfium2.raw as pdfium

from whoknows.readers.formats.pdf.glyphs import Box, turned
from whoknows.readers.layout.spans import Span
from whoknows.readers.text.cleaning import clean, with_plain_bullet
from whoknows.readers.text.lines import Phrase
from whoknows.readers.text.ticks import TICKED, UNTICKED

_UNSEEN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
_BOXES = (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON)
_TYPED = (pdfium.FPDF_FORMFIELD_TEXTFIELD, pdfium.FPDF_FORMFIELD_COMBOBOX, pdfium.FPDF_FORMFIELD_LISTBOX)


def annotation_spans(page: Any, turns: int, size: float) -> Iterator[Span]:
    """Each stands where its box is, so that a value follows its label. `size` is that of the page's text."""
    page_left, page_top, page_right, _ = turned(page.get_bbox(), turns)
    for text, box in _annotations(page):
        left, top, right, bottom = turned(box, turns)
        lines = [line for line in (clean(with_plain_bullet(line)) for line in text.splitlines()) if line]
        is_one_line = len(lines) == 1 and bottom - top < 3 * size
        first = (top + bottom) / 2 if is_one_line else top + 0.7 * size
        leading = min(1.2 * size, (bottom - top) / max(len(lines), 1))
        for at, line in enumerate(lines):
            phrase = Phrase(line, size, left=(left - page_left) / (page_right - page_left))
            end = min(right, left + len(line) * size / 2)
            yield Span(line, left, end, first + at * leading - page_top, size, phrases=(phrase,))


def _annotations(page: Any) -> Iterator[tuple[str, Box]]:
    for at in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation, box = pdfium.FPDFPage_GetAnnot(page, at), pdfium.FS_RECTF()
        try:
            is_placed = pdfium.FPDFAnnot_GetRect(annotation, box)
            text = _text(annotation, page.formenv) if not pdfium.FPDFAnnot_GetFlags(annotation) & _UNSEEN else ""
        finally:
            pdfium.FPDFPage_CloseAnnot(annotation)
        if text and is_placed:
            (left, right), (bottom, top) = sorted((box.left, box.right)), sorted((box.bottom, box.top))
            yield text, (left, bottom, right, top)


def _text(annotation: Any, form: Any) -> str:
    """Sticky notes are a reviewer's remarks, and say nothing for the person."""

    def entry(key: bytes) -> str:
        return _string(partial(pdfium.FPDFAnnot_GetStringValue, annotation, key))

    subtype = pdfium.FPDFAnnot_GetSubtype(annotation)
    if subtype != pdfium.FPDF_ANNOT_WIDGET:
        return entry(b"Contents") if subtype == pdfium.FPDF_ANNOT_FREETEXT else ""
    kind = pdfium.FPDFAnnot_GetFormFieldType(form, annotation) if form else -1
    if kind in _BOXES or (kind < 0 and entry(b"AS")):
        state = entry(b"AS") or entry(b"V")
        return UNTICKED if state in ("", "Off") else TICKED
    if kind in _TYPED:
        return _string(partial(pdfium.FPDFAnnot_GetFormFieldValue, form, annotation))
    return entry(b"V") if kind < 0 else ""


def _string(fetch: Callable[[Any, int], int]) -> str:
    size = fetch(None, 0)
    buffer = ctypes.create_string_buffer(size)
    fetch(ctypes.cast(buffer, ctypes.POINTER(ctypes.c_ushort)), size)
    return buffer.raw.decode("utf-16-le", "ignore").rstrip("\x00")

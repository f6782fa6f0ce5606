"""PDF. Scanned pages go through OCR."""

import threading
from collections.abc import Iterator
from contextlib import closing
from typing import Any, BinaryIO

import pypdfium2

from whoknows.readers import limits, ocr
from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.pages import Page, compose_pages
from whoknows.readers.pdf_text import printed_lines

# PDFium is not thread-safe, even between documents.
_PDFIUM = threading.Lock()
_ENCRYPTED = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
# A scanning app may stamp a few words of real text on each page.
_LONGEST_STAMP = 100
# Text that was turned into outlines takes a path for each letter or word.
_FEWEST_OUTLINES = 50


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    with _PDFIUM, closing(_open(stream)) as document:
        pages, size = [], 0
        for number in range(len(document)):
            with closing(document[number]) as page:
                pages.append(_read_page(page, number + 1, options))
            size += sum(len(line.text) for line in pages[-1].lines)
            limits.check_document_size(size, options, "its text")
        title = document.get_metadata_value("Title")
    yield compose_pages(pages, title)


def _open(stream: BinaryIO) -> Any:
    try:
        document = pypdfium2.PdfDocument(stream.read())
    except pypdfium2.PdfiumError as error:
        if error.err_code in _ENCRYPTED:
            raise limits.encrypted() from error
        raise
    return document


def _read_page(page: Any, number: int, options: ReadOptions) -> Page:
    _, bottom, _, top = page.get_bbox()
    with closing(page.get_textpage()) as text_page:
        lines = printed_lines(page, text_page, top)
    letters = sum(len(line.text) for line in lines)
    if letters > _LONGEST_STAMP or not _is_scan(page, letters, options):
        return Page(lines, top - bottom)
    ocr.require_ocr(f"page {number} is a scan")
    scale = ocr.LONGEST_SIDE / max(page.get_size())
    with closing(page.render(scale=scale)) as bitmap:
        recognised = ocr.recognise(bitmap.to_pil(), page.get_height())
    return recognised if sum(len(line.text) for line in recognised.lines) > letters else Page(lines, top - bottom)


def _is_scan(page: Any, letters: int, options: ReadOptions) -> bool:
    width, height = page.get_size()
    pictured, outlines = 0.0, 0
    for item in page.get_objects():
        outlines += item.type == pypdfium2.raw.FPDF_PAGEOBJ_PATH
        if item.type == pypdfium2.raw.FPDF_PAGEOBJ_IMAGE:
            columns, rows = item.get_px_size()
            ocr.check_pixels(columns, rows, options)
            left, bottom, right, top = item.get_bounds()
            pictured += (right - left) * (top - bottom)
    if letters:
        return bool(pictured > 0.5 * width * height)
    return pictured > 0 or outlines >= _FEWEST_OUTLINES

"""PDF. Scanned pages go through OCR."""

import threading
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from statistics import median
from typing import Any, BinaryIO

import pypdfium2

from whoknows.readers import limits
from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.formats.pdf.annotations import annotation_spans
from whoknows.readers.formats.pdf.artwork import Artwork, artwork_of, visible
from whoknows.readers.formats.pdf.glyphs import Cluster, clusters_of, main_turns, turned
from whoknows.readers.formats.pdf.words import spans_of
from whoknows.readers.layout import ocr
from whoknows.readers.layout.pages import page_lines
from whoknows.readers.layout.spans import Page, letters_in
from whoknows.readers.text.lines import compose
from whoknows.readers.text.metadata import saved_on
from whoknows.readers.text.visibility import HIDDEN_TEXT

# PDFium is not thread-safe, even between documents.
PDFIUM = threading.Lock()
_ENCRYPTED = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
# A scanning app may stamp a few words of real text on each page.
_LONGEST_STAMP = 100
# Text that was turned into outlines takes a path for each letter or word.
_FEWEST_OUTLINES = 50
_USUAL_SIZE = 10


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    reader = _PageReader(options)
    with PDFIUM, closing(_open(stream)) as document:
        pages, size = [], 0
        for number in range(len(document)):
            with closing(document[number]) as page:
                pages.append(reader.read(page, number + 1))
            size += letters_in(pages[-1].spans)
            limits.check_document_size(size, options, "its text")
        title, *dates = map(document.get_metadata_value, ("Title", "ModDate", "CreationDate"))
    if reader.unread_scans and (not size or len(reader.unread_scans) == len(pages)):
        ocr.require_ocr("it is a scan")
    content = compose(page_lines(pages), title=title, pages=len(pages))
    yield replace(content, saved=saved_on(*dates), notes=tuple(reader.notes()))


def _open(stream: BinaryIO) -> Any:
    try:
        document = pypdfium2.PdfDocument(stream.read())
    except pypdfium2.PdfiumError as error:
        if error.err_code in _ENCRYPTED:
            raise limits.encrypted() from error
        raise
    if document.get_formtype() == pypdfium2.raw.FORMTYPE_ACRO_FORM:
        document.init_forms()
    return document


class _PageReader:
    """Reads pages, and keeps track of what it left out."""

    def __init__(self, options: ReadOptions) -> None:
        self.unread_scans: list[int] = []
        self._has_hidden_text = False
        self._options = options

    def read(self, page: Any, number: int) -> Page:
        with closing(page.get_textpage()) as text_page:
            drawn = list(clusters_of(text_page.raw))
        artwork = artwork_of(page)
        clusters = visible(drawn, page, artwork)
        self._has_hidden_text |= len(clusters) < len(drawn) and _words_in(clusters) < _words_in(drawn)
        printed = _printed(clusters, page, artwork)
        letters = letters_in(printed.spans)
        if not _is_scan(artwork, letters):
            return printed
        if not ocr.ocr_installed():
            self.unread_scans.append(number)
            return printed
        ocr.check_pixels(*artwork.pixels, self._options)
        with closing(page.render(scale=ocr.LONGEST_SIDE / max(page.get_size()))) as bitmap:
            recognised = ocr.recognise(bitmap.to_pil(), page.get_height())
        return recognised if letters_in(recognised.spans) > letters else printed

    def notes(self) -> Iterator[str]:
        if self._has_hidden_text:
            yield HIDDEN_TEXT
        if len(self.unread_scans) == 1:
            yield ocr.needs_ocr(f"page {self.unread_scans[0]} was left out: it is a scan")
        elif self.unread_scans:
            yield ocr.needs_ocr(f"pages {', '.join(map(str, self.unread_scans))} were left out: each is a scan")


def _printed(clusters: list[Cluster], page: Any, artwork: Artwork) -> Page:
    """Text that runs another way than the rest, such as a label up the margin, is put below it."""
    main = main_turns(clusters)
    left, top, right, bottom = turned(page.get_bbox(), main)
    spans = []
    for turns in sorted({cluster.type.turns for cluster in clusters}):
        dots = [turned(dot, turns) for dot in artwork.dots]
        found = spans_of((c for c in clusters if c.type.turns == turns), dots, turned(page.get_bbox(), turns))
        spans += [span if turns == main else replace(span, middle=span.middle + bottom - top) for span in found]
    size = median(span.size for span in spans) if spans else _USUAL_SIZE
    spans += annotation_spans(page, main, size)
    return Page(spans, right - left, bottom - top)


def _words_in(clusters: list[Cluster]) -> int:
    return sum(any(map(str.isalpha, cluster.text)) for cluster in clusters)


def _is_scan(artwork: Artwork, letters: int) -> bool:
    if letters:
        return letters <= _LONGEST_STAMP and artwork.pictured > 0.5
    return artwork.pictured > 0 or artwork.paths >= _FEWEST_OUTLINES

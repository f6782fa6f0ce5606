"""Plain text, which is never taken for markup."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.layout.order import PagePlace, regions
from whoknows.readers.layout.pages import page_lines
from whoknows.readers.layout.spans import Page, Span
from whoknows.readers.text.cleaning import clean, with_plain_bullet
from whoknows.readers.text.decoding import decode
from whoknows.readers.text.lines import Line, compose
from whoknows.readers.text.tables import tabbed
from whoknows.readers.text.wrapping import unwrap

# Typists put extra spaces after a sentence, too.
_WIDE_GAP = re.compile(r"(?<=[^\s.!?]) {3,}+(?=\S)|(?<=[.!?]) {5,}+(?=\S)")
_WORDS = re.compile(r"(?:[^\w\s] {1,6}+)?\S++(?: {1,2}+\S++)*+")
_FEWEST_GAPS = 3
_LONGEST_PAGE = 400
_WIDEST_PAGE = 400
# A character's cell, for type of size 1.
_WIDTH, _HEIGHT = 0.5, 1.2


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    text = decode(stream)
    pages = _typed_pages(text)
    if any(len(list(regions(page.spans, PagePlace.ONLY))) > 1 for page in pages):
        yield compose(Line(line.text) for line in page_lines(pages))
    else:
        yield compose(map(Line, unwrap([tabbed(_WIDE_GAP.sub("\t", line)) for line in text.splitlines()])))


def _typed_pages(text: str) -> list[Page]:
    """Text that is lined up with spaces may be in columns. Other text has no pages."""
    pages = [page.splitlines() for page in text.split("\f") if page.strip()]
    is_printed = all(len(page) <= _LONGEST_PAGE and max(map(len, page)) <= _WIDEST_PAGE for page in pages)
    if not is_printed or sum(bool(_WIDE_GAP.search(line)) for page in pages for line in page) < _FEWEST_GAPS:
        return []
    # The top and bottom lines are not known to be margins.
    return [Page(list(_spans(page, len(page))), _WIDEST_PAGE * _WIDTH, 3 * len(page) * _HEIGHT) for page in pages]


def _spans(lines: list[str], top: int) -> Iterator[Span]:
    for number, line in enumerate(lines, start=top):
        for words in _WORDS.finditer(line.expandtabs()):
            text = clean(with_plain_bullet(words[0]))
            if any(map(str.isalnum, text)):
                yield Span(text, words.start() * _WIDTH, words.end() * _WIDTH, number * _HEIGHT, 1)

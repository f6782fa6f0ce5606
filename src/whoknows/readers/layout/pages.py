"""Makes one run of lines from a document's pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from whoknows.readers.layout.order import PagePlace, regions
from whoknows.readers.layout.paragraphs import lines_of
from whoknows.readers.layout.spans import Page, Span
from whoknows.readers.text.lines import PAGE_NUMBER, Line

_MARGIN = 0.08
_SMALL_NUMBER = re.compile(r"\b\d{1,3}\b")
_PAGE_OF = re.compile(r"page \d{1,3} of \d{1,3}", re.IGNORECASE)


def page_lines(pages: Sequence[Page]) -> Iterator[Line]:
    """In reading order, without running heads and with wrapped lines joined."""
    sizes: Counter[float] = Counter()
    for span in (span for page in pages for span in page.spans):
        sizes[span.size] += len(span.text)
    body_size = max(sizes, key=sizes.__getitem__, default=0)
    for number, spans in enumerate(_without_running_heads(pages)):
        position = PagePlace.LATER if number else PagePlace.FIRST if len(pages) > 1 else PagePlace.ONLY
        for rows in regions(spans, position):
            yield from lines_of(rows, body_size, number)


def _without_running_heads(pages: Sequence[Page]) -> Iterator[list[Span]]:
    """A running head may be the only place that gives the name, so the first page keeps its own."""
    repeats = Counter(key for page in pages for key in {_margin_key(span, page) for span in page.spans})
    for number, page in enumerate(pages):
        body = []
        for span in page.spans:
            key = _margin_key(span, page)
            is_running = key and repeats[key] >= max(2, len(pages) / 2)
            is_letterhead = number == 0 and (span.middle < page.height / 2 or "@" in span.text)
            is_page_number = (PAGE_NUMBER if key else _PAGE_OF).fullmatch(span.text)
            if not is_page_number and (is_letterhead or not is_running):
                body.append(span)
        yield body


def _margin_key(span: Span, page: Page) -> tuple[str, int] | None:
    """What a span in the top or bottom margin has in common with its copies on other pages."""
    if span.is_item or _MARGIN * page.height < span.middle < (1 - _MARGIN) * page.height:
        return None
    return _SMALL_NUMBER.sub("#", span.text), round(span.middle / page.height * 100)

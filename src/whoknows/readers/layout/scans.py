"""Makes a page of the boxes that OCR found."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import dist
from statistics import median

from whoknows.readers.layout.spans import Page, Span, rows_of
from whoknows.readers.text.cleaning import clean, with_plain_bullet
from whoknows.readers.text.lines import Phrase

Corners = Sequence[Sequence[float]]

# Boxes around type of one size differ by this much, with the letters in them.
_SIZE_NOISE = 1.35


def scanned_page(boxes: Iterable[tuple[str, Corners]], width: float, height: float) -> Page:
    """Corners run clockwise from the top left."""
    found = [_measured(text, corners) for text, corners in boxes if text.strip()]
    body = median(box.size for box in found) if found else 0
    found = [replace(box, size=body if box.size < _SIZE_NOISE * body else round(box.size)) for box in found]
    spans: list[Span] = []
    for row in rows_of(found):
        spans.append(row[0])
        for box in row[1:]:
            if box.left - spans[-1].right < body / 2 and box.size == spans[-1].size:
                spans[-1] = replace(spans[-1], text=f"{spans[-1].text} {box.text}", right=box.right)
            else:
                spans.append(box)
    cleaned = ((clean(with_plain_bullet(span.text)), span) for span in spans)
    return Page(
        [
            replace(span, text=text, phrases=(Phrase(text, span.size, left=span.left / width),))
            for text, span in cleaned
            if text.strip("- ")
        ],
        width,
        height,
    )


def _measured(text: str, corners: Corners) -> Span:
    across, down = [corner[0] for corner in corners], [corner[1] for corner in corners]
    return Span(text, min(across), max(across), sum(down) / len(down), dist(corners[0], corners[3]))

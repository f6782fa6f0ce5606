"""Scans and photographs of documents."""

import warnings
from collections.abc import Iterator
from typing import BinaryIO

from whoknows.errors import UnreadableError
from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.layout import ocr
from whoknows.readers.layout.pages import page_lines
from whoknows.readers.layout.spans import Page
from whoknows.readers.text.lines import compose

_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "WEBP")

# Pillow warns of large images and odd metadata. The limit here is the user's own setting.
warnings.filterwarnings("ignore", module=r"PIL\.")


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    ocr.require_ocr("it is an image")
    pages = list(_pages(stream, options))
    yield compose(page_lines(pages), pages=len(pages))


def _pages(stream: BinaryIO, options: ReadOptions) -> Iterator[Page]:
    from PIL import Image, ImageOps, ImageSequence

    try:
        image = Image.open(stream, formats=_FORMATS)
    except Image.DecompressionBombError as error:
        raise UnreadableError("it has far more pixels than a page needs; save it at 300 dpi or less") from error
    # Only TIFF has pages. In other formats, later frames are animation or previews.
    for frame in ImageSequence.Iterator(image) if image.format == "TIFF" else [image]:
        ocr.check_pixels(frame.width, frame.height, options)
        upright = ImageOps.exif_transpose(frame).convert("RGBA")
        upright.thumbnail((ocr.LONGEST_SIDE, ocr.LONGEST_SIDE))
        # Transparent pixels would turn black, and the engine enlarges a thin strip enormously.
        side = max(upright.size) // 4
        paper = Image.new("RGB", (max(upright.width, side), max(upright.height, side)), "white")
        paper.paste(upright, mask=upright)
        yield ocr.recognise(paper, paper.height)

"""Reads the text in a picture, with the optional `ocr` extra. Its models come with the package."""

import threading
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from whoknows.errors import UnreadableError
from whoknows.readers import limits
from whoknows.readers.content import ReadOptions

if TYPE_CHECKING:
    from PIL.Image import Image

    from whoknows.readers.layout.spans import Page

# In pixels. The engine shrinks anything larger.
LONGEST_SIDE = 2000
_BYTES_PER_PIXEL = 4
_ENGINE = threading.Lock()


def ocr_installed() -> bool:
    """Whether scans and images can be read."""
    return find_spec("rapidocr") is not None


def needs_ocr(because: str) -> str:
    return f'{because}, which needs OCR; run pip install ".[ocr]" in the whoknows folder'


def require_ocr(because: str) -> None:
    if not ocr_installed():
        raise UnreadableError(needs_ocr(because))


def check_pixels(width: int, height: int, options: ReadOptions) -> None:
    limits.check_unpacked_size(width * height * _BYTES_PER_PIXEL, options)


def recognise(picture: "Image", height: float) -> "Page":
    """The picture's lines, measured on a page of the given height."""
    from whoknows.readers.layout.scans import scanned_page

    with _ENGINE:
        found = _engine()(picture.convert("RGB"))
    boxes = [] if found.txts is None else (found.boxes * (height / picture.height)).tolist()
    return scanned_page(zip(found.txts or (), boxes, strict=True), height * picture.width / picture.height, height)


@cache
def _engine() -> Any:
    try:
        from rapidocr import RapidOCR
    except ImportError as error:
        fault = str(error).partition("\n")[0]
        raise UnreadableError(
            f'OCR does not load ({fault}); run pip install ".[ocr]" in the whoknows folder'
        ) from error
    return RapidOCR(params={"Global.log_level": "critical"})

"""Reads the text in a picture, with the optional `ocr` extra."""

from importlib.util import find_spec


def ocr_installed() -> bool:
    """Whether scans and images can be read."""
    return find_spec("rapidocr") is not None

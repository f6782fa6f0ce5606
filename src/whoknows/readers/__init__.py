"""Turns a file into documents: plain text with its headings, pages and declared names."""

from whoknows.errors import UnreadableError
from whoknows.readers.content import Block, Content, Field, Heading, ReadOptions
from whoknows.readers.layout.ocr import ocr_installed
from whoknows.readers.registry import SUFFIXES, holds_records, read

__all__ = [
    "SUFFIXES",
    "Block",
    "Content",
    "Field",
    "Heading",
    "ReadOptions",
    "UnreadableError",
    "holds_records",
    "ocr_installed",
    "read",
]

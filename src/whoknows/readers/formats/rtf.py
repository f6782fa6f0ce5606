"""Rich Text Format, as text without its formatting."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from striprtf.striprtf import rtf_to_text

from whoknows.errors import UnreadableError
from whoknows.readers import limits
from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.text.cleaning import with_plain_bullet
from whoknows.readers.text.decoding import decode
from whoknows.readers.text.lines import Line, compose
from whoknows.readers.text.tables import tabbed

_BRACE_OR_ESCAPE = re.compile(r"\\.|[{}]", re.DOTALL)
# The converter leaves out page headers, where a name often stands, and ends cells with a bar.
_PAGE_HEADER = re.compile(r"\{\\header[lrf]?(?![a-z])")
_AFTER_ROW = re.compile(r"(?<=\\row)(?![a-z])")
_PARAGRAPH_END = re.compile(r"\\par(?![a-z])")
_CELL_END = re.compile(r"(?<!\\)\\(?:nest)?cell(?![a-z])")


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    source = decode(stream).lstrip()
    if not source.startswith("{\\rtf"):
        raise UnreadableError("it is not really RTF; give it the suffix of its real format")
    _check_groups(source, options)
    source = "".join(map(_with_cell_breaks, _AFTER_ROW.split(_PAGE_HEADER.sub("{", source))))
    text = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    # RTF writes a character beyond U+FFFF as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    yield compose(Line(tabbed(with_plain_bullet(line))) for line in text.splitlines())


def _with_cell_breaks(source: str) -> str:
    """For source that ends with a table row. Cells of several paragraphs are columns, and each ends its line."""
    is_layout = _PARAGRAPH_END.search(source.partition("\\intbl")[2]) is not None
    return _CELL_END.sub(r"\\par" if is_layout else r"\\tab", source)


def _check_groups(source: str, options: ReadOptions) -> None:
    depth = 0
    for token in _BRACE_OR_ESCAPE.finditer(source):
        depth += (token[0] == "{") - (token[0] == "}")
        limits.check_depth(depth, options)
    if depth > 0 and not source.rstrip("\x00 \n").endswith("}"):
        raise UnreadableError("it is truncated; save it again")

"""Turns a file's bytes into text, whole or as a stream."""

import io
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, TextIO

import chardet

from whoknows.errors import UnreadableError
from whoknows.readers import limits
from whoknows.readers.content import ReadOptions

FENCE = "```"
_CHUNK = 1 << 16
# With every encoding to choose from, two accented letters are often taken for a printer's or a mainframe's.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *(f"cp{page}" for page in (*range(1250, 1258), 874, 932, 949)),
    *("iso8859-2", "mac-roman", "koi8-r", "gb18030", "big5hkscs"),
)


def decode(stream: BinaryIO) -> str:
    """All of a file's text."""
    with _decoded(stream) as text:
        return text.read().lstrip("\ufeff").replace("\x00", "")


def without_fence(text: str) -> str:
    """Data copied from a chat or a wiki often keeps its Markdown code fence. Line numbers stay as they were."""
    bare = text.strip()
    if bare.startswith(FENCE) and bare.endswith(FENCE):
        return "\n" + bare.partition("\n")[2].removesuffix(FENCE)
    return text


def decoded_lines(stream: BinaryIO, options: ReadOptions) -> Iterator[str]:
    """A file's lines, each with its line end, in bounded memory."""
    with _decoded(stream) as text:
        while line := text.readline(options.max_document_bytes + 1):
            limits.check_document_size(len(line), options, "one of its lines")
            yield line.lstrip("\ufeff")


def decoded_chunks(stream: BinaryIO) -> Generator[str, None, None]:
    """A file's text in small pieces."""
    with _decoded(stream) as text:
        while chunk := text.read(_CHUNK):
            yield chunk


@contextmanager
def _decoded(stream: BinaryIO) -> Iterator[TextIO]:
    encoding = chardet.detect(_sample(stream), include_encodings=_ENCODINGS, no_match_encoding="utf-8")["encoding"]
    if encoding is None:
        raise UnreadableError("it holds binary data, not text; give it the suffix of its real format")
    stream.seek(0)
    text = io.TextIOWrapper(stream, encoding, "replace")
    try:
        yield text
    finally:
        # A wrapper closes its stream, which belongs to the caller. The caller may have closed it already.
        with suppress(ValueError):
            text.detach()


def _sample(stream: BinaryIO) -> bytes:
    """The first accent may be on the last row, so plain ASCII is passed over."""
    stream.seek(0)
    head = chunk = stream.read(_CHUNK)
    while chunk and chunk.isascii() and b"\x00" not in chunk:
        chunk = stream.read(_CHUNK)
    return chunk + stream.read(_CHUNK) if chunk else head

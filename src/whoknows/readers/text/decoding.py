"""Finds the encoding of a text file, and decodes it whole or as a stream."""

import codecs
import io
import re
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, TextIO

from whoknows.errors import UnreadableError
from whoknows.readers import limits
from whoknows.readers.content import ReadOptions
from whoknows.readers.text.code_pages import guess_code_page

FENCE = "```"
_CHUNK = 1 << 16
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY_SIGNATURES = (b"%PDF-", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_STRAY_BYTES = "whoknows.stray-bytes"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """A few bad bytes in UTF-8 were nearly always pasted from a Windows program."""
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_STRAY_BYTES, _as_windows_1252)


def decode(stream: BinaryIO, declared: str | None = None) -> str:
    """All of a file's text. A `declared` encoding is believed only if the bytes are not Unicode."""
    with _decoded(stream, declared) as text:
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
def _decoded(stream: BinaryIO, declared: str | None = None) -> Iterator[TextIO]:
    encoding = _encoding(stream, declared)
    stream.seek(0)
    text = io.TextIOWrapper(stream, encoding, _STRAY_BYTES if encoding.startswith("utf-8") else "replace")
    try:
        yield text
    finally:
        # A wrapper closes its stream, which belongs to the caller. The caller may have closed it already.
        with suppress(ValueError):
            text.detach()


def _encoding(stream: BinaryIO, declared: str | None) -> str:
    stream.seek(0)
    head = stream.read(_CHUNK)
    unicode = next((name for mark, name in _MARKS if head.startswith(mark)), None) or _unmarked_utf16(head)
    start = head.decode(unicode or "latin-1", "replace").rstrip("\x00")
    if head.startswith(_BINARY_SIGNATURES) or not start or len(_CONTROL.findall(start)) > 2 + len(start) // 50:
        if head in dict(_MARKS):
            raise UnreadableError("the file is empty")
        raise UnreadableError("it holds binary data, not text; give it the suffix of its real format")
    if unicode:
        return unicode
    sample = _first_chunk_not_utf8(stream)
    if sample is None or _is_mostly_utf8(sample):
        return "utf-8"
    return _legacy_codec(declared) or guess_code_page(sample)


def _unmarked_utf16(head: bytes) -> str | None:
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 8 and min(even, odd) * 10 < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _first_chunk_not_utf8(stream: BinaryIO) -> bytes | None:
    """The first accent may be on the last row, so the whole file is checked."""
    stream.seek(0)
    decoder = codecs.getincrementaldecoder("utf-8")()
    while chunk := stream.read(_CHUNK):
        try:
            decoder.decode(chunk)
        except UnicodeDecodeError:
            return chunk + stream.read(_CHUNK)
    return None


def _is_mostly_utf8(sample: bytes) -> bool:
    text = sample.decode("utf-8", "replace")
    bad = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - bad >= bad


def _legacy_codec(declared: str | None) -> str | None:
    try:
        name = codecs.lookup(declared or "").name
    except LookupError:
        return None
    if name == "iso8859-1":
        return "cp1252"  # As in browsers: that is what such pages really use.
    return None if name.startswith(("utf", "ascii")) else name

"""Picks a file's reader, and turns every failure into a one-line reason."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import PurePath
from typing import BinaryIO

from whoknows.errors import UnreadableError
from whoknows.readers import limits
from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.detection import true_suffix


@dataclass(frozen=True, slots=True)
class _Format:
    """`module` has a function `read(stream, options)`. It is imported on first use, with the parser that it needs."""

    module: str
    holds_records: bool = False
    is_text: bool = False


_FORMATS = {
    suffix: file_format
    for suffixes, file_format in {
        ".txt .text": _Format("plain", is_text=True),
        ".md .markdown": _Format("markdown", is_text=True),
        ".html .htm .xhtml": _Format("html", is_text=True),
        ".pdf": _Format("pdf"),
        ".docx .dotx .docm": _Format("docx"),
        ".doc .dot": _Format("doc"),
        ".odt .ott": _Format("odt"),
        ".rtf": _Format("rtf"),
        ".png .jpg .jpeg .tif .tiff .bmp .webp": _Format("image"),
        ".eml .mht .mhtml": _Format("eml", is_text=True),
        ".msg": _Format("msg"),
        ".zip": _Format("zip", holds_records=True),
        ".csv .tsv": _Format("csv", holds_records=True, is_text=True),
        ".xlsx .xlsm .xls": _Format("excel", holds_records=True),
        ".json": _Format("json", holds_records=True, is_text=True),
        ".jsonl .ndjson": _Format("json_lines", holds_records=True, is_text=True),
        ".yaml .yml": _Format("yaml", holds_records=True, is_text=True),
        ".vcf .vcard": _Format("vcard", holds_records=True, is_text=True),
    }.items()
    for suffix in suffixes.split()
}
# Word and Excel open plain text under these names without a word, so many programs export it so.
_TEXT_UNDER = {"": ".txt", ".doc": ".txt", ".rtf": ".txt", ".xls": ".csv"}
_REMEDIES = {
    ".pages": "export it as .docx",
    ".ods": "save it as .xlsx",
    ".numbers": "export it as .xlsx",
    ".7z": "unpack it into the folder",
    ".rar": "unpack it into the folder",
    ".gz": "unpack it into the folder",
}
_PACKAGES = (".docx", ".dotx", ".docm", ".odt", ".ott", ".xlsx", ".xlsm")
_SUFFIX = re.compile(r"\.[a-z0-9]{1,8}")

SUFFIXES = frozenset(_FORMATS)


def holds_records(name: str) -> bool:
    """Whether a file of this name is a table, list or archive of people, which is read one at a time."""
    file_format = _FORMATS.get(_suffix(name))
    return file_format is not None and file_format.holds_records


def read(name: str, stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    """The documents in a file: one, or one for each record or member. `stream` must be seekable, and is left open.

    Raises `UnreadableError` and nothing else. In a file of records, that may come after some have been yielded.
    """
    suffix = _suffix(name)
    try:
        size = stream.seek(0, io.SEEK_END)
        if size == 0:
            raise UnreadableError("the file is empty")
        suffix = _suffix_to_read_as(suffix, stream)
        file_format = _FORMATS[suffix]
        check_size = limits.check_records_size if file_format.holds_records else limits.check_document_size
        check_size(size, options)
        stream.seek(0)
        contents = import_module(f"{__package__}.formats.{file_format.module}").read(stream, options)
        yield from _with_text(contents, "it holds no records" if file_format.holds_records else "it holds no text")
    except (UnreadableError, ImportError, GeneratorExit, KeyboardInterrupt, SystemExit):
        raise
    except RecursionError as error:
        raise limits.too_deep(options) from error
    except MemoryError as error:
        raise UnreadableError("there is not enough memory to read it; split it into smaller files") from error
    except BaseException as error:  # On damaged input, parsers raise nearly anything, and those in Rust panic.
        if isinstance(error, OSError) and error.strerror:
            raise UnreadableError(f"it could not be read ({error.strerror}); check the file and its disk") from error
        raise UnreadableError(f"it is damaged, truncated or not really {suffix}; save it again") from error


def _with_text(contents: Iterable[Content], nothing: str) -> Iterator[Content]:
    """A reader may yield notes alone. They go to the file's last document, or into the refusal if there is none."""
    last: Content | None = None
    notes: list[str] = []
    for content in contents:
        if not content.text:
            notes += content.notes
            continue
        if last is not None:
            yield last
        last = content
    if last is None:
        raise UnreadableError("; ".join([nothing, *notes[:3]]))
    yield replace(last, notes=(*last.notes, *notes)) if notes else last


def _suffix(name: str) -> str:
    """What follows the dot in "J. Smith CV" is no suffix."""
    suffix = PurePath(name).suffix.lower()
    return suffix if _SUFFIX.fullmatch(suffix) else ""


def _suffix_to_read_as(named: str, stream: BinaryIO) -> str:
    found = None if named in _REMEDIES else true_suffix(stream)
    claimed, actual = _FORMATS.get(named), _FORMATS.get(found or "")
    if found and actual:
        # Text may begin like any other text, and office files and programs are zip archives too.
        is_doubtful = (actual.is_text and claimed and claimed.is_text) or (found == ".zip" and named in _PACKAGES)
        if not is_doubtful and (claimed or not named or found != ".zip"):
            return found
    elif found is None and named in _TEXT_UNDER and not _begins_like_office(stream):
        return ".html" if _head(stream).lstrip().startswith(b"<") else _TEXT_UNDER[named]
    if claimed is None or (found and not actual):
        suffix = found if found and not actual else named
        raise UnreadableError(
            f"{suffix} files are not supported; {_REMEDIES.get(suffix, 'save it as PDF, text or CSV')}"
        )
    return named


def _begins_like_office(stream: BinaryIO) -> bool:
    return _head(stream).startswith((b"\xd0\xcf\x11\xe0", b"PK\x03\x04"))


def _head(stream: BinaryIO) -> bytes:
    stream.seek(0)
    return stream.read(256).removeprefix(b"\xef\xbb\xbf")

"""Picks a file's reader by its suffix, and turns every failure into a one-line reason."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePath
from typing import BinaryIO

from whoknows.errors import UnreadableError
from whoknows.readers import limits
from whoknows.readers.content import Content, ReadOptions


@dataclass(frozen=True, slots=True)
class _Format:
    """`module` has a function `read(stream, options)`. It is imported on first use, with the parser that it needs."""

    module: str
    holds_records: bool = False


_FORMATS = {
    suffix: file_format
    for suffixes, file_format in {
        ".txt .text": _Format("plain"),
        ".md .markdown": _Format("markdown"),
        ".html .htm .xhtml": _Format("html"),
        ".pdf": _Format("pdf"),
        ".docx .dotx .docm": _Format("docx"),
        ".odt .ott": _Format("odt"),
        ".rtf": _Format("rtf"),
        ".png .jpg .jpeg .tif .tiff .bmp .webp": _Format("image"),
        ".csv .tsv": _Format("csv", holds_records=True),
        ".xlsx .xlsm": _Format("xlsx", holds_records=True),
        ".json": _Format("json", holds_records=True),
        ".jsonl .ndjson": _Format("json_lines", holds_records=True),
        ".yaml .yml": _Format("yaml", holds_records=True),
        ".vcf .vcard": _Format("vcard", holds_records=True),
    }.items()
    for suffix in suffixes.split()
}
_REMEDIES = {
    ".doc": "save it as .docx",
    ".dot": "save it as .docx",
    ".pages": "export it as .docx",
    ".xls": "save it as .xlsx",
    ".ods": "save it as .xlsx",
    ".numbers": "export it as .xlsx",
    ".zip": "unpack it into the folder",
}

SUFFIXES = frozenset(_FORMATS)


def holds_records(name: str) -> bool:
    """Whether a file of this name is a table or list of people, which is read a record at a time."""
    file_format = _FORMATS.get(_suffix(name))
    return file_format is not None and file_format.holds_records


def read(name: str, stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    """The documents in a file: one, or one for each record. `stream` must be seekable, and is left open.

    Raises `UnreadableError` and nothing else. In a file of records, that may come after some have been yielded.
    """
    file_format = _format_of(name)
    reader = import_module(f"{__package__}.formats.{file_format.module}")
    found_text = False
    try:
        _check_size(stream, file_format, options)
        for content in reader.read(stream, options):
            if content.text:
                found_text = True
                yield content
    except UnreadableError:
        raise
    except RecursionError as error:
        raise limits.too_deep(options) from error
    except MemoryError as error:
        raise UnreadableError("there is not enough memory to read it; split it into smaller files") from error
    except Exception as error:  # On damaged input, parsers raise nearly every built-in exception.
        if isinstance(error, OSError) and error.strerror:
            raise UnreadableError(f"it could not be read ({error.strerror}); check the file and its disk") from error
        raise UnreadableError(f"it is damaged, truncated or not really {_suffix(name)}; save it again") from error
    if not found_text:
        raise UnreadableError("it holds no records" if file_format.holds_records else "it holds no text")


def _suffix(name: str) -> str:
    return PurePath(name).suffix.lower()


def _format_of(name: str) -> _Format:
    suffix = _suffix(name)
    if suffix in _FORMATS:
        return _FORMATS[suffix]
    if not suffix:
        raise UnreadableError("its name has no suffix; add one that tells its format, such as .txt")
    raise UnreadableError(f"{suffix} files are not supported; {_REMEDIES.get(suffix, 'save it as PDF, text or CSV')}")


def _check_size(stream: BinaryIO, file_format: _Format, options: ReadOptions) -> None:
    size = stream.seek(0, io.SEEK_END)
    stream.seek(0)
    if size == 0:
        raise UnreadableError("the file is empty")
    if file_format.holds_records:
        limits.check_records_size(size, options)
    else:
        limits.check_document_size(size, options)

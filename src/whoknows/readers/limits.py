"""The limits on input. Each refusal names the setting that lifts it."""

from whoknows.errors import UnreadableError
from whoknows.readers.content import ReadOptions


def check_document_size(size: int, options: ReadOptions, what: str = "it") -> None:
    """For anything that is held in memory whole: a document, or one record."""
    if size > options.max_document_bytes:
        raise _too_large(f"{what} is larger than", options.max_document_bytes, "WHOKNOWS_MAX_DOCUMENT_MB")


def check_records_size(size: int, options: ReadOptions) -> None:
    if size > options.max_records_bytes:
        raise _too_large("it is larger than", options.max_records_bytes, "WHOKNOWS_MAX_RECORDS_MB")


def check_unpacked_size(size: int, options: ReadOptions) -> None:
    """For what a small file may grow into: an archive's members, an image's pixels, YAML's aliases."""
    if size > options.max_unpacked_bytes:
        raise _too_large("it unpacks to more than", options.max_unpacked_bytes, "WHOKNOWS_MAX_UNPACKED_MB")


def check_depth(depth: int, options: ReadOptions) -> None:
    if depth > options.max_depth:
        raise too_deep(options)


def too_deep(options: ReadOptions) -> UnreadableError:
    return UnreadableError(f"it is nested too deeply (the limit is {options.max_depth}); raise WHOKNOWS_MAX_DEPTH")


def encrypted() -> UnreadableError:
    return UnreadableError("it is encrypted; save a copy without a password")


def _too_large(fault: str, limit: int, setting: str) -> UnreadableError:
    return UnreadableError(f"{fault} {limit / 1e6:g} MB; raise {setting} to read it")

"""Reads the files inside an archive or a message, in memory and within the limits."""

import io
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from whoknows.errors import UnreadableError
from whoknows.readers import registry
from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.text.cleaning import clean


def read_member(name: str, data: bytes, dated: date | None, share: float, options: ReadOptions) -> Iterator[Content]:
    """A member's documents, or a note of why it was left out. `share` is its part of all the members' bytes."""
    name, stream = clean(name), io.BytesIO(data)
    # Without shares, a thousand small archives could each unpack to the limit.
    inner = replace(
        options, max_archive_depth=options.max_archive_depth - 1, archive_share=options.archive_share * share
    )
    try:
        if inner.max_archive_depth < 0:
            raise UnreadableError("it lies too deep in archives or messages; unpack them into the folder")
        contents = list(registry.read(name, stream, inner))
    except UnreadableError as error:
        yield left_out(name, str(error))
        return
    for content in contents:
        yield replace(
            content,
            member=f"{name}/{content.member}" if content.member else name,
            saved=content.saved or dated,
            notes=tuple(f"{name}: {note}" for note in content.notes),
        )


def left_out(name: str, reason: str) -> Content:
    return Content("", notes=(f"{clean(name)} was left out: {reason}",))

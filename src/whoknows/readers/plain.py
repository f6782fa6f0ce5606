"""Plain text, which is never taken for markup."""

from collections.abc import Iterator
from typing import BinaryIO

from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.decoding import decode
from whoknows.readers.lines import Line, compose
from whoknows.readers.tables import tabbed
from whoknows.readers.wrapping import unwrap


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    lines = [tabbed(line) for line in decode(stream).splitlines()]
    yield compose(map(Line, unwrap(lines)))

"""Plain text, which is never taken for markup."""

from collections.abc import Iterator
from typing import BinaryIO

from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.text.decoding import decode
from whoknows.readers.text.lines import Line, compose
from whoknows.readers.text.tables import tabbed
from whoknows.readers.text.wrapping import unwrap


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    lines = [tabbed(line) for line in decode(stream).splitlines()]
    yield compose(map(Line, unwrap(lines)))

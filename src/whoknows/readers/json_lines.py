"""JSON Lines: one person to a line."""

from collections.abc import Iterator
from json import JSONDecodeError
from typing import BinaryIO

from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.decoding import decoded_lines
from whoknows.readers.json import DECODER, invalid
from whoknows.readers.trees import check_nesting, records_in


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    return records_in(_values(stream, options), options)


def _values(stream: BinaryIO, options: ReadOptions) -> Iterator[object]:
    for number, line in enumerate(decoded_lines(stream, options), start=1):
        if text := line.strip().rstrip(",\x1a"):
            try:
                value = DECODER.decode(text)
            except JSONDecodeError as error:
                raise invalid(error.msg, number) from error
            check_nesting(value, options)
            yield value

"""JSON Lines: one person to a line."""

from collections.abc import Iterator
from json import JSONDecodeError
from typing import BinaryIO

from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.formats import json
from whoknows.readers.records.trees import check_nesting, records_in
from whoknows.readers.text.decoding import FENCE, decoded_lines


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    if json.is_list_of_objects(stream):
        return json.read(stream, options)
    return records_in(_values(stream, options), options)


def _values(stream: BinaryIO, options: ReadOptions) -> Iterator[object]:
    for number, line in enumerate(decoded_lines(stream, options), start=1):
        text = line.strip().rstrip(",\x00\x1a")
        if text and not text.startswith(("#", "//", FENCE)):
            try:
                value = json.DECODER.decode(text)
            except JSONDecodeError as error:
                raise json.invalid(error.msg, number) from error
            check_nesting(value, options)
            yield value

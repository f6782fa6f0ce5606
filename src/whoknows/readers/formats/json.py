"""JSON. A large file is parsed as a stream, one person at a time."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import closing
from typing import Any, BinaryIO

import ijson

from whoknows.errors import UnreadableError
from whoknows.readers import limits
from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.records.trees import check_nesting, contents_of, members_of, members_under, records_in
from whoknows.readers.text.decoding import decode, decoded_chunks, without_fence

Events = Iterator[tuple[str, Any]]

# Below this size, the standard parser is quicker, more lenient, and says where a fault is.
_STREAMED_FROM = 2_000_000
# What one value costs in memory, beyond its text.
_NODE_BYTES = 16
_LIST_OF_OBJECTS = re.compile(r"\s*+\[\s*+\{")
_BLANKS = re.compile(r"\s*")
# Numbers stay as they were typed. NaN is what pandas writes for an empty cell.
DECODER = json.JSONDecoder(strict=False, parse_int=str, parse_float=str, parse_constant=lambda _: None)


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    size = stream.seek(0, io.SEEK_END)
    # Whether a mapping is one person is known only at its end, so it is read whole if it could be a document.
    if size > options.max_document_bytes or (size >= _STREAMED_FROM and is_list_of_objects(stream)):
        return records_in(_streamed_members(stream, options), options)
    values = list(_values(without_fence(decode(stream))))
    tree = values[0] if len(values) == 1 else values
    check_nesting(tree, options)
    return contents_of(tree, options)


def invalid(fault: str, line: int) -> UnreadableError:
    return UnreadableError(f"it is truncated or not valid JSON at line {line} ({fault}); correct it there")


def is_list_of_objects(stream: BinaryIO) -> bool:
    with closing(decoded_chunks(stream)) as chunks:
        return _LIST_OF_OBJECTS.match(next(chunks, "")) is not None


def _values(text: str) -> Iterator[object]:
    """There are several when JSON Lines is saved as .json."""
    at = 0
    while (blanks := _BLANKS.match(text, at)) and blanks.end() < len(text):
        try:
            value, at = DECODER.raw_decode(text, blanks.end())
        except json.JSONDecodeError as error:
            raise invalid(error.msg, error.lineno) from error
        yield value


def _streamed_members(stream: BinaryIO, options: ReadOptions) -> Iterator[object]:
    events = _events(stream, options)
    for event, _ in events:
        if event == "start_array":
            yield from _items(events, options)
        elif event == "start_map":
            yield from _entries(events, options)


def _events(stream: BinaryIO, options: ReadOptions) -> Events:
    parsed = ijson.sendable_list()
    parser = ijson.basic_parse_coro(parsed)
    unparsed = 0
    try:
        for chunk in decoded_chunks(stream):
            parser.send(chunk.encode())
            unparsed = 0 if parsed else unparsed + len(chunk)
            limits.check_document_size(unparsed, options, "one of its values")
            yield from parsed
            parsed.clear()
        parser.close()
    except ijson.JSONError as error:
        raise UnreadableError("it is truncated or not valid JSON; export it again, or as .jsonl") from error
    yield from parsed


def _items(events: Events, options: ReadOptions) -> Iterator[object]:
    for first in events:
        if first[0] == "end_array":
            return
        yield from members_of([_build(first, events, options)], options)


def _entries(events: Events, options: ReadOptions) -> Iterator[object]:
    for event, key in events:
        if event == "end_map":
            return
        first = next(events)
        if first[0] == "start_array":
            yield from (item for item in _items(events, options) if isinstance(item, dict | list))
        else:
            yield from members_under(key, _build(first, events, options), options)


def _build(first: tuple[str, Any], events: Events, options: ReadOptions) -> object:
    builder = ijson.ObjectBuilder()
    depth = size = 0
    event, value = first
    while True:
        builder.event(event, value)
        depth += event.startswith("start") - event.startswith("end")
        size += _NODE_BYTES + (len(value) if isinstance(value, str) else 0)
        limits.check_depth(depth, options)
        limits.check_document_size(size, options, "one of its records")
        if depth == 0:
            return builder.value
        event, value = next(events)

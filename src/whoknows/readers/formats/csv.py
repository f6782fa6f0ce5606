"""CSV and TSV, whatever the separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import BinaryIO

from whoknows.errors import UnreadableError
from whoknows.readers import limits
from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.records.rows import SAMPLE_ROWS, header_columns, names_people, records_of
from whoknows.readers.text.decoding import decoded_lines

_SEPARATORS = ",;\t|"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*$', re.IGNORECASE)
_SAMPLED_CHARACTERS = 4000
# Fed to the parser after the last line. It comes out as a row of its own unless a quote was left open.
_END = "\uffff"


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    # The csv module has one limit for the whole process, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), min(options.max_document_bytes, 2**31 - 1)))
    lines = decoded_lines(stream, options)
    head = list(islice(lines, SAMPLE_ROWS))
    if head and (hint := _EXCEL_HINT.match(head[0])):
        separator, head[0] = hint[1], "\n"
    else:
        sample = [line[:_SAMPLED_CHARACTERS] for line in head]
        separator = max(_SEPARATORS, key=lambda candidate: _fit(candidate, sample, options))
    return records_of(_rows(chain(head, lines), separator, options), options)


def _fit(separator: str, sample: list[str], options: ReadOptions) -> tuple[int, int]:
    """The right separator uncovers a header of known labels, or else gives many rows of one width."""
    rows = list(csv.reader(sample, delimiter=separator, skipinitialspace=True))
    headers = filter(names_people, (header_columns(row, options) for row in rows))
    known, width = max(
        ((sum(column.field is not None for column in header), len(header)) for header in headers), default=(0, 0)
    )
    if known:
        return known, sum(len(row) == width for row in rows) * min(width, 2)
    return 0, max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _rows(lines: Iterable[str], separator: str, options: ReadOptions) -> Iterator[list[str]]:
    source: list[str] = []

    def remembered() -> Iterator[str]:
        for line in chain(lines, [_END]):
            source.append(line)
            yield line

    parser = csv.reader(remembered(), delimiter=separator, skipinitialspace=True)
    row_start = 1
    try:
        for row in parser:
            if row == [_END]:
                return
            if len(source) > 1 and not _is_well_quoted(source, separator):
                raise UnreadableError(f"a quote in the row at line {row_start} is never closed; close or remove it")
            row_start = parser.line_num + 1
            source.clear()
            yield row
    except csv.Error:
        limits.check_document_size(csv.field_size_limit() + 1, options, f"a cell at line {row_start}")
        raise


def _is_well_quoted(lines: list[str], separator: str) -> bool:
    """An open quote runs to the end of the file, or to a later row's quote, which then has text after it."""
    padding = re.compile(rf'"[ ]+(?={re.escape(separator)}|$)')
    try:
        list(
            csv.reader(
                (padding.sub('"', line) for line in lines), delimiter=separator, skipinitialspace=True, strict=True
            )
        )
    except csv.Error:
        return False
    return True

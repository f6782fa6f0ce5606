"""Finds the header of a table of people, and makes a record of each row below it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest

from whoknows.errors import UnreadableError
from whoknows.language.folding import plain_words
from whoknows.language.wordlists import words
from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.records.columns import NAME_FIELDS, RecordColumn, column_for, looks_like_name
from whoknows.readers.records.record import make_record
from whoknows.readers.text.cleaning import clean

Row = Sequence[str]

SAMPLE_ROWS = 60
_NAME = RecordColumn("name", "Name", "Name")
_NOTE = RecordColumn(None, "Remark", "Remark")
_TOTALS = frozenset({"total", "totals", "grand total", "subtotal", "sum"})
# Their values are capitalised like names.
_THINGS = frozenset({"title", "product", "item", "department", "team", "group", "category", "course", "event", "book"})


class NoNameColumnError(UnreadableError):
    """No column of a table holds people's names."""

    def __init__(self, headings: Iterable[str]) -> None:
        shown = ", ".join(clean(heading)[:30] for heading in islice(filter(None, headings), 6))
        super().__init__(
            f"no column holds names (it has: {shown}); "
            'say which does with WHOKNOWS_COLUMNS, as in {"Your column": "name"}'
        )


def records_of(rows: Iterable[Row], options: ReadOptions) -> Iterator[Content]:
    """One record for each row. Titles above the header, empty rows and totals are passed over."""
    filled = (row for row in rows if any(map(_has_value, row)))
    sample = list(islice(filled, SAMPLE_ROWS))
    if not sample:
        return
    first_row, columns = _find_header(sample, options)
    header = sample[first_row - 1] if first_row else None
    for row in chain(sample[first_row:], filled):
        if row == header:
            continue
        if len(row) > len(columns):
            columns += map(_unlabelled, range(len(columns), len(row)))
        record = make_record(zip(columns, row, strict=False))
        if record.name.lower().rstrip(":") in _TOTALS:
            continue
        if _is_remark(record.name):
            record = make_record([(_NOTE, " | ".join(filter(None, row)))])
        yield record.as_content()


def header_columns(row: Row, options: ReadOptions) -> list[RecordColumn]:
    """The meaning of each cell, were this row the header."""
    return [column_for(cell, options.columns) if cell.strip() else _unlabelled(at) for at, cell in enumerate(row)]


def names_people(columns: Iterable[RecordColumn]) -> bool:
    return any(column.field in NAME_FIELDS for column in columns)


def with_name_column(columns: Sequence[RecordColumn], rows: Sequence[Row]) -> list[RecordColumn]:
    """For a table with no usual name heading: the same columns, with the one that plainly holds names as "Name"."""
    values = list(zip_longest(*rows, fillvalue=""))[: len(columns)]
    speakers = [at for at, column in enumerate(columns) if column.field == "speaker"]
    unknown = [at for at, cells in enumerate(values) if _may_name(columns[at]) and _holds_names(cells)]
    if not speakers and not unknown:
        raise NoNameColumnError(column.source for column in columns)
    named = list(columns)
    named[(speakers or unknown)[0]] = _NAME
    # Beside a speaker, a title is that of their talk.
    return [replace(c, label="Talk") if speakers and c.label.lower() == "title" else c for c in named]


def _has_value(cell: str) -> bool:
    """A rule of dashes or a code fence is as good as empty."""
    return any(map(str.isalnum, cell))


def _find_header(sample: Sequence[Row], options: ReadOptions) -> tuple[int, list[RecordColumn]]:
    """The index of the first row of data, and the columns."""
    widths = [sum(bool(cell.strip()) for cell in row) for row in sample]
    headers = [header_columns(row, options) for row in sample]
    known = [sum(column.field is not None for column in columns) for columns in headers]
    if named := [at for at, columns in enumerate(headers) if names_people(columns)]:
        # A title may be a label too ("Staff member"), and so may a value further down.
        best = max(named, key=lambda at: (known[at], widths[at] > 1, -at))
        if known[best] > 1 or all(width < max(widths[best], 2) for width in widths[:best]):
            return best + 1, headers[best]
    top = next(at for at, width in enumerate(widths) if 2 * width > max(widths))
    columns = with_name_column(headers[top], sample[top + 1 :])
    name_at = columns.index(_NAME)
    if not known[top] and _is_someone(sample[top][name_at]):
        return top, [_NAME if at == name_at else _unlabelled(at) for at in range(len(columns))]
    return top + 1, columns


def _may_name(column: RecordColumn) -> bool:
    return column.field is None and not _THINGS.intersection(plain_words(column.label)[-1:])


def _holds_names(cells: Sequence[str]) -> bool:
    values = [value for value in map(clean, cells) if value]
    return bool(values) and len(set(filter(looks_like_name, values))) >= 0.75 * len(values)


def _is_someone(cell: str) -> bool:
    """Tells a first row of data from a heading that is capitalised like a name, such as "Crew Member"."""
    label_words = {word for label in words("fields", "name", "speaker") for word in plain_words(label)}
    return looks_like_name(clean(cell)) and label_words.isdisjoint(plain_words(cell))


def _is_remark(name: str) -> bool:
    """Comments and footnotes fall in the first column, which is often the name's."""
    return name.startswith(("#", "* ")) or ": " in name


def _unlabelled(index: int) -> RecordColumn:
    return RecordColumn(None, f"Column {index + 1}", "")

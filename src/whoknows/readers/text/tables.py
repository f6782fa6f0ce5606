"""Writes a document's tables, and its lines with tabs, as lines of text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from whoknows.language.labels import field_of, section_of
from whoknows.readers.content import ReadOptions
from whoknows.readers.records.columns import looks_like_name
from whoknows.readers.records.record import make_record
from whoknows.readers.records.rows import header_columns, names_people
from whoknows.readers.text.cleaning import clean
from whoknows.readers.text.grid import GridCell, on_grid
from whoknows.readers.text.lines import Line
from whoknows.readers.text.ticks import answer_in

Cell = list[Line]
Table = Sequence[Sequence[Cell]]

_STAFF_LEVEL = 3
_MARKER = re.compile(r"[^\w\s]|\(?\w{1,2}[.)]")
_SENTENCE_CASE_LABEL = re.compile(r"[^\W\d]{2,20}(?: [a-z]{1,15}){0,2}")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_OPEN_RANGE = re.compile(r"(\d ?[-–—]|\d to) \| ")
_LONGEST_DATES = 40


def tabbed(line: str) -> str:
    """Cleans a line whose parts may be set apart by tabs."""
    if "\t" not in line:
        return clean(line)
    parts = [part for part in map(clean, line.split("\t")) if part]
    if len(parts) > 1 and _MARKER.fullmatch(parts[0]):
        return f"{parts[0]} {_joined(parts[1:])}"
    return _joined(parts)


def table_lines(table: Iterable[Iterable[GridCell]], options: ReadOptions) -> list[Line]:
    """A staff list gives each person a heading; any other table is written row by row."""
    grid = list(on_grid(table))
    hidden = [Line("", hides_text=True)] if any(n.hides_text for row in grid for c in row for n in c.lines) else []
    grid = [row for row in grid if any(_inked(cell) and not cell.is_merged_up for cell in row)]
    rows = [[_inked(cell) for cell in row] for row in grid]
    # One row above the header may be a title that spans the table.
    top = 1 if rows and sum(map(bool, rows[0])) == 1 else 0
    if staff := _staff_list(rows[top:], options):
        return [line for row in rows[:top] for line in _row_lines(row)] + staff + hidden
    rows = [[_inked(cell) for cell in row if not cell.is_merged_up or _holds_for_row(cell, row)] for row in grid]
    return [line for row in rows for line in _row_lines(row)] + hidden


def _inked(cell: GridCell) -> Cell:
    return [line for line in cell.lines if line.text]


def _holds_for_row(cell: GridCell, row: Sequence[GridCell]) -> bool:
    """An employer merged down beside its jobs belongs to each. A sidebar or a heading is read once."""
    lines = _inked(cell)
    is_data = len(row) > 2 and all(len(_inked(other)) <= 1 for other in row)
    return is_data and bool(lines) and not lines[0].level and not _is_label(lines[0].text)


def _staff_list(rows: Table, options: ReadOptions) -> list[Line]:
    if len(rows) < 2 or any(len(cell) > 2 for cell in rows[0]):
        return []
    columns = header_columns([" ".join(line.text for line in cell) for cell in rows[0]], options)
    known = sum(bool(column.field) or column.label == "Title" for column in columns)
    if not names_people(columns) or (known < 2 and not _is_matrix(rows[1:])):
        return []
    records = [
        make_record(zip(columns, ("\n".join(line.text for line in cell) for cell in row), strict=False))
        for row in rows[1:]
    ]
    is_ragged = any(any(row[len(columns) :]) for row in rows)
    if is_ragged or 2 * sum(_may_be_person(record.name) for record in records) < len(records):
        return []
    return [
        line
        for record in records
        for line in (Line(record.name, _STAFF_LEVEL, is_name=bool(record.name)), *record.fields)
    ]


def _is_matrix(rows: Table) -> bool:
    values = [cell[0].text for row in rows for cell in row[1:] if cell]
    return 2 * sum(answer_in(value) is not None or value.isdecimal() for value in values) > len(values)


def _may_be_person(name: str) -> bool:
    return looks_like_name(name) or (not name.isascii() and name.isalpha())


def _row_lines(row: Sequence[Cell]) -> Iterator[Line]:
    cells = [cell for cell in row if cell]
    if len(cells) > 1 and (entry := _entry_with_dates(cells)):
        yield from entry
        return
    if len(cells) == 1 or any(len(cell) > 1 or cell[0].level for cell in cells) or _differ_in_size(cells):
        # The table only lays out the page: its cells are columns or boxes.
        for cell in cells:
            yield from cell
        return
    parts = [cell[0].text for cell in cells]
    if len(parts) == 4 and _is_label(parts[0]) and not _is_label(parts[1]) and not _is_label(parts[3]):
        # A form sets two labels with their values side by side.
        yield from (*_row_lines(cells[:2]), *_row_lines(cells[2:]))
        return
    if (
        len(parts) == 2
        and _SENTENCE_CASE_LABEL.fullmatch(parts[0])
        and not (_YEAR.search(parts[1]) or _is_label(parts[1]))
    ):
        parts[0] += ":"
    yield replace(
        cells[-1][0],
        text=_joined(parts),
        bold=False,
        phrases=tuple(phrase for cell in cells for phrase in cell[0].phrases),
    )


def _entry_with_dates(cells: Sequence[Cell]) -> list[Line]:
    """A narrow cell of dates belongs on the first line of the taller entry beside it. Else there are no lines."""
    entries = [cell for cell in cells if not _is_margin(cell)]
    if len(entries) != 1 or len(entries[0]) == 1 or _is_label(entries[0][0].text):
        return []
    first, *rest = entries[0]
    heads = [line for cell in cells for line in ([first] if cell is entries[0] else cell)]
    text = _OPEN_RANGE.sub(r"\1 ", " | ".join(line.text for line in heads))
    return [replace(first, text=text, phrases=tuple(phrase for line in heads for phrase in line.phrases)), *rest]


def _is_margin(cell: Cell) -> bool:
    is_short = len(cell) <= 3 and all(len(line.text) <= _LONGEST_DATES and line.text[:2] != "- " for line in cell)
    return is_short and not _is_label(cell[0].text) and any(_YEAR.search(line.text) for line in cell)


def _differ_in_size(cells: Sequence[Cell]) -> bool:
    """A name in large type often shares a row with contact details in small type, as a job does with its dates."""
    sizes = [cell[0].size for cell in cells if not _YEAR.search(cell[0].text)]
    return bool(sizes) and max(sizes) > 1.3 * min(sizes)


def _is_label(text: str) -> bool:
    return bool(field_of(text) or section_of(text))


def _joined(parts: Sequence[str]) -> str:
    if len(parts) == 2 and _is_label(parts[0]) and not _is_label(parts[1]):
        return f"{parts[0].rstrip(': ')}: {parts[1].removeprefix(': ')}"
    return " | ".join(parts).replace(": | ", ": ")

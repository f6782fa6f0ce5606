"""Excel workbooks, old and new."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, time
from typing import BinaryIO
from zipfile import ZipFile, is_zipfile

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from whoknows.readers import limits
from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.markup.archive import open_archive
from whoknows.readers.records.rows import NoNameColumnError, records_of
from whoknows.readers.text.lines import Line, compose
from whoknows.readers.text.tables import tabbed

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d{1,7})"[^<>]*(?<!/)>')
_BARE_FORMULA = re.compile(
    rb'<c (?![^<>]*t="str")[^<>]*?\br="(\w+)"[^<>]*><f\b[^<>]*?(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
# What a cell costs in memory, filled or not, since a sheet is held as a rectangle.
_CELL_BYTES = 16


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    if is_zipfile(stream):
        stream.seek(0)
        with open_archive(stream, options) as archive:
            yield Content("", notes=tuple(_checked(archive, options)))
    stream.seek(0)
    try:
        workbook = CalamineWorkbook.from_filelike(stream)
    except PasswordError as error:
        raise limits.encrypted() from error
    refusals: dict[str, NoNameColumnError] = {}
    has_people = False
    for sheet in workbook.sheets_metadata:
        if sheet.visible != SheetVisibleEnum.Visible:
            yield Content("", notes=(f"its hidden sheet {sheet.name!r} was left out",))
        elif sheet.typ == SheetTypeEnum.WorkSheet:
            try:
                for record in records_of(_rows(workbook.get_sheet_by_name(sheet.name)), options):
                    has_people = True
                    yield record
            except NoNameColumnError as refusal:
                refusals[sheet.name] = refusal
    if refusals and not has_people:
        raise next(iter(refusals.values()))
    # A cover sheet or a list of codes is about nobody, but stays searchable.
    yield from (_as_document(workbook.get_sheet_by_name(name), options) for name in refusals)


def _checked(archive: ZipFile, options: ReadOptions) -> Iterator[str]:
    """Refuses a sheet that would not fit in memory, and notes formulas that were saved without their values."""
    bare: list[bytes] = []
    for name in archive.namelist():
        if name.startswith("xl/") and name.endswith(".xml"):
            source = archive.read(name)
            last_column, last_row = b"A", 0
            for cell in _FILLED_CELL.finditer(source):
                last_column = max(last_column, cell[1], key=lambda letters: (len(letters), letters))
                last_row = max(last_row, int(cell[2]))
            columns = sum(26**at * (letter - ord("@")) for at, letter in enumerate(reversed(last_column)))
            limits.check_unpacked_size(columns * last_row * _CELL_BYTES, options)
            bare += _BARE_FORMULA.findall(source)
    if bare:
        cells = ", ".join(cell.decode() for cell in bare[:3]) + (f" and {len(bare) - 3} more" if bare[3:] else "")
        yield f"formulas with no stored value were left out ({cells}); open the workbook in Excel and save it"


def _rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    """A cell that is merged downwards holds for each of its rows."""
    if sheet.start is None:
        return
    merged_down = defaultdict(list)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        merged_down[top].append((left, bottom))
    held: dict[int, tuple[str, int]] = {}
    for number, values in enumerate(sheet.to_python(skip_empty_area=False)):
        row = [_as_text(value) for value in values]
        if any(row):
            for column, (text, bottom) in held.items():
                row[column] = text if number <= bottom else row[column]
        held |= {left: (row[left], bottom) for left, bottom in merged_down.get(number, ()) if left < len(row)}
        yield row


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime) and value.time() == time.min:
        return value.date().isoformat()
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _as_document(sheet: CalamineSheet, options: ReadOptions) -> Content:
    lines, size = [], 0
    for row in filter(any, _rows(sheet)):
        lines.append(Line(tabbed("\t".join(row))))
        size += len(lines[-1].text)
        limits.check_document_size(size, options, "a sheet without names")
    note = f"its sheet {sheet.name!r} has no column of names, and is listed as one unnamed person"
    return replace(compose(lines, title=sheet.name, is_record=True), notes=(note,))

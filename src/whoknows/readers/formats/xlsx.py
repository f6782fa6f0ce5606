"""Excel workbooks, a row at a time."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time
from typing import Any, BinaryIO

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from whoknows.readers import limits
from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.markup.archive import open_archive
from whoknows.readers.records.rows import NoNameColumnError, records_of
from whoknows.readers.text.lines import Line, compose
from whoknows.readers.text.tables import tabbed

# Its warnings are about what would be lost on saving, and nothing is saved here.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    open_archive(stream, options).close()
    with closing(load_workbook(stream, read_only=True, data_only=True, keep_links=False)) as workbook:
        sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        refusals: dict[Any, NoNameColumnError] = {}
        has_people = False
        for sheet in sheets:
            try:
                for record in records_of(_rows(sheet), options):
                    has_people = True
                    yield record
            except NoNameColumnError as refusal:
                refusals[sheet] = refusal
        if refusals and not has_people:
            raise next(iter(refusals.values()))
        # A cover sheet or a list of codes is about nobody, but stays searchable.
        yield from (_as_document(sheet, options) for sheet in refusals)


def _rows(sheet: Any) -> Iterator[list[str]]:
    # Some programs declare a wrong size, and rows beyond it would be lost.
    sheet.reset_dimensions()
    for row in sheet.iter_rows(values_only=True):
        yield [_as_text(value) for value in row]


def _as_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return unescape(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime) and value.time() == time.min:
        return value.date().isoformat()
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _as_document(sheet: Any, options: ReadOptions) -> Content:
    lines, size = [], 0
    for row in filter(any, _rows(sheet)):
        lines.append(Line(tabbed("\t".join(row))))
        size += len(lines[-1].text)
        limits.check_document_size(size, options, "a sheet without names")
    return compose(lines, title=sheet.title, is_record=True)

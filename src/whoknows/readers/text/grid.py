"""Lays a table's cells on a grid, so that each stands under its heading whatever was merged."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from whoknows.readers.text.lines import Line

_WIDEST_SPAN = 64


@dataclass(frozen=True, slots=True)
class GridCell:
    """`columns` and `rows` are how many it spans. `is_merged_up` marks the lower part of a cell that began above."""

    lines: list[Line]
    columns: int = 1
    rows: int = 1
    is_merged_up: bool = False


def on_grid(table: Iterable[Iterable[GridCell]]) -> Iterator[list[GridCell]]:
    """Rows with one cell for each column. Under a tall cell its lines are repeated, and beside a wide one are none."""
    above: list[GridCell] = []
    for cells in table:
        row: list[GridCell] = []
        for cell in cells:
            row += _reaching_down(above, len(row))
            lines = above[len(row)].lines if cell.is_merged_up and len(row) < len(above) else cell.lines
            row.append(
                GridCell([line for line in lines if line.text or line.hides_text], 1, cell.rows, cell.is_merged_up)
            )
            row += [GridCell([], 1, cell.rows)] * (min(cell.columns, _WIDEST_SPAN) - 1)
        above = row + _reaching_down(above, len(row))
        yield above


def _reaching_down(above: list[GridCell], column: int) -> list[GridCell]:
    cells = []
    for cell in above[column:]:
        if cell.rows < 2:
            break
        cells.append(GridCell(cell.lines, 1, cell.rows - 1, is_merged_up=True))
    return cells


def span_of(value: str | None) -> int:
    """How many rows or columns an attribute says that a cell spans."""
    return max(int(value), 1) if value and value.isdecimal() and len(value) < 6 else 1

"""The form that every file format is converted to: tables of rows of cells."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from data.wordfile.limits import ReadLimits
from engine.messages import translatable

HEADING = translatable("a title or heading")
COMMENT = translatable("a comment")


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]
    left_out: str = ""  # why the row is skipped, such as HEADING; empty if it may hold words
    is_list: bool = False  # every cell is an item, whichever column it is in

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Table:
    """Rows that share a layout. A plain list is a table with one column."""

    rows: Sequence[Row]
    headings: tuple[str, ...] = ()  # once known; a format such as JSON gives them separately from its rows
    sheet: str = ""


def collect(rows: Iterable[Row], limits: ReadLimits) -> list[Row]:
    """Trim every cell, drop the empty rows, and count the rest against the file's limits."""
    kept = []
    for row in rows:
        if any(cells := tuple([cell.strip() for cell in row.cells])):
            limits.count_row(cells)
            kept.append(Row(row.line, cells, row.left_out, row.is_list))
    return kept

"""What every format is read into: tables of rows of cells."""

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
    left_out: str = ""  # why it holds no words, if the format shows that
    is_list: bool = False  # the format shows that every cell is an item of a list

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Table:
    """Rows that share a layout. A plain list is a table with one column."""

    rows: Sequence[Row]
    headings: tuple[str, ...] = ()  # if the format gives them apart from the rows
    sheet: str = ""


def collect(rows: Iterable[Row], limits: ReadLimits) -> list[Row]:
    """The rows that have any text, with their cells trimmed."""
    kept = []
    for row in rows:
        if any(cells := tuple([cell.strip() for cell in row.cells])):
            limits.spend_row(cells)
            kept.append(Row(row.line, cells, row.left_out, row.is_list))
    return kept

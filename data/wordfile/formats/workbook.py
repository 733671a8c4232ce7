"""Reads an Excel workbook: a table for each sheet."""

import io
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any

from openpyxl import load_workbook

from data.wordfile.limits import SAMPLE, WIDEST, Allowance
from data.wordfile.tables import Row, Table, collect
from engine.errors import InputError
from engine.messages import tr, translatable

# Empty cells and rows before the last that has formatting are walked through, at these costs.
_MOST_STEPS, _STEPS_PER_ROW = 30_000_000, 10


def read(file: io.BytesIO, allowance: Allowance) -> list[Table]:
    # It warns of each feature that it would drop on saving, and nothing is saved.
    warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
    steps = 0

    def rows(values: Iterable[tuple[Any, ...]], left_out: str) -> Iterator[Row]:
        nonlocal steps
        for number, cells in enumerate(values, 1):
            steps += _STEPS_PER_ROW + len(cells)
            if steps > _MOST_STEPS:
                raise InputError(
                    tr("The workbook has a huge range of empty cells. Copy the words into a new one.")
                )
            if cells and (filled := len(cells) - cells.count(None)):
                yield Row(number, tuple(_texts(cells, filled)), left_out)

    tables = []
    with closing(load_workbook(file, read_only=True, data_only=True, keep_links=False)) as book:
        sheets: list[Any] = book.worksheets
        for sheet in sheets:
            allowance.spend_table()
            sheet.reset_dimensions()  # the stated range is often wrong, in either direction
            left_out = "" if sheet.sheet_state == "visible" else translatable("on a hidden sheet")
            found = collect(rows(sheet.iter_rows(values_only=True), left_out), allowance)
            if found:
                tables.append((sheet.title, found))
    return [
        Table(_padded(_moved_left(found)), sheet=title if len(tables) > 1 else "") for title, found in tables
    ]


def _texts(cells: tuple[Any, ...], filled: int) -> Iterator[str]:
    """The cells as text, up to the last that is filled. Excel turns the words true and false into values."""
    for cell in cells:
        yield "" if cell is None else str(cell).lower() if isinstance(cell, bool) else str(cell)
        filled -= cell is not None
        if not filled:
            return


def _moved_left(rows: list[Row]) -> list[Row]:
    """A table that starts far to the right, brought within reach. Others keep their columns' letters."""
    margin = min(next(at for at, cell in enumerate(row.cells) if cell) for row in rows)
    return [row._replace(cells=row.cells[margin:]) for row in rows] if margin > WIDEST / 2 else rows


def _padded(rows: list[Row]) -> list[Row]:
    """The opening rows at the table's width, as in the sheet's CSV, so that both are laid out alike."""
    width = min(max(len(row.cells) for row in rows), WIDEST)
    return [row._replace(cells=row.cells + ("",) * (width - len(row.cells))) for row in rows[:SAMPLE]] + rows[
        SAMPLE:
    ]

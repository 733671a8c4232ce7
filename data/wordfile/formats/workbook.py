"""Reads an Excel workbook: a table for each sheet."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from openpyxl import load_workbook

from data.wordfile.limits import SAMPLE, WIDEST, ReadLimits
from data.wordfile.tables import Row, Table
from engine.messages import translatable


def read(file: io.BytesIO, limits: ReadLimits) -> list[Table]:
    # It warns of each feature that it would drop on saving, and nothing is saved.
    warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
    sheets = []
    with closing(load_workbook(file, read_only=True, data_only=True, keep_links=False)) as book:
        for sheet in book.worksheets:
            limits.spend_table()
            if texts := _read_sheet(sheet, limits):
                sheets.append((sheet.title, sheet.sheet_state == "visible", texts))
    tables = []
    for title, is_visible, texts in sheets:
        left_out = "" if is_visible else translatable("on a hidden sheet")
        rows = [Row(number, cells, left_out) for number, cells in texts.items()]
        tables.append(Table(_padded(_moved_left(rows)), sheet=title if len(sheets) > 1 else ""))
    return tables


def _read_sheet(sheet: Any, limits: ReadLimits) -> dict[int, tuple[str, ...]]:
    """The cells of each row that has text, by its number.

    These are plain tuples, which the garbage collector leaves alone: its pauses are already long while
    openpyxl is parsing.
    """
    sheet.reset_dimensions()  # the stated range is often wrong, in either direction
    texts = {}
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        limits.spend_range(len(values))
        filled = len(values) - values.count(None)
        if filled and any(cells := tuple([text.strip() for text in _texts(values, filled)])):
            limits.spend_row(cells)
            texts[number] = cells
    return texts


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
    opening = [row._replace(cells=row.cells + ("",) * (width - len(row.cells))) for row in rows[:SAMPLE]]
    return opening + rows[SAMPLE:]

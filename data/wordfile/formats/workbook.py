"""Reads an Excel workbook: a table for each sheet."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from openpyxl import load_workbook

from data.wordfile.limits import MAX_COLUMNS, SAMPLE_ROWS, ReadLimits
from data.wordfile.tables import Row, Table
from engine.messages import translatable


def read(file: io.BytesIO, limits: ReadLimits) -> list[Table]:
    # openpyxl warns about features that it would lose on saving. We never save, so that doesn't matter.
    warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
    sheets = []
    with closing(load_workbook(file, read_only=True, data_only=True, keep_links=False)) as book:
        for sheet in book.worksheets:
            limits.count_table()
            if texts := _read_sheet(sheet, limits):
                sheets.append((sheet.title, sheet.sheet_state == "visible", texts))
    tables = []
    for title, is_visible, texts in sheets:
        left_out = "" if is_visible else translatable("on a hidden sheet")
        rows = [Row(number, cells, left_out) for number, cells in texts.items()]
        tables.append(Table(_padded(_moved_left(rows)), sheet=title if len(sheets) > 1 else ""))
    return tables


def _read_sheet(sheet: Any, limits: ReadLimits) -> dict[int, tuple[str, ...]]:
    """Map the number of each row that has text to its cells."""
    sheet.reset_dimensions()  # the stated range is often wrong, in either direction
    texts = {}
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        limits.count_sheet_row(len(values))
        filled = len(values) - values.count(None)
        if filled and any(cells := tuple([text.strip() for text in _texts(values, filled)])):
            limits.count_row(cells)
            texts[number] = cells
    return texts


def _texts(cells: tuple[Any, ...], filled: int) -> Iterator[str]:
    """The cells as text, up to the last that is filled.

    Excel stores the words true and false as booleans, so those are turned back into words.
    """
    for cell in cells:
        yield "" if cell is None else str(cell).lower() if isinstance(cell, bool) else str(cell)
        filled -= cell is not None
        if not filled:
            return


def _moved_left(rows: list[Row]) -> list[Row]:
    """Drop the empty columns on the left if there are so many that the table might pass MAX_COLUMNS.

    A smaller margin is kept, so that a column can still be chosen by its letter in the sheet.
    """
    margin = min(next(at for at, cell in enumerate(row.cells) if cell) for row in rows)
    return [row._replace(cells=row.cells[margin:]) for row in rows] if margin > MAX_COLUMNS / 2 else rows


def _padded(rows: list[Row]) -> list[Row]:
    """Pad the opening rows with empty cells to the table's width.

    A sheet saved as CSV is padded like that, and both forms should be given the same layout.
    """
    width = min(max(len(row.cells) for row in rows), MAX_COLUMNS)
    opening = [row._replace(cells=row.cells + ("",) * (width - len(row.cells))) for row in rows[:SAMPLE_ROWS]]
    return opening + rows[SAMPLE_ROWS:]

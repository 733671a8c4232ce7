"""Tables as CSV files that a spreadsheet opens safely, and that Discord accepts."""

import asyncio
import csv
import re
from collections.abc import Sequence
from datetime import date
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import discord

Cell = str | int | float | date | None
Table = Sequence[Sequence[Cell]]

MAX_UPLOAD_BYTES = 8 * 2**20
MAX_ROWS_PER_FILE = 1_000_000  # a spreadsheet drops any rows after the first 1,048,576
MAX_EXACT_NUMBER = 10**15  # a spreadsheet rounds numbers from this size up, such as Discord ids

_SIGNS = "-=+@\uff0d\uff1d\uff0b\uff20"  # these begin a formula, and so do their full-width forms
# Matches each position in a text where a spreadsheet would see the start of a formula or a number. That
# includes after a semicolon, at which spreadsheets in much of Europe split cells.
_NOT_TEXT = re.compile(rf"^(?=\s*[{_SIGNS}\d])|(?<=[;\t\r\n])(?=[\s\"]*[{_SIGNS}])")


async def csv_files(
    name: str, headings: Sequence[str], rows: Table, limit: int = MAX_UPLOAD_BYTES
) -> list[discord.File]:
    """A table as `name.csv`, built in a thread. Send each file in a message of its own.

    A table of more than `limit` bytes is zipped, and if that is not enough, split into numbered parts.
    """
    return await asyncio.to_thread(_files, name, headings, rows, limit)


def csv_bytes(headings: Sequence[str], rows: Table) -> bytes:
    """A table as CSV, in UTF-8 with the byte-order mark that Excel needs.

    Any cell that a spreadsheet would run as a formula, or alter as a number, gets a leading apostrophe.
    """
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(headings)
    writer.writerows(map(_escaped_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def _escaped_cell(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return _NOT_TEXT.sub("'", cell)
    return f"'{cell}" if isinstance(cell, int) and abs(cell) >= MAX_EXACT_NUMBER else cell


def _files(name: str, headings: Sequence[str], rows: Table, limit: int) -> list[discord.File]:
    count = max(1, -(-len(rows) // MAX_ROWS_PER_FILE))
    while True:
        size = max(1, -(-len(rows) // count))
        parts = [rows[start : start + size] for start in range(0, len(rows), size)] or [rows]
        packed = [
            _packed(f"{name}-{place}" if len(parts) > 1 else name, csv_bytes(headings, part), limit)
            for place, part in enumerate(parts, 1)
        ]
        largest = max(len(content) for _, content in packed)
        if largest <= limit or size == 1:
            return [discord.File(BytesIO(content), filename) for filename, content in packed]
        count = count * largest // limit + 1


def _packed(name: str, content: bytes, limit: int) -> tuple[str, bytes]:
    """A file's name and bytes, zipped if it would be over the limit."""
    if len(content) <= limit:
        return f"{name}.csv", content
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as zipped:
        zipped.writestr(f"{name}.csv", content)
    return f"{name}.zip", archive.getvalue()

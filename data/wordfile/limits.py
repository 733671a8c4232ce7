"""Limits on a word file, which bound the time and memory that reading it can take."""

from engine.errors import InputError
from engine.lexicon import MAX_WORDS
from engine.messages import number, tr

MAX_LISTED_WORD_LENGTH = 15  # letters in a word of a list; the lexicon's own words are shorter
MAX_MEANING_LENGTH = 200  # in characters; a longer meaning is cut short
MAX_BYTES = 2 * 1024 * 1024
MAX_UNPACKED_BYTES = 16 * 1024 * 1024  # of an xlsx or docx file
MAX_ROWS = MAX_WORDS + 1000  # with room for titles and headings
MAX_CELLS = 600_000
MAX_TABLES = 500
# Reading a sheet visits its empty cells too, up to the last that has any formatting, so they have a limit
# of their own. Visiting a row takes about as long as visiting ten cells.
_MAX_CELLS_WALKED, _CELLS_PER_ROW = 30_000_000, 10
MAX_TITLE_ROWS = 20  # titles and headings are looked for in this many opening rows
SAMPLE_ROWS = 200  # the separator and the layout are decided from this many opening rows
MAX_COLUMNS = 100  # columns beyond these can't be chosen
SCAN_LENGTH = 300  # patterns are tried on only this many characters of a cell, so a huge one can't be slow


def too_many_words() -> InputError:
    return InputError(tr("The file has too many words: the limit is {most}.", most=number(MAX_WORDS)))


def check_size(size: int) -> None:
    """Refuses a file by its size in bytes, so that it need not be fetched."""
    if size > MAX_BYTES:
        raise InputError(tr("The file is too large: the limit is {most} MiB.", most=MAX_BYTES // 1024**2))


class ReadLimits:
    """Counts one file's rows, cells and tables as they are read, and raises InputError past a limit."""

    def __init__(self) -> None:
        self._rows = self._cells = self._characters = self._tables = self._walked = 0

    def count_row(self, cells: tuple[str, ...]) -> None:
        self._rows += 1
        self._cells += len(cells)
        self._characters += sum(map(len, cells))
        if self._rows > MAX_ROWS or len(cells) > MAX_ROWS:
            raise too_many_words()
        if self._cells > MAX_CELLS:
            raise InputError(tr("The file has too many cells: the limit is {most}.", most=number(MAX_CELLS)))
        if self._characters > 2 * MAX_BYTES:
            raise InputError(
                tr(
                    "The file holds too much text: the limit is {most} characters.",
                    most=number(2 * MAX_BYTES),
                )
            )

    def count_sheet_row(self, width: int) -> None:
        """Count a spreadsheet's row of `width` cells, even if all of them are empty."""
        self._walked += _CELLS_PER_ROW + width
        if self._walked > _MAX_CELLS_WALKED:
            raise InputError(
                tr("The workbook has a huge range of empty cells. Copy the words into a new one.")
            )

    def count_table(self) -> None:
        self._tables += 1
        if self._tables > MAX_TABLES:
            raise InputError(
                tr("The file has too many separate tables and lists: the limit is {most}.", most=MAX_TABLES)
            )

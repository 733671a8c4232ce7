"""How big a word list may be."""

from engine.errors import InputError
from engine.lexicon import MAX_WORDS
from engine.messages import number, tr

MAX_LISTED_WORD_LENGTH = 15  # letters in a word of a list; the lexicon's own words are shorter
MAX_BYTES = 2 * 1024 * 1024
MAX_UNPACKED_BYTES = 16 * 1024 * 1024  # of an xlsx or docx file
MAX_ROWS = MAX_WORDS + 1000  # with room for titles and headings
MAX_CELLS = 600_000
MAX_TABLES = 500
# A sheet's empty cells are walked through, up to the last that has formatting. A row costs as much as ten.
_MAX_CELLS_WALKED, _CELLS_PER_ROW = 30_000_000, 10
PREAMBLE = 20  # the most rows that titles and headings can take
SAMPLE = 200  # rows that decide the separator and the layout
WIDEST = 100  # columns that are told apart
# No pattern is tried on more text than this at once, because a match holds the interpreter's lock.
HEAD = 300


def too_many_words() -> InputError:
    return InputError(tr("The file has too many words: the limit is {most}.", most=number(MAX_WORDS)))


def check_size(size: int) -> None:
    """Refuses a file by its size in bytes, so that it need not be fetched."""
    if size > MAX_BYTES:
        raise InputError(tr("The file is too large: the limit is {most} MiB.", most=MAX_BYTES // 1024**2))


class ReadLimits:
    """Counts what one file is cut into, and refuses the file as soon as that is too much."""

    def __init__(self) -> None:
        self._rows = self._cells = self._characters = self._tables = self._walked = 0

    def spend_row(self, cells: tuple[str, ...]) -> None:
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

    def spend_range(self, width: int) -> None:
        """Counts one row of a sheet, empty or not."""
        self._walked += _CELLS_PER_ROW + width
        if self._walked > _MAX_CELLS_WALKED:
            raise InputError(
                tr("The workbook has a huge range of empty cells. Copy the words into a new one.")
            )

    def spend_table(self) -> None:
        self._tables += 1
        if self._tables > MAX_TABLES:
            raise InputError(
                tr("The file has too many separate tables and lists: the limit is {most}.", most=MAX_TABLES)
            )

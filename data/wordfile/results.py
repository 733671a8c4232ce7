"""The results of reading a word file.

Text quoted from the file is shortened, printable and free of blocked words, so it can be shown to users.
"""

from dataclasses import dataclass, field

from engine.errors import InputError
from engine.letters import Alphabet
from engine.messages import tr
from engine.spellings import Entry

ALL_COLUMNS = "all"


@dataclass(frozen=True, slots=True)
class Skipped:
    """Something in the file that was not taken as a word, and why."""

    line: int  # in a spreadsheet, the row; in a Word document, the paragraph or table row
    text: str  # empty if it would show a blocked word
    reason: str
    sheet: str = ""  # if the workbook has several

    def __str__(self) -> str:
        place = tr("line {line}", line=self.line)
        if self.sheet:
            place = f"{self.sheet}, {place}"
        return f"{place}: {self.text} ({self.reason})" if self.text else f"{place}: {self.reason}"


@dataclass(frozen=True, slots=True)
class Column:
    """A column as it is shown to a person who may choose it."""

    key: str  # the `column` argument that chooses it
    label: str  # its heading, or "Column 2"
    sample: tuple[str, ...]  # its first few cells

    def __str__(self) -> str:
        return f"{self.label}: {', '.join(self.sample)}"


@dataclass(frozen=True, slots=True)
class WordFile:
    """The words that were taken from a file, and what was skipped."""

    entries: tuple[Entry, ...]  # in the file's order, and never empty
    language: str
    alphabet: Alphabet
    skipped: tuple[Skipped, ...]  # in the file's order; a whole skipped column is one item
    unknown: tuple[str, ...] = ()  # the spellings that were taken, though the dictionary lacks them
    other_columns: tuple[Column, ...] = ()  # not taken, but they hold words and could be chosen instead
    columns: tuple[Column, ...] = field(default=(), compare=False)  # taken; empty for a plain list

    def tiles_of(self, entry: Entry) -> str:
        return self.alphabet.fold(entry.spelling)

    @property
    def words(self) -> tuple[str, ...]:
        """The tiles of the entries, sorted, and each once."""
        return tuple(sorted(set(map(self.tiles_of, self.entries))))


class AmbiguousColumns(InputError):
    """Several columns could be meant. Read the file again with one's `key`, or with ALL_COLUMNS."""

    def __init__(self, columns: tuple[Column, ...]) -> None:
        super().__init__("\n".join([tr("The words could be in more than one column."), *map(str, columns)]))
        self.columns = columns

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the message too. Otherwise it would be written again, in the language of the unpickler."""
        return type(self), (self.columns,), {"args": self.args}

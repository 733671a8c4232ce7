"""What reading a word list gives. Any text from the file is short, printable and free of blocked words."""

from dataclasses import dataclass, field

from engine.errors import InputError
from engine.messages import tr

ALL_COLUMNS = "all"


@dataclass(frozen=True, slots=True)
class Skipped:
    line: int  # or the row of a sheet, or the paragraph or table row of a document
    text: str  # empty if it would repeat a blocked word
    reason: str
    sheet: str = ""  # if the workbook has several

    def __str__(self) -> str:
        place = tr("line {line}", line=self.line)
        if self.sheet:
            place = f"{self.sheet}, {place}"
        return f"{place}: {self.text} ({self.reason})" if self.text else f"{place}: {self.reason}"


@dataclass(frozen=True, slots=True)
class Column:
    key: str  # the `column` argument that chooses it
    label: str  # its heading, or "Column 2"
    sample: tuple[str, ...]  # its first few cells

    def __str__(self) -> str:
        return f"{self.label}: {', '.join(self.sample)}"


@dataclass(frozen=True, slots=True)
class WordFile:
    words: tuple[str, ...]  # sorted, and never empty
    skipped: tuple[Skipped, ...]  # in the file's order; a column that was left out is here once
    other_columns: tuple[Column, ...] = ()  # left out, though they hold words that could have been meant
    columns: tuple[Column, ...] = field(default=(), compare=False)  # those that were taken, if it has any


class AmbiguousColumns(InputError):
    """Several columns could be meant. Read the file again with one's `key`, or with ALL_COLUMNS."""

    def __init__(self, columns: tuple[Column, ...]) -> None:
        super().__init__("\n".join([tr("The words could be in more than one column."), *map(str, columns)]))
        self.columns = columns

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the message too. Otherwise it would be written again, in the language of the unpickler."""
        return type(self), (self.columns,), {"args": self.args}

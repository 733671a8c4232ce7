"""Finds what a table says about each of its words: the meaning, the article and the spelling."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from data.wordfile import terms
from data.wordfile.cells import has_letters
from data.wordfile.columns import ColumnProfile
from data.wordfile.limits import MAX_MEANING_LENGTH

_JOINERS = "\u200c\u200d"  # invisible, but some scripts and emoji need them
_PRONUNCIATION = re.compile(r"/.*/|\[.*\]", re.DOTALL)
# The apostrophe that keeps a spreadsheet from reading a cell as a formula or a number.
_TEXT_MARK = re.compile(r"(?:^|(?<=;))'(?=[\s\"]*[-=+@\d])")


@dataclass(frozen=True, slots=True)
class Details:
    """The indexes of the columns that belong with one column of words."""

    meaning: int | None = None
    article: int | None = None
    spelling: int | None = None

    @property
    def indexes(self) -> set[int]:
        return {index for index in (self.meaning, self.article, self.spelling) if index is not None}


def find_details(columns: Sequence[ColumnProfile], chosen: Sequence[int]) -> dict[int, Details]:
    """The details of each chosen column. If there are several, each has only those up to the next."""
    others = [column for column in columns if column.index not in chosen]
    details = {}
    for index, following in zip_longest(chosen, chosen[1:]):
        near = [c for c in others if c.index > index and (following is None or c.index < following)]
        if len(chosen) == 1:
            near += reversed([column for column in others if column.index < index])
        headed = [column for column in near if column.heading in terms.of("meaning_headings")]
        details[index] = Details(
            meaning=_first(headed or [column for column in near if _may_be_meanings(column, columns)]),
            article=_first([column for column in near if column.is_articles]),
            spelling=_first([column for column in near if column.heading in terms.of("spelling_headings")]),
        )
    return details


def tidy_meaning(cell: str) -> str:
    """A meaning on one line, with nothing unprintable, and cut short if it is very long."""
    lines = unicodedata.normalize("NFC", cell[: 2 * MAX_MEANING_LENGTH]).splitlines()
    text = _TEXT_MARK.sub("", "; ".join(" ".join(line.split()) for line in lines if line.strip()))
    if not text.isprintable():
        text = "".join(char for char in text if char.isprintable() or char in _JOINERS)
    return text if len(text) <= MAX_MEANING_LENGTH else f"{text[: MAX_MEANING_LENGTH - 1]}…"


def _may_be_meanings(column: ColumnProfile, columns: Sequence[ColumnProfile]) -> bool:
    """Whether a column holds text of its own for each word, and not categories, grammar or sounds."""
    cells = column.cells
    # A column of categories or of occasional labels has far fewer different cells than the words have.
    variety = max((len(set(other.cells)) for other in columns if other.words), default=0)
    is_categories = len(set(cells)) <= variety / 2 and (len(set(cells)) < len(cells) or column is columns[0])
    return not (
        column.heading in terms.detail_headings() | terms.of("spelling_headings")
        or column.is_grammar
        or (column.is_series and column is columns[0])
        or is_categories
        or sum(has_letters(cell) and not _PRONUNCIATION.fullmatch(cell) for cell in cells) <= len(cells) / 2
    )


def _first(columns: Sequence[ColumnProfile]) -> int | None:
    return columns[0].index if columns else None

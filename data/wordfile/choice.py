"""Describes columns so that a person can choose among them, and finds the columns that they chose."""

from collections.abc import Iterable
from string import ascii_lowercase

from data.wordfile.cells import cleaned
from data.wordfile.checker import Checker
from data.wordfile.columns import ColumnProfile
from data.wordfile.layout import Layout
from data.wordfile.results import ALL_COLUMNS, Column
from engine.messages import tr

MAX_COLUMNS_OFFERED = 20
_CELLS_SHOWN = 4


def describe(layout: Layout, column: ColumnProfile, checker: Checker) -> Column:
    """A column's label, its first few cells, and the key that chooses it: its heading or its number."""
    number = str(column.index + 1)
    heading = layout.headings[column.index] if column.heading else ""
    label = checker.excerpt(heading)
    is_unique = sum(other.heading == column.heading for other in layout.columns) == 1
    # Prefer the heading as the key, because the same column may have another number in another table.
    is_key = label == heading and is_unique and label[:1].isalpha() and column.heading != ALL_COLUMNS
    sample = filter(None, map(checker.excerpt, column.cells[:_CELLS_SHOWN]))
    return Column(label if is_key else number, label or tr("Column {number}", number=number), tuple(sample))


def menu_columns(columns: Iterable[Column]) -> tuple[Column, ...]:
    """Drop the columns whose key repeats an earlier one's, and keep as many as a menu can hold."""
    by_key: dict[str, Column] = {}
    for column in columns:
        by_key.setdefault(column.key.lower(), column)
    return tuple(by_key.values())[:MAX_COLUMNS_OFFERED]


def find_columns(layout: Layout, wanted: str) -> list[int]:
    """The indexes of the columns that `wanted` names by heading, number or letter.

    It may name several, with commas between them, or be ALL_COLUMNS. The result is empty if any name
    matches no column.
    """
    if found := _find(layout, wanted):
        return found
    if cleaned(wanted) == ALL_COLUMNS:
        return [column.index for column in layout.columns if column.words]
    parts = [_find(layout, part) for part in wanted.split(",")]
    return sorted({index for part in parts for index in part}) if all(parts) else []


def _find(layout: Layout, wanted: str) -> list[int]:
    """Look up one name: first as a number, then as a heading, then as a position such as "B"."""
    wanted = wanted.strip()
    numbered = [column.index for column in layout.columns if wanted == str(column.index + 1)]
    headed = [
        column.index for column in layout.columns if column.heading and column.heading == cleaned(wanted)
    ]
    position = cleaned(wanted).removeprefix("column ")
    placed = [
        column.index
        for column in layout.columns
        if position and position in (str(column.index + 1), ascii_lowercase[column.index : column.index + 1])
    ]
    return numbered or headed or placed

"""Names a table's columns for a person, and finds those that the person names."""

from string import ascii_lowercase

from data.wordfile.cells import bare
from data.wordfile.columns import Profile
from data.wordfile.layout import Layout
from data.wordfile.results import ALL_COLUMNS, Column
from data.wordfile.spelling import Spelling
from engine.messages import tr

_CELLS_SHOWN = 4


def describe(layout: Layout, column: Profile, spelling: Spelling) -> Column:
    number = str(column.index + 1)
    heading = layout.headings[column.index] if column.heading else ""
    label = spelling.excerpt(heading)
    is_unique = sum(other.heading == column.heading for other in layout.columns) == 1
    # A heading is the better key, since it may stand elsewhere in the file's other tables.
    is_key = label == heading and is_unique and label[:1].isalpha() and column.heading != ALL_COLUMNS
    sample = filter(None, map(spelling.excerpt, column.cells[:_CELLS_SHOWN]))
    return Column(label if is_key else number, label or tr("Column {number}", number=number), tuple(sample))


def find_columns(layout: Layout, wanted: str) -> list[int]:
    """The columns with that heading, number or letter; several may be named, with commas between."""
    if found := _find(layout, wanted):
        return found
    if bare(wanted) == ALL_COLUMNS:
        return [column.index for column in layout.columns if column.words]
    parts = [_find(layout, part) for part in wanted.split(",")]
    return sorted({index for part in parts for index in part}) if all(parts) else []


def _find(layout: Layout, wanted: str) -> list[int]:
    wanted = wanted.strip()
    numbered = [column.index for column in layout.columns if wanted == str(column.index + 1)]
    headed = [column.index for column in layout.columns if column.heading and column.heading == bare(wanted)]
    position = bare(wanted).removeprefix("column ")
    placed = [
        column.index
        for column in layout.columns
        if position and position in (str(column.index + 1), ascii_lowercase[column.index : column.index + 1])
    ]
    return numbered or headed or placed

"""Chooses the columns and the language of a file's tables, and has their words collected."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from data.languages import languages
from data.wordfile import terms
from data.wordfile.cells import is_word, read_entry
from data.wordfile.checker import Checker
from data.wordfile.choice import describe, find_columns, menu_columns
from data.wordfile.collector import Collector
from data.wordfile.details import Details, find_details
from data.wordfile.language import WORDS_SAMPLED, guess_language
from data.wordfile.layout import Layout, candidates, lay_out
from data.wordfile.limits import SAMPLE_ROWS, ReadLimits
from data.wordfile.results import ALL_COLUMNS, AmbiguousColumns, WordFile
from data.wordfile.tables import Table
from engine.errors import InputError
from engine.messages import tr
from engine.spellings import as_written

# A layout, and the details of each column to take from it. With None, every cell is taken.
Part = tuple[Layout, dict[int, Details] | None]


def read_words(tables: Iterable[Table], checker: Checker, wanted: str | None, *, guess: bool) -> WordFile:
    """Take the words from the `wanted` columns, or if that is None, from those that seem to hold them.

    Columns are chosen by the checker's language. With `guess`, their words may turn out to be in another.
    """
    limits, layouts = ReadLimits(), []
    for table in tables:
        for layout in lay_out(table, checker):
            limits.count_table()
            layouts.append(layout)
    parts = [
        (layout, None if chosen is None else find_details(layout.columns, chosen))
        for layout, chosen in zip(layouts, _choose(layouts, checker, wanted), strict=True)
    ]
    collector = Collector(checker.in_language(_language_of(parts, checker.language)) if guess else checker)
    for layout, details in parts:
        collector.add(layout, details)
    return collector.result()


def _language_of(parts: Sequence[Part], expected: str) -> str:
    """The language that a column states, as an export's does, or else a guess from the words."""
    columns = (column for layout, _ in parts for column in layout.columns)
    stated = {cell for c in columns if c.heading in terms.of("language_headings") for cell in c.cells}
    if len(stated) == 1 and stated <= languages().keys():
        return stated.pop()
    texts = (
        item.text for part in parts for item in islice(candidates(*part), SAMPLE_ROWS) if not item.left_out
    )
    sample = [read_entry(as_written(text)) for text in islice(filter(is_word, texts), WORDS_SAMPLED)]
    return guess_language(sample, expected)


def _choose(layouts: list[Layout], checker: Checker, wanted: str | None) -> Iterator[list[int] | None]:
    """For each layout, yield the indexes of the columns to take, or None to take every cell.

    A layout that lacks the `wanted` columns uses those that were detected. Raises InputError if no layout
    has them, and AmbiguousColumns if none is wanted and a person must choose.
    """
    named = [find_columns(layout, wanted) if wanted else [] for layout in layouts]
    if wanted and not any(named) and any(layout.columns for layout in layouts):
        columns = menu_columns(
            describe(layout, column, checker) for layout in layouts for column in layout.columns
        )
        raise InputError("\n".join([tr("The file has no such column. It has these:"), *map(str, columns)]))
    rivals = menu_columns(
        describe(layout, column, checker)
        for layout in layouts
        if layout.word_columns and layout.word_columns.is_ambiguous
        for column in layout.columns
        if column.index in layout.word_columns.indexes
    )
    if rivals and not wanted:
        raise AmbiguousColumns(rivals)
    word_sheets = {layout.sheet for layout in layouts if _has_word_heading(layout)}
    for layout, columns_named in zip(layouts, named, strict=True):
        is_other_sheet = bool(word_sheets) and layout.sheet not in word_sheets
        if columns_named and (layout.word_columns or wanted != ALL_COLUMNS):
            yield columns_named
        elif is_other_sheet and not any(column.words >= 0.5 < column.known for column in layout.columns):
            yield []  # another sheet has the words, and this one has names, instructions or the like
        elif layout.word_columns:
            yield [] if layout.word_columns.is_ambiguous else layout.word_columns.indexes
        else:
            yield None


def _has_word_heading(layout: Layout) -> bool:
    return any(terms.is_word_heading(column.heading) for column in layout.columns)

"""Measures what each column of a table holds, and decides from that which columns are the words."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import fmean

from data.wordfile import terms
from data.wordfile.cells import (
    cleaned,
    has_article,
    has_letters,
    has_list_marker,
    is_phrase,
    is_term,
    is_word,
    items_in,
    read_entry,
    split_note,
)
from data.wordfile.checker import Checker
from data.wordfile.limits import MAX_COLUMNS, SAMPLE_ROWS
from data.wordfile.tables import Row
from engine.spellings import Entry

_OTHER_LANGUAGE_GAP = 0.4  # a column whose `known` share is this much lower is in another language
_MAX_ARTICLE_LENGTH = 20
_ITEMS_SAMPLED = 20  # from a cell that is itself a list


@dataclass(frozen=True, slots=True)
class ColumnProfile:
    """Measurements of the first cells of one column. The shares run from 0 to 1."""

    index: int
    heading: str  # as `cleaned` gives it
    cells: list[str]
    words: float  # the share of its items that are single words
    terms: float  # the share of its items that are words or short phrases
    articles: float  # the share of its words that have an article
    known: float  # the share of those words that are in the lexicon
    is_translation: bool  # more of its words are English than are in the list's own language
    spelt: float  # the share of those words that have only the letters of the alphabet
    variety: float  # the number of different words, as a share of all its words
    items_per_cell: float
    is_grammar: bool  # it gives parts of speech, genders or articles: "noun", "f", "het"
    is_articles: bool  # it gives nothing but articles

    @property
    def is_numbers(self) -> bool:
        return not any(map(has_letters, self.cells))

    @property
    def is_series(self) -> bool:
        return all(terms.is_series(cleaned(cell)) for cell in self.cells)

    @property
    def is_capitalised(self) -> bool:
        return all(cell[0].isupper() for cell in self.cells)


@dataclass(frozen=True, slots=True)
class WordColumns:
    """The columns of a table that hold its words."""

    indexes: list[int]
    is_ambiguous: bool = False  # they are only candidates, and a person must choose


def profile_columns(rows: Sequence[Row], headings: Sequence[str], checker: Checker) -> list[ColumnProfile]:
    """A profile of each column that has any text."""
    samples: dict[int, list[str]] = {}
    for row in rows:
        for index, cell in enumerate(row.cells[:MAX_COLUMNS]):
            if cell and len(sample := samples.setdefault(index, [])) < SAMPLE_ROWS:
                sample.append(cell)
    names = dict(enumerate(map(cleaned, headings[:MAX_COLUMNS])))
    return [_profile(index, names.get(index, ""), samples[index], checker) for index in sorted(samples)]


def _profile(index: int, heading: str, cells: list[str], checker: Checker) -> ColumnProfile:
    items = [split_note(item)[0] for cell in cells for item in islice(items_in(cell), _ITEMS_SAMPLED)] or [""]
    entries = [read_entry(item) for item in items if is_word(item)]
    words = [cleaned(entry.spelling, checker.alphabet) for entry in entries]
    is_articles = all(map(_is_article, cells))
    # A first column of "noun", "verb" and so on, with no repeats, may be a list of grammar terms to learn.
    is_about_words = index > 0 or len(set(items)) < len(items) or is_articles
    known = _known(entries, checker)
    notes = sum(cleaned(item).strip("()") in terms.grammar_notes() for item in items)
    return ColumnProfile(
        index,
        heading,
        cells,
        words=len(words) / len(items),
        terms=fmean(map(is_term, items)),
        articles=fmean(bool(entry.article) for entry in entries) if entries else 0,
        known=known,
        is_translation=checker.english is not None and _known(entries, checker.english) > known,
        spelt=fmean(map(checker.alphabet.is_plain, words)) if words else 0,
        variety=len(set(words)) / len(words) if words else 1,
        items_per_cell=len(items) / len(cells),
        is_grammar=is_about_words and notes > 0.7 * len(items),
        is_articles=is_articles,
    )


def _is_article(cell: str) -> bool:
    return len(cell) < _MAX_ARTICLE_LENGTH and read_entry(f"{cell} x") == Entry("x", cell)


def _known(entries: Sequence[Entry], checker: Checker) -> float:
    """The share of the words that are in the lexicon, ignoring those of lengths that it doesn't hold.

    A word with another language's article is not: English has lapin, but not "le lapin".
    """
    own_articles = terms.grammar_pattern(checker.language)
    answers = [
        bool(own_articles.fullmatch(f"{article} x")) and checker.knows(cleaned(spelling, checker.alphabet))
        for spelling, article, _ in entries
    ]
    return fmean([answer for answer in answers if answer is not None] or [1])


def is_flat_list(rows: Sequence[Row], checker: Checker) -> bool:
    """Whether the rows are one list that runs across the lines, as "cat, dog, hen" does.

    If so, every cell is a word to take. If not, the rows are a table, and only some columns are.
    """
    rows = [row._replace(cells=row.cells[:MAX_COLUMNS]) for row in rows[:SAMPLE_ROWS]]
    lines = [row.filled for row in rows if any(row.cells)]
    later = [cell for line in lines for cell in line[1:]]
    if not later:
        return False
    if all(has_list_marker(cell) and has_letters(cell) for cell in later):
        return True
    if len(lines) == 1:  # one line is a list, unless it is a word or topic followed by one cell of items
        return len(later) > 1 or next(items_in(later[0]), "") == later[0]
    if max(map(len, lines)) < 3:  # a pair is usually a word and its meaning
        return False
    columns = profile_columns(rows, (), checker)
    if len({len(line) for line in lines}) == 1 and len(columns) == len(lines[0]):
        return len(_likely(columns)) == len(columns)
    full = [column for column in columns if len(column.cells) > max(1, len(lines) / 2)]
    if any(column.is_grammar or column.is_numbers or column.variety <= 0.5 for column in full):
        return False
    # After words that have no article, "a light" is a definition and not another word.
    bare_only = not columns[0].articles
    words = [read_entry(cell) for cell in later if is_word(cell) and not (bare_only and has_article(cell))]
    return (
        len(words) >= 0.4 * len(later)
        and len(words) + sum(map(is_phrase, later)) >= 0.7 * len(later)
        and _known(words, checker) > columns[0].known - _OTHER_LANGUAGE_GAP
    )


def choose_columns(columns: list[ColumnProfile], language: str, has_headings: bool) -> WordColumns:
    """Decide which columns are the words: by their headings if possible, and else by their contents."""
    if named := _by_heading(columns):
        return named
    own = [column for column in columns if not column.is_translation]
    if any(column.known >= 0.5 for column in _likely(own)):
        columns = own
    likely = _likely([column for column in columns if column.heading not in terms.detail_headings()])
    likely = likely or _likely(columns)
    if not likely:
        some = [column.index for column in columns if column.words and not column.is_grammar]
        return WordColumns(some, is_ambiguous=len(some) > 1)
    if len(likely) > 1 and _are_parallel_lists(likely, columns):
        return WordColumns([column.index for column in likely])
    preferred = [column for column in likely if _suggests_words(column.heading, language)]
    if preferred:
        return _one_of(preferred)
    unknown = _unknown_before(likely[0], columns)
    if has_headings:
        # An unknown column with accents is taken for translations. Without any it may be names, so ask.
        return _one_of([*(column for column in unknown if all(map(str.isascii, column.cells))), *likely])
    return _one_of(unknown[:1] or _without_headings(likely))


def _suggests_words(heading: str, language: str) -> bool:
    """Whether a heading is "Front", ends like "Spelling words", or names the list's language."""
    last = heading.replace("_", " ").rpartition(" ")[2]
    return heading in terms.of("front_headings") | terms.names_of(language) or terms.is_word_heading(last)


def _by_heading(columns: list[ColumnProfile]) -> WordColumns | None:
    """The columns headed "Word", "Week 1" and "Week 2", "Term" or the like. None if there are none."""
    if named := [column for column in columns if terms.is_word_heading(column.heading)]:
        return _one_of(named)
    series = [column for column in columns if terms.is_series(column.heading) and column.words]
    if len(series) > 1:
        return WordColumns([column.index for column in series])
    named = [column for column in columns if column.heading in terms.of("term_headings")]
    # "Term" may mean a school term, so the column must also hold varied words.
    named = [column for column in named if column.words and column.variety > 0.3]
    return WordColumns([(_likely(named) or named)[0].index]) if named else None


def _without_headings(likely: list[ColumnProfile]) -> list[ColumnProfile]:
    """Pick the first likely column, because a word usually comes before its meaning.

    The exception is a capitalised column followed by a column of lists, which may be topics and their
    words. Both are then returned for a person to choose from, unless there is only one row.
    """
    if len(likely) == 2 and likely[0].is_capitalised and likely[1].items_per_cell >= 2.5:
        # "Pets: cat, dog, hen" is a topic and its words, but "Big: huge, vast, great" is not.
        return likely[1:] if len(likely[0].cells) == 1 else likely
    return likely[:1]


def _unknown_before(first: ColumnProfile, columns: list[ColumnProfile]) -> list[ColumnProfile]:
    """The columns to the left of `first` whose words fit the alphabet, but are not in the lexicon.

    They may be the words that are wanted, or translations. Names and rare words are not in the lexicon, so
    "Zeus, king" looks just like "Hund, dog".
    """
    return [
        column
        for column in columns
        if column.index < first.index
        and _holds_entries(column, columns)
        and column.known <= first.known - _OTHER_LANGUAGE_GAP
        and column.variety > 0.5
        and column.heading not in terms.usual_headings()
        and column.spelt >= 0.5
    ]


def _one_of(columns: list[ColumnProfile]) -> WordColumns:
    """Take the column if there is only one. If there are several, a person must choose."""
    return WordColumns([column.index for column in columns], is_ambiguous=len(columns) > 1)


def _likely(columns: list[ColumnProfile]) -> list[ColumnProfile]:
    """The columns that could be the words.

    That rules out definitions and numbers (few single words), grammar, occasional notes (mostly
    empty), categories (many repeats) and translations (few words in the lexicon).
    """
    columns = [column for column in columns if _holds_entries(column, columns)]
    columns = [column for column in columns if not column.is_grammar] or columns[:1]
    columns = [column for column in columns if not _is_definitions(column, columns)]
    if not columns:
        return []
    fullest = max(len(column.cells) for column in columns)
    columns = [column for column in columns if len(column.cells) >= fullest / 2]
    # A list may repeat a word for each of its senses, so the first column may have more repeats.
    richest = max(column.variety for column in columns)
    columns = [
        column for column in columns if column.variety > richest * (0.5 if column is columns[0] else 0.75)
    ]
    best = max(column.known for column in columns)
    return [column for column in columns if column.known > best - _OTHER_LANGUAGE_GAP]


def _is_definitions(column: ColumnProfile, columns: list[ColumnProfile]) -> bool:
    """Whether a column is like "a light" and "to mark", beside bare words of the same language.

    After those words any article suggests that. Before them only "a" does, since "to mark" may be the entry.
    """
    bare = [other for other in columns if not other.articles and other.known >= column.known]
    if not bare or column.articles < 1:
        return False
    openers = {cleaned(read_entry(cell).article) for cell in column.cells}
    return bare[0].index < column.index or openers <= terms.of("definition_articles")


def _holds_entries(column: ColumnProfile, columns: list[ColumnProfile]) -> bool:
    """Whether a column is mostly words. The first with any text may be mostly short phrases instead."""
    is_first = column is next((other for other in columns if not other.is_numbers), None)
    return column.words >= 0.5 or (is_first and column.words > 0 and column.terms >= 0.5)


def _are_parallel_lists(likely: list[ColumnProfile], columns: list[ColumnProfile]) -> bool:
    """Whether the likely columns are all parts of one list, set side by side to save space.

    They are if each has a column of numbers to its left, or if each row starts with a label like "Week 1".
    """
    others = [column for column in columns if column not in likely]
    numbers = {column.index for column in others if column.is_numbers}
    if all(column.index - 1 in numbers for column in likely):
        return True
    return others == columns[:1] and others[0].is_series and not any(column.heading for column in likely)

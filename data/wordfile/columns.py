"""Says what each column of a table holds, and from that which columns are the words."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import fmean

from data.wordfile import terms
from data.wordfile.cells import bare, has_letters, is_marked, is_phrase, is_word, items_in, split_note
from data.wordfile.limits import SAMPLE, WIDEST
from data.wordfile.spelling import Spelling
from data.wordfile.tables import Row

_FOREIGN = 0.4  # how much less of a column the lexicon must know, for it to be another language
_ITEMS = 20  # that are looked at in a cell


@dataclass(frozen=True, slots=True)
class Profile:
    """What a sample of one column is like. Each float is a share, from 0 to 1."""

    index: int
    heading: str  # folded
    cells: list[str]
    words: float  # of its items are single words
    known: float  # of those words are in the lexicon
    spelt: float  # of those words have only the letters of the alphabet
    variety: float  # of those words are different
    items_per_cell: float
    is_grammar: bool  # "noun", "verb"

    @property
    def is_numbers(self) -> bool:
        return not any(map(has_letters, self.cells))

    @property
    def is_series(self) -> bool:
        return all(terms.SERIES.fullmatch(bare(cell)) for cell in self.cells)

    @property
    def is_capitalised(self) -> bool:
        return all(cell[0].isupper() for cell in self.cells)


@dataclass(frozen=True, slots=True)
class Verdict:
    columns: list[int]
    in_doubt: bool = False  # someone has to choose among them


def profile_columns(rows: Sequence[Row], headings: Sequence[str], spelling: Spelling) -> list[Profile]:
    """A profile of each column that has any text."""
    samples: dict[int, list[str]] = {}
    for row in rows:
        for index, cell in enumerate(row.cells[:WIDEST]):
            if cell and len(sample := samples.setdefault(index, [])) < SAMPLE:
                sample.append(cell)
    names = dict(enumerate(map(bare, headings[:WIDEST])))
    return [_profile(index, names.get(index, ""), samples[index], spelling) for index in sorted(samples)]


def _profile(index: int, heading: str, cells: list[str], spelling: Spelling) -> Profile:
    items = [split_note(item)[0] for cell in cells for item in islice(items_in(cell), _ITEMS)] or [""]
    words = [bare(item, spelling.alphabet) for item in items if is_word(item)]
    is_about_words = index > 0 or len(set(words)) < len(words)  # else it may be a list of grammar terms
    return Profile(
        index,
        heading,
        cells,
        words=len(words) / len(items),
        known=_known(words, spelling),
        spelt=fmean(map(spelling.alphabet.is_plain, words)) if words else 0,
        variety=len(set(words)) / len(words) if words else 1,
        items_per_cell=len(items) / len(cells),
        is_grammar=is_about_words and sum(word in terms.PARTS_OF_SPEECH for word in words) > 0.7 * len(words),
    )


def _known(words: Sequence[str], spelling: Spelling) -> float:
    answers = [answer for word in words if (answer := spelling.knows(word)) is not None]
    return fmean(answers) if answers else 1


def runs_along_rows(rows: Sequence[Row], spelling: Spelling) -> bool:
    """Whether every cell is an item of one list, as in "cat, dog, hen", so that columns mean nothing."""
    rows = [row._replace(cells=row.cells[:WIDEST]) for row in rows[:SAMPLE]]
    lines = [row.filled for row in rows if any(row.cells)]
    later = [cell for line in lines for cell in line[1:]]
    if not later:
        return False
    if len(lines) == 1:  # unless it is a word and its meanings, or a topic and its words
        return len(later) > 1 or next(items_in(later[0]), "") == later[0]
    if all(is_marked(cell) and has_letters(cell) for cell in later):
        return True
    if max(map(len, lines)) < 3:  # a pair is usually a word and its meaning
        return False
    columns = profile_columns(rows, (), spelling)
    if len({len(line) for line in lines}) == 1 and len(columns) == len(lines[0]):
        return len(_likely(columns)) == len(columns)
    full = [column for column in columns if len(column.cells) > max(1, len(lines) / 2)]
    if any(column.is_grammar or column.is_numbers or column.variety <= 0.5 for column in full):
        return False
    words = [bare(cell, spelling.alphabet) for cell in later if is_word(cell)]
    return (
        len(words) >= 0.4 * len(later)
        and len(words) + sum(map(is_phrase, later)) >= 0.7 * len(later)
        and _known(words, spelling) > columns[0].known - _FOREIGN
    )


def choose_columns(columns: list[Profile], has_headings: bool) -> Verdict:
    """The columns of words: by their headings if those tell, and otherwise by what they hold."""
    if verdict := _by_heading(columns):
        return verdict
    likely = _likely([column for column in columns if column.heading not in terms.ASIDE_HEADINGS])
    likely = likely or _likely(columns)
    if not likely:
        some = [column.index for column in columns if column.words and not column.is_grammar]
        return Verdict(some, in_doubt=len(some) > 1)
    if len(likely) > 1 and _are_parallel_lists(likely, columns):
        return Verdict([column.index for column in likely])
    preferred = [column for column in likely if terms.LIKELY_WORD_HEADING.fullmatch(column.heading)]
    if preferred:
        return _one_of(preferred)
    unknown = _unknown_before(likely[0], columns)
    if has_headings:
        # With no accent to show another language, only a person can tell names from translations.
        return _one_of([*(column for column in unknown if all(map(str.isascii, column.cells))), *likely])
    return _one_of(unknown[:1] or _without_headings(likely))


def _by_heading(columns: list[Profile]) -> Verdict | None:
    if named := [column for column in columns if terms.WORD_HEADING.fullmatch(column.heading)]:
        return _one_of(named)
    series = [column for column in columns if terms.SERIES.fullmatch(column.heading) and column.words]
    if len(series) > 1:
        return Verdict([column.index for column in series])
    named = [column for column in columns if terms.OTHER_WORD_HEADING.fullmatch(column.heading)]
    # "Term" is also a part of the school year.
    named = [column for column in named if column.words and column.variety > 0.3]
    return Verdict([(_likely(named) or named)[0].index]) if named else None


def _without_headings(likely: list[Profile]) -> list[Profile]:
    """The first likely column, since a word comes before its meaning, unless it may be a topic."""
    if len(likely) == 2 and likely[0].is_capitalised and likely[1].items_per_cell >= 2.5:
        # "Pets: cat, dog, hen" is a topic and its words, but "Big: huge, vast, great" is not.
        return likely[1:] if len(likely[0].cells) == 1 else likely
    return likely[:1]


def _unknown_before(first: Profile, columns: list[Profile]) -> list[Profile]:
    """Earlier columns of words that the alphabet can spell, but that the lexicon doesn't know.

    Names and rare words are not in the lexicon, so "Zeus, king" looks just like "Hund, dog".
    """
    return [
        column
        for column in columns
        if column.index < first.index
        and column.words >= 0.5
        and column.known <= first.known - _FOREIGN
        and column.variety > 0.5
        and column.heading not in terms.USUAL_HEADINGS
        and column.spelt >= 0.5
    ]


def _one_of(columns: list[Profile]) -> Verdict:
    return Verdict([column.index for column in columns], in_doubt=len(columns) > 1)


def _likely(columns: list[Profile]) -> list[Profile]:
    """Those that are not meanings, numbers, parts of speech, categories, stray notes or translations."""
    columns = [column for column in columns if column.words >= 0.5]
    columns = [column for column in columns if not column.is_grammar] or columns[:1]
    if not columns:
        return []
    fullest = max(len(column.cells) for column in columns)
    columns = [column for column in columns if len(column.cells) >= fullest / 2]
    # A list may repeat a word for each of its senses, so the first column is given more room.
    richest = max(column.variety for column in columns)
    columns = [
        column for column in columns if column.variety > richest * (0.5 if column is columns[0] else 0.75)
    ]
    best = max(column.known for column in columns)
    return [column for column in columns if column.known > best - _FOREIGN]


def _are_parallel_lists(likely: list[Profile], columns: list[Profile]) -> bool:
    """Whether columns are side by side only to save space: each is numbered, or each row is a week's."""
    others = [column for column in columns if column not in likely]
    numbers = {column.index for column in others if column.is_numbers}
    if all(column.index - 1 in numbers for column in likely):
        return True
    return others == columns[:1] and others[0].is_series and not any(column.heading for column in likely)

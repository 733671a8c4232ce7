"""Says which cells of a file are meant as its words.

In a table they are the column headed "word", else the first column of words. In a list they are every
cell. A title or a heading is told from a word only on evidence, and is reported when it is left out.
"""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from data.wordfile.limits import check_count
from data.wordfile.rows import PREAMBLE, SAMPLE, Row, bare, is_marked, is_word
from engine.errors import InputError

_WIDEST = 100  # columns that are searched for words
_HEADING = "a title or heading"
_ADVICE = 'Head one column "word", or put one word on each line.'

_WORD_HEADING = re.compile(r"words?|word\(s\)")
_OTHER_WORD_HEADING = re.compile(r"terms?|vocab(ulary)?|spellings?|wordlist|headwords?|lemma")
_LABELS = frozenset(
    """definition definitions meaning meanings description translation example sentence hint clue note notes
    list category topic type pos level difficulty grade week unit lesson id no number count length score
    points frequency date synonym synonyms english spanish french german""".split()
) | {"part of speech", "#"}
_COMMENT = re.compile(r"#\D|//")  # "#1" numbers an item, and "#" heads a column
_RULE = re.compile(r"[-=_*~: ]{3,}")


class Entry(NamedTuple):
    line: int
    text: str
    left_out: str = ""  # why it is not a candidate, if it is not


def find_entries(rows: list[Row]) -> list[Entry]:
    """Each cell that is meant as a word, and each line that is left out, in the file's order."""
    titles = _count_titles(rows)
    header = _find_header(rows, titles)
    start = titles if header is None else header
    entries = [_whole(row, _HEADING) for row in rows[:start] if not _is_rule(row)]
    rows = [row for row in rows[start:] if not _is_rule(row)]
    if header is None:
        entries += [_whole(row, "a comment") for row in rows if _is_comment(row)]
        entries += _read_unheaded([row for row in rows if not _is_comment(row)])
    else:
        entries += _read_headed(rows[0], rows[1:])
    return sorted(entries, key=lambda entry: entry.line)


def _count_titles(rows: list[Row]) -> int:
    """How many of the opening rows are titles. A title stands out from what follows."""
    for at, row in enumerate(rows[:PREAMBLE]):
        rest = rows[at + 1 : at + SAMPLE]
        if not rest or not (_is_comment(row) or _is_rule(row) or _is_title(row, rest)):
            return at
    return 0


def _is_title(row: Row, rest: list[Row]) -> bool:
    text, *others = _filled(row)
    if is_marked(text) or _WORD_HEADING.fullmatch(bare(text)):
        return False
    if others:  # "Animals, week 3", above one word a line
        phrased = not text.islower() and not all(map(is_word, [text, *others[:_WIDEST]]))
        return phrased and len(rest) > 1 and all(len(other.cells) == 1 for other in rest)
    firsts = [_filled(other)[0] for other in rest]
    if _is_rule(rest[0]) or (len(rest) > 1 and all(map(is_marked, firsts))):
        return True
    if text.endswith(":") or not is_word(text):
        return " " in text or text.endswith(":")
    if text.islower():
        return False
    gaps = [after.line - before.line > 1 for before, after in pairwise([row, *rest])]
    set_apart = gaps[0] and not any(gaps[1:])
    other_case = all(first.islower() for first in firsts if is_word(first))
    if all(len(_filled(other)) > 1 for other in rest):  # a title, or a word that lacks its definition
        return set_apart or other_case or len(row.cells) == 1
    return set_apart and (other_case or bare(firsts[0]) == "word" or text.isupper() > firsts[0].isupper())


def _find_header(rows: list[Row], titles: int) -> int | None:
    """Where the row of column headings is. Further down, "word" is a word like any other."""
    widest = 0
    for at, row in enumerate(rows[titles:PREAMBLE], titles):
        names = [bare(cell) for cell in _filled(row)[:_WIDEST]]
        named = any(map(_WORD_HEADING.fullmatch, names))
        if named and (_has_label(row, rows) or (len(names) > widest and len(rows) > 1)):
            return at
        widest = max(widest, len(names))
    body = rows[titles + 1 : titles + SAMPLE]
    return titles if body and _is_other_header(rows[titles], body) else None


def _has_label(row: Row, rows: list[Row]) -> bool:
    """Whether a cell after the first is a usual heading, and not one of its column's values."""
    others = [other for other in rows[:SAMPLE] if other is not row]
    return any(
        bare(cell) in _LABELS and all(_cell(other, at) != cell for other in others)
        for at, cell in enumerate(row.cells[1:_WIDEST], 1)
    )


def _is_other_header(row: Row, body: list[Row]) -> bool:
    """Whether a row is headings, though none of them is "word"."""
    if len(_filled(row)) == 1:
        return bool(_OTHER_WORD_HEADING.fullmatch(bare(_filled(row)[0])))
    over_numbers = (
        cell and not re.search(r"\d", cell) and all(_cell(other, at)[:1].isdigit() for other in body)
        for at, cell in enumerate(row.cells[:_WIDEST])
    )
    named = (_OTHER_WORD_HEADING.fullmatch(bare(cell)) for cell in row.cells[:_WIDEST])
    capitals = all(cell[0].isupper() and is_word(cell) for cell in _filled(row)[:_WIDEST]) and not any(
        cell[:1].isupper() for other in body for cell in other.cells
    )
    return _has_label(row, body) or any(over_numbers) or any(named) or capitals


def _read_headed(header: Row, body: list[Row]) -> list[Entry]:
    names = [bare(cell) for cell in header.cells[:_WIDEST]]
    named = [at for at, name in enumerate(names) if _WORD_HEADING.fullmatch(name)]
    if len(named) > 1:
        raise InputError(f'The file is ambiguous: line {header.line} heads more than one column "word".')
    heading = [_whole(header, _HEADING)]
    if len(_filled(header)) == 1:
        # The heading is reported, because a list may simply start with the word "word".
        column = header.cells.index(_filled(header)[0])
        return heading + (_read_column(body, column) if len(header.cells) > 1 else _read_unheaded(body))
    # Joined files repeat their header. In an export, that row is the word "word" in a list named "list".
    if header.cells != ["word", "list"]:
        body = [row for row in body if row.cells != header.cells]
    if named:
        return _read_column(body, named[0])
    named = [at for at, name in enumerate(names) if _OTHER_WORD_HEADING.fullmatch(name)]
    return heading + _read_column(body, named[0] if named else _first_column_of_words(body))


def _read_unheaded(rows: list[Row]) -> list[Entry]:
    sample = rows[:SAMPLE]
    wide = sum(len(_filled(row)) > 1 for row in sample)
    if wide and _is_running_list(sample):
        check_count(sum(len(_filled(row)) for row in rows))
        return [Entry(row.line, cell) for row in rows for cell in _filled(row)]
    if not wide or wide < len(sample) / 2:  # one word a line, perhaps with a stray separator
        return [Entry(row.line, _filled(row)[0]) for row in rows] + _beside(rows, 0)
    column = _first_column_of_words(sample)
    entries = _read_column(rows, column)
    return entries + _beside(rows, column) if _all_words(sample) else entries


def _is_running_list(rows: list[Row]) -> bool:
    """Whether words run along the lines, as in "cat, dog, hen", rather than down a column."""
    widths = Counter(len(row.cells) for row in rows)
    if len(rows) == 1:
        cells = _filled(rows[0])[:SAMPLE]
        return sum(map(is_word, cells)) > len(cells) / 2
    return len(widths) > 1 and max(len(_filled(row)) for row in rows) > 2 and _all_words(rows)


def _all_words(rows: list[Row]) -> bool:
    """Whether nearly every cell is a different word, as definitions, numbers and categories are not."""
    cells = [cell for row in rows for cell in _filled(row)[:_WIDEST]]
    return len({bare(cell) for cell in cells if is_word(cell)}) > 0.85 * len(cells)


def _first_column_of_words(rows: list[Row]) -> int:
    sample = rows[:SAMPLE]
    width = min(max((len(row.cells) for row in sample), default=0), _WIDEST)
    columns = ([bare(cell) for row in sample if is_word(cell := _cell(row, at))] for at in range(width))
    variety = {at: len(set(words)) for at, words in enumerate(columns) if len(words) >= len(sample) / 2}
    if not variety:
        raise InputError(f"No column of the table is mostly single words. {_ADVICE}")
    first, fullest = min(variety), max(variety, key=variety.__getitem__)
    if variety[first] <= variety[fullest] / 2 and variety[fullest] > 2:
        raise InputError(
            f"The file is ambiguous: column {first + 1} repeats itself like a category, "
            f"so the words may be in column {fullest + 1}. {_ADVICE}"
        )
    return first


def _read_column(rows: list[Row], column: int) -> list[Entry]:
    entries = [
        Entry(row.line, cell) if (cell := _cell(row, column)) else _whole(row, "nothing in the word column")
        for row in rows
    ]
    if len(rows) > 2 and _is_sum(rows[-1], rows[-2]):
        entries[-1] = _whole(rows[-1], "a row of totals")
    return entries


def _is_sum(row: Row, above: Row) -> bool:
    """Whether a row is a sheet's total: figures alone, and in some way unlike the row above."""
    label, *others = _filled(row)
    unlike = len(_filled(row)) < len(_filled(above)) or label.islower() < _filled(above)[0].islower()
    return bare(label) == "total" and bool(others) and all(cell[-1].isdigit() for cell in others) and unlike


def _beside(rows: list[Row], column: int) -> list[Entry]:
    """The other columns, for when they might have been meant as words too."""
    others = (Row(row.line, _filled(row)[1:] if column == 0 else row.cells[column + 1 :]) for row in rows)
    return [_whole(row, "not in the first column of words") for row in others if any(row.cells)]


def _is_rule(row: Row) -> bool:
    return not row.cells[0].isalpha() and all(map(_RULE.fullmatch, _filled(row)))


def _is_comment(row: Row) -> bool:
    return bool(_COMMENT.match(row.cells[0]))


def _whole(row: Row, reason: str) -> Entry:
    return Entry(row.line, ", ".join(_filled(row)), reason)


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""

"""A race's words as text. Found words are in capitals, and revealed ones in lower case."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from cogs.ui.reasons import explain
from cogs.ui.text import WIDTH, NameOf, rows
from data.definitions import clue, has_definitions
from engine.game import Refused
from engine.lexicon import MIN_WORD_LENGTH
from engine.messages import tr
from engine.race import Race, Scored

MAX_BLANKS = 60
DOT = "•"  # a blank's letter in Discord, where underscores merge into one line

_cached_clue = lru_cache(maxsize=1024)(clue)  # a board is redrawn at every guess


@dataclass(frozen=True, slots=True)
class Grid:
    """Words laid out for a code block."""

    lines: list[str]
    is_whole: bool = True  # false if some were left out for want of room

    def __add__(self, below: "Grid") -> "Grid":
        return Grid(self.lines + below.lines, self.is_whole and below.is_whole)


def shown(race: Race, word: str) -> str:
    """A word as a board prints it. A rude word scores, but is never spelled out."""
    if race.is_hidden(word):
        return "*" * len(word)
    return word.upper() if word in race.finds else word


def verdict(race: Race, result: Scored | Refused, name_of: NameOf | None = None) -> str:
    """What a guess scored, or why it didn't."""
    if isinstance(result, Refused):
        reason = explain(result, race, name_of)
        return tr("{word}: {reason}", word=result.word, reason=reason) if result.word else reason
    if result.bonus:
        return tr("{word} +{points} bonus", word=shown(race, result.word), points=result.points)
    return f"{shown(race, result.word)} +{result.points}"


def word_grid(race: Race, words: Sequence[str], most: int | None = None) -> Grid:
    """Words by length, then alphabetically, with no more than `most` of each length."""
    lines, is_whole = [], True
    for length, group in groupby(sorted(words, key=race.lexicon.alphabet.board_order), len):
        cells = [shown(race, word) for word in group]
        if most is not None and len(cells) > most:
            cells, is_whole = [*cells[:most], f"+{len(cells) - most}"], False
        lines += rows(str(length), cells)
    return Grid(lines, is_whole)


def blanks(race: Race, most: int | None = None, hinted: Collection[str] = (), blank: str = "_") -> Grid:
    """A blank for each board word. With too many for that, each length has a count and its latest finds."""
    board = race.words.board
    cells = {word: word[0].upper().ljust(len(word), blank) for word in hinted}
    cells |= {word: shown(race, word) for word in race.finds}
    lines, is_whole = [], True
    for length, group in groupby(board, len):
        words = list(group)
        if len(board) <= MAX_BLANKS:
            lines += rows(str(length), [cells.get(word) or blank * length for word in words])
            continue
        found = [word for word in race.finds if word in words]
        latest = found[-most:] if most else found
        is_whole &= len(latest) == len(found)
        lines.append(
            tr("{length} letters: {found} of {total}", length=length, found=len(found), total=len(words))
        )
        lines += rows(" ", (shown(race, word) for word in sorted(latest))) if latest else []
    return Grid(lines, is_whole)


def bonus_finds(race: Race, most: int | None = None) -> Grid:
    """The latest finds that are not on the board: bonus words, and words from before it changed."""
    board = set(race.words.board)
    others = [find for word, find in race.finds.items() if word not in board]
    earlier = _latest(race, tr("Earlier"), [find.word for find in others if not find.bonus], most)
    return earlier + _latest(race, tr("Bonus"), [find.word for find in others if find.bonus], most)


def finds_within(race: Race, most_lines: int) -> Grid:
    """Every find by length if that fits in so many lines, or else as many of the latest as do."""
    grid = word_grid(race, [word for word in race.words.board if word in race.finds]) + bonus_finds(race)
    most = min(len(race.finds), most_lines * WIDTH // MIN_WORD_LENGTH)
    while len(grid.lines) > most_lines and most:
        grid, most = _latest(race, tr("Found"), list(race.finds), most), most - 1
    return grid


def _latest(race: Race, label: str, words: Sequence[str], most: int | None) -> Grid:
    """The last `most` words under a label, and how many came before them."""
    latest = [shown(race, word) for word in (words[-most:] if most else words)]
    left_out = [f"+{len(words) - len(latest)}"] if len(latest) < len(words) else []
    return Grid(rows(label, latest + left_out) if words else [], not left_out)


def progress(race: Race) -> str:
    """How many board words are found. A race may be cleared by an anagram that stands in for one."""
    total = len(race.words.board)
    found = total if race.is_cleared else total - len(race.missing)
    return tr("{found} of {total}", found=found, total=total)


def clue_line(race: Race, word: str, escape: Callable[[str], str]) -> str:
    """A word's length, first letter and, where there is one, meaning."""
    length, letter = len(word), word[0].upper()
    if has_definitions(race.lexicon.language) and (meaning := escape(_cached_clue(word))):
        return tr(
            "{length} letters, starts with {letter}: {meaning}", length=length, letter=letter, meaning=meaning
        )
    return tr("{length} letters, starts with {letter}", length=length, letter=letter)

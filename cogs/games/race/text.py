"""A race's words as text. Found words are in capitals, and revealed ones in lower case."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from textwrap import shorten

from cogs.ui.reasons import explain
from cogs.ui.text import WIDTH, NameOf, in_capitals, rows
from data.definitions import clue, define, has_definitions, own_clue
from engine.game import Refused
from engine.lexicon import MIN_WORD_LENGTH
from engine.messages import tr
from engine.race.rules import Race, Scored
from engine.spellings import Entry

MAX_BLANKS = 60  # with more board words than this, a board shows counts in place of blanks
BAR_LENGTH = 10
MAX_MEANING_LENGTH = 140
DOT = "•"  # stands for an unknown letter in Discord, where underscores would merge into one line

_cached_clue = lru_cache(maxsize=1024)(clue)  # cached, because a board is redrawn at every guess


@dataclass(frozen=True, slots=True)
class Grid:
    """Words laid out for a code block."""

    lines: list[str]
    is_whole: bool = True  # false if some words were left out to save room

    def __add__(self, below: "Grid") -> "Grid":
        return Grid(self.lines + below.lines, self.is_whole and below.is_whole)


def shown(race: Race, word: str) -> str:
    """A word as a board prints it. A rude word scores, but is never spelled out."""
    if race.is_hidden(word):
        return "*" * len(word)
    return in_capitals(race, word) if word in race.finds else race.spelling(word)


def _cell(race: Race, word: str) -> str:
    """A word in a grid. It is as wide as its tiles, so that columns stay straight after cœur."""
    return shown(race, word).ljust(len(word))


def verdict(race: Race, result: Scored | Refused, name_of: NameOf | None = None) -> str:
    """What a guess scored, or why it didn't."""
    if isinstance(result, Refused):
        reason = explain(result, race, name_of)
        return (
            tr("{word}: {reason}", word=race.spelling(result.word), reason=reason) if result.word else reason
        )
    if result.bonus:
        return tr("{word} +{points} bonus", word=shown(race, result.word), points=result.points)
    return f"{shown(race, result.word)} +{result.points}"


def word_grid(race: Race, words: Sequence[str], limit: int | None = None) -> Grid:
    """Words by length, then alphabetically, with no more than `limit` of each length."""
    lines, is_whole = [], True
    for length, group in groupby(sorted(words, key=race.lexicon.alphabet.board_order), len):
        cells = [_cell(race, word) for word in group]
        if limit is not None and len(cells) > limit:
            cells, is_whole = [*cells[:limit], f"+{len(cells) - limit}"], False
        lines += rows(str(length), cells)
    return Grid(lines, is_whole)


def blanks(race: Race, limit: int | None = None, hinted: Collection[str] = (), blank: str = "_") -> Grid:
    """The board words, as blanks until they are found. A `hinted` word shows its first letter.

    If there are more than MAX_BLANKS, each length instead shows a count and its latest `limit` finds.
    """
    board = race.words.board
    cells = {word: word[0].upper().ljust(len(word), blank) for word in hinted}
    cells |= {word: _cell(race, word) for word in race.finds}
    lines, is_whole = [], True
    for length, group in groupby(board, len):
        words = list(group)
        if len(board) <= MAX_BLANKS:
            lines += rows(str(length), [cells.get(word) or blank * length for word in words])
            continue
        found = [word for word in race.finds if word in words]
        latest = found[-limit:] if limit else found
        is_whole &= len(latest) == len(found)
        lines.append(
            tr("{length} letters: {found} of {total}", length=length, found=len(found), total=len(words))
        )
        lines += rows(" ", (_cell(race, word) for word in sorted(latest))) if latest else []
    return Grid(lines, is_whole)


def bonus_finds(race: Race, limit: int | None = None) -> Grid:
    """The found words that are not on the board, up to the latest `limit` of each kind.

    The two kinds are bonus words, and words that were on the board when they were found but no longer are.
    """
    board = set(race.words.board)
    others = [find for word, find in race.finds.items() if word not in board]
    earlier = _latest(race, tr("Earlier"), [find.word for find in others if not find.bonus], limit)
    return earlier + _latest(race, tr("Bonus"), [find.word for find in others if find.bonus], limit)


def finds_within(race: Race, max_lines: int) -> Grid:
    """The found words, grouped by length if that fits in `max_lines`, or else the latest that fit."""
    grid = word_grid(race, [word for word in race.words.board if word in race.finds]) + bonus_finds(race)
    limit = min(len(race.finds), max_lines * WIDTH // MIN_WORD_LENGTH)
    while len(grid.lines) > max_lines and limit:
        grid, limit = _latest(race, tr("Found"), list(race.finds), limit), limit - 1
    return grid


def _latest(race: Race, label: str, words: Sequence[str], limit: int | None) -> Grid:
    """The last `limit` words after a label, and a count of the earlier ones that were left out."""
    latest = [shown(race, word) for word in (words[-limit:] if limit else words)]
    left_out = [f"+{len(words) - len(latest)}"] if len(latest) < len(words) else []
    return Grid(rows(label, latest + left_out) if words else [], not left_out)


def progress(race: Race) -> str:
    """How many board words have been found, as "3 of 20".

    A cleared race counts them all, because an anagram of a board word may have cleared it.
    """
    total = len(race.words.board)
    found = total if race.is_cleared else total - len(race.missing)
    return tr("{found} of {total}", found=found, total=total)


def bar(share: float) -> str:
    """A share as a row of squares, which gives no word away."""
    filled = round(BAR_LENGTH * share)
    return "🟩" * filled + "⬜" * (BAR_LENGTH - filled)


def meaning(race: Race, word: str, entry: Entry | None = None) -> str:
    """A word's meaning in a line or two: its list's own, or else the dictionary's. It may have none."""
    entry = entry or race.entry_of(word)
    senses = define(word) if has_definitions(race.lexicon.language) else ()
    text = (entry and entry.meaning) or (senses[0].gloss if senses else "")
    return shorten(text, MAX_MEANING_LENGTH, placeholder="…")


def given_clues(race: Race, words: Sequence[str], escape: Callable[[str], str]) -> list[str]:
    """A line for each word that has had a hint or a clue, the latest first. A found word is named."""
    return [
        f"✅ {shown(race, word)}" if word in race.finds else f"💡 {clue_line(race, word, escape)}"
        for word in dict.fromkeys(reversed(words))
    ]


def clue_line(race: Race, word: str, escape: Callable[[str], str]) -> str:
    """A word's length, first letter and, where there is one, meaning: its list's own, or the dictionary's."""
    length, letter, entry = len(word), word[0].upper(), race.entry_of(word)
    text = own_clue(entry) if entry and entry.meaning else ""
    if not text and has_definitions(race.lexicon.language):
        text = _cached_clue(word)
    if meaning := escape(text):
        return tr(
            "{length} letters, starts with {letter}: {meaning}", length=length, letter=letter, meaning=meaning
        )
    return tr("{length} letters, starts with {letter}", length=length, letter=letter)

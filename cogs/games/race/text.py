"""A race's words as text. Found words are in capitals, and revealed ones in lower case."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from cogs.ui.reasons import explain
from cogs.ui.text import NameOf, rows
from engine.game import Refused
from engine.letters import board_order
from engine.messages import tr
from engine.race import Race, Scored

MOST_BLANKS = 60


@dataclass(frozen=True, slots=True)
class Grid:
    """Words laid out for a code block."""

    lines: list[str]
    is_whole: bool = True  # false if some were left out for want of room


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
    for length, group in groupby(sorted(words, key=board_order), len):
        cells = [shown(race, word) for word in group]
        if most is not None and len(cells) > most:
            cells, is_whole = [*cells[:most], f"+{len(cells) - most}"], False
        lines += rows(str(length), cells)
    return Grid(lines, is_whole)


def blanks(race: Race, most: int | None = None) -> Grid:
    """A blank for each board word. With too many for that, each length has a count and its latest finds."""
    board = race.words.board
    lines, is_whole = [], True
    for length, group in groupby(board, len):
        words = list(group)
        if len(board) <= MOST_BLANKS:
            lines += rows(str(length), (shown(race, w) if w in race.finds else "_" * length for w in words))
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
    """The latest bonus words, which are listed apart."""
    found = [shown(race, word) for word, find in race.finds.items() if find.bonus]
    latest = found[-most:] if most else found
    earlier = [f"+{len(found) - len(latest)}"] if len(latest) < len(found) else []
    return Grid(rows(tr("Bonus"), latest + earlier) if found else [], not earlier)


def progress(race: Race) -> str:
    total = len(race.words.board)
    return tr("{found} of {total}", found=total - len(race.missing), total=total)

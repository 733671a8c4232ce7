"""Small pieces of text that every board uses."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from engine.game import SECOND, Game
from engine.messages import number, tr, trn

WIDTH = 28  # in characters; a wider code block wraps on a phone

NameOf = Callable[[int], str]  # a player's name, ready to show


def spaced(letters: Iterable[str]) -> str:
    return " ".join(letters).upper()


def spaced_to_fit(letters: str) -> str:
    """Letters in capitals, with spaces between them if a code block has room for those."""
    return wide if len(wide := spaced(letters)) <= WIDTH else letters.upper()


def in_capitals(game: Game, word: str) -> str:
    """A word as it is spelt, in capitals: GARÇON."""
    return game.spelling(word).upper()


def clock(milliseconds: int) -> str:
    """A duration as m:ss, rounded up to a whole second."""
    minutes, seconds = divmod(max(0, math.ceil(milliseconds / SECOND)), 60)
    return f"{minutes}:{seconds:02}"


def timestamp(moment: int, style: Literal["t", "F", "R"]) -> str:
    """A moment that Discord shows in each reader's own zone: as a time, in full, or relative to now."""
    return f"<t:{moment // SECOND}:{style}>"


def points(count: int) -> str:
    return trn("{count} point", "{count} points", count)


def percent(share: float) -> str:
    return tr("{number}%", number=round(100 * share))


def listing(items: Sequence[str], limit: int = 4) -> str:
    """The items as 'a, b and c', or as 'a, b, c and 5 others' if there are more than `limit`."""
    if len(items) > limit:
        items = [*items[: limit - 1], tr("{count} others", count=number(len(items) - limit + 1))]
    return (
        tr("{first} and {last}", first=", ".join(items[:-1]), last=items[-1])
        if len(items) > 1
        else "".join(items)
    )


def rows(label: str, cells: Iterable[str]) -> list[str]:
    """Wrap cells into lines that fit a phone. The first starts with the label, and the rest are indented."""
    lines, line = [], label
    for cell in cells:
        if len(line) + len(cell) >= WIDTH:
            lines.append(line.rstrip())
            line = " " * len(label)
        line = f"{line} {cell}"
    return [*lines, line.rstrip() or line]

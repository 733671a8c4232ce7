"""TextTwist's hints as text."""

from collections.abc import Callable
from functools import lru_cache

from data.definitions import clue
from engine.games.twist import Twist
from engine.messages import tr

_cached_clue = lru_cache(maxsize=1024)(clue)  # a board is redrawn at every guess


def hint_lines(twist: Twist, most: int | None = None, escape: Callable[[str], str] = str) -> list[str]:
    """A line for each of the latest hints whose word is still missing."""
    words = [word for word in twist.hinted if word not in twist.finds]
    return [_hint_line(word, escape) for word in (words[-most:] if most else words)]


def _hint_line(word: str, escape: Callable[[str], str]) -> str:
    length, letter = len(word), word[0].upper()
    if meaning := escape(_cached_clue(word)):
        return tr(
            "{length} letters, starts with {letter}: {meaning}", length=length, letter=letter, meaning=meaning
        )
    return tr("{length} letters, starts with {letter}", length=length, letter=letter)

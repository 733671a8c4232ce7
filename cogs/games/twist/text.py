"""TextTwist's hints as text."""

from collections.abc import Callable

from cogs.games.race.text import clue_line
from engine.games.twist.game import Twist


def hint_lines(twist: Twist, most: int | None = None, escape: Callable[[str], str] = str) -> list[str]:
    """A line for each of the latest hints whose word is still missing."""
    words = [word for word in twist.hinted if word not in twist.finds]
    return [clue_line(twist, word, escape) for word in (words[-most:] if most else words)]

"""TextTwist's hints as text."""

from collections.abc import Callable

from cogs.games.race.text import clue_line
from engine.games.twist.game import Twist


def hint_lines(twist: Twist, escape: Callable[[str], str]) -> list[str]:
    """A line for each hint whose word is still missing."""
    return [clue_line(twist, word, escape) for word in twist.hinted if word not in twist.finds]

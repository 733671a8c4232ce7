"""The ways to play a race, and the parts that each is made from.

A mode's name is stored in its puzzle. Other code asks the race's parts what to do, and not which mode it is.
"""

from dataclasses import dataclass
from enum import StrEnum, auto

from engine.messages import translatable
from engine.options import option
from engine.race.timings import Fixed, Nonstop, Relaxed, Timing


class Mode(StrEnum):
    RACE = auto()
    EVERYONE = auto()
    MARATHON = auto()
    RELAXED = auto()
    NONSTOP = auto()
    CHALLENGE = auto()


@dataclass(frozen=True, slots=True)
class Parts:
    timing: Timing
    name: str  # what menus and boards call the mode
    meaning: str  # a phrase for menus
    rules: str  # a sentence or two for /help
    is_named_on_board: bool = True
    has_sheets: bool = False  # each player has a race of their own: see `Everyone`
    is_endless: bool = False  # each round may earn another: see `Marathon`
    is_cooperative: bool = False  # it gives points, but no win and no rating
    is_contest: bool = False  # each player has one try at it, in a private round

    @property
    def has_set_length(self) -> bool:
        """Whether it is known in advance how long a game in this mode can last."""
        return self.timing.has_clock and not (self.is_endless or self.is_contest)


PARTS: dict[str, Parts] = {
    Mode.RACE: Parts(
        Fixed(),
        translatable("Race"),
        translatable("the first to find a word takes it"),
        translatable("The usual way to play. The first to find a word takes it, against the clock."),
        is_named_on_board=False,
    ),
    Mode.EVERYONE: Parts(
        Fixed(),
        translatable("Everyone scores"),
        translatable("each player can score every word"),
        translatable("Each player can score every word. Guesses are private, so use **Guess** or `/guess`."),
        has_sheets=True,
    ),
    Mode.MARATHON: Parts(
        Fixed(),
        translatable("Marathon"),
        translatable("a word with every letter earns the next round"),
        translatable("Find a word that uses every letter to earn the next round. Go for the record."),
        is_endless=True,
    ),
    Mode.RELAXED: Parts(
        Relaxed(),
        translatable("Relaxed"),
        translatable("no clock"),
        translatable("There is no clock. The round ends after a day with no find."),
    ),
    Mode.CHALLENGE: Parts(
        Fixed(),
        translatable("Challenge"),
        translatable("the same puzzle for all, each in their own time"),
        translatable("For a day, anyone can have one private try at the same puzzle. A card ranks them."),
        is_contest=True,
    ),
    Mode.NONSTOP: Parts(
        Nonstop(),
        translatable("Nonstop: solve it together"),
        "",
        translatable("A channel always has a game open, with no clock. A manager can set one up."),
        is_cooperative=True,
    ),
}


def mode_option(*modes: Mode) -> str:
    """Declare a game's `mode` option, which offers the plain race and these modes."""
    meanings = {mode.value: PARTS[mode].meaning for mode in (Mode.RACE, *modes)}
    return option(Mode.RACE.value, list(meanings), translatable("How to play"), meanings=meanings)

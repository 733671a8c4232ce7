"""The ways to play a race."""

from enum import StrEnum, auto

from engine.game import MINUTE
from engine.messages import translatable
from engine.options import option

NONSTOP_AFTER_FIRST_FIND = 240 * MINUTE
STALL = 5 * MINUTE  # with no find, after which a nonstop round gives a clue
LAST_FEW = 5  # words, of which it gives them


class Mode(StrEnum):
    RACE = auto()  # the first finder takes a word, against the clock
    EVERYONE = auto()  # each player may score every word, on a sheet of their own
    MARATHON = auto()  # a race in which each round must earn the next
    RELAXED = auto()  # no clock: it ends after a day with no find
    NONSTOP = auto()  # no clock, and the channel always has one

    @property
    def has_clock(self) -> bool:
        return self not in (Mode.RELAXED, Mode.NONSTOP)


_MEANINGS = {
    Mode.RACE: translatable("the first to find a word takes it"),
    Mode.EVERYONE: translatable("each player can score every word"),
    Mode.MARATHON: translatable("a full-length word earns the next round"),
    Mode.RELAXED: translatable("no clock"),
}


def mode_option(*modes: Mode) -> str:
    meanings = {mode.value: _MEANINGS[mode] for mode in (Mode.RACE, *modes)}
    return option(Mode.RACE.value, list(meanings), translatable("How to play"), meanings=meanings)

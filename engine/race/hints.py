"""Who may have a hint in a race, and how often. A hint costs everyone points, so it is rationed.

There is no limit in solo play, or for a round's starter until someone else has scored. Otherwise some
time must pass between hints, and each player but the starter may have two, plus one for every three finds.

A clue is different from a hint: it is free, and the round gives it unasked when play stalls on the last
few words, if its timing has clues.
"""

import random
from abc import abstractmethod
from collections.abc import Mapping
from enum import StrEnum, auto
from typing import ClassVar

from engine.game import NOBODY, Act, Move, Reason, Refused
from engine.lexicon import Lexicon
from engine.messages import tr
from engine.race.puzzle import RacePuzzle
from engine.race.rules import Race
from engine.race.timings import STALL

FREE_HINTS, FINDS_PER_HINT = 2, 3
LAST_FEW = 5  # clues are given only when no more words than this are left


class HintReason(StrEnum):
    SHARE_USED = auto()


class HintedRace(Race):
    """A race with hints. A subclass chooses what each one gives away."""

    hint_gap: ClassVar[int]  # the least time between two hints

    def __init__(self, puzzle: RacePuzzle, lexicon: Lexicon, starts_at: int) -> None:
        super().__init__(puzzle, lexicon, starts_at)
        self.hints: list[Move] = []
        self.clues: list[str] = []  # the words that have had one
        self._last_clue = starts_at

    @abstractmethod
    def _possible_hints(self) -> list[str]:
        """What may still be given away, each as the text of its move."""

    @property
    def wakes_at(self) -> int:
        if self.timing.gives_clues and self._next_clue():
            return min(self.deadline, max(self.find_times.latest, self._last_clue) + STALL)
        return self.deadline

    def pass_time(self) -> None:
        if self.wakes_at < self.deadline:
            self.record(Act(NOBODY, self.wakes_at), "clue", self._next_clue())
        else:
            super().pass_time()

    def own_reasons(self) -> Mapping[StrEnum, str]:
        share_used = tr(
            "you have had your share of hints: every {count} words that you find earn another",
            count=FINDS_PER_HINT,
        )
        return {**super().own_reasons(), HintReason.SHARE_USED: share_used}

    def hint(self, act: Act, rng: random.Random, *, is_starter: bool = False) -> Refused | None:
        """Give a hint if the player may have one."""
        if closed := self.closed_to(act):
            return closed
        if not (possible := self._possible_hints()):
            return Refused(Reason.NO_MORE_HINTS, act.player)
        if refused := self._ration(act, is_starter=is_starter):
            return refused
        self.record(act, "hint", rng.choice(possible))
        return None

    def _ration(self, act: Act, *, is_starter: bool) -> Refused | None:
        """Why this player may not have a hint now, or None if they may."""
        is_alone = is_starter and self.scores.keys() <= {act.player}
        if self.puzzle.solo or is_alone:
            return None
        share = FREE_HINTS + len(self.finds_by(act.player)) // FINDS_PER_HINT
        if not is_starter and sum(hint.player == act.player for hint in self.hints) >= share:
            return Refused(HintReason.SHARE_USED, act.player)
        if self.hints and (wait := self.hints[-1].at + self.hint_gap - act.at) > 0:
            return Refused(Reason.TOO_SOON, act.player, wait=wait)
        return None

    def _next_clue(self) -> str:
        """A word that has had no clue, once play has got down to the last few."""
        missing = self.missing if self.finds else []
        if len(missing) > LAST_FEW:
            return ""
        return next((word for word in missing if word not in self.clues and not self.is_hidden(word)), "")

    def _apply(self, move: Move) -> None:
        if move.kind == "hint":
            self.hints.append(move)
        elif move.kind == "clue":
            self.clues.append(move.text)
            self._last_clue = move.at
        else:
            super()._apply(move)

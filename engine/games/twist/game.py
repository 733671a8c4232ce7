"""TextTwist: find the words of three or more letters in a rack of six to eight.

Each extra letter doubles a word's points, and a hint halves them, rounding up. A rack is never shown
spelling a word. A cheat shows every word and makes the rest of the round practice. A match is a run
of rounds, all dealt at its start. Each opens with moves that carry the totals so far. In a marathon
a full-length word earns the next round, and the points of all its players add up to one score.
"""

import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum, auto

from engine.deal import Deal
from engine.errors import InputError
from engine.game import NOBODY, SECOND, Act, Ending, Move, Outcome, Reason, Refused, Run
from engine.games.twist.puzzles import TwistOptions, TwistPuzzle
from engine.games.twist.racks import (
    Rack,
    marathon_rack,
    scrambled,
)
from engine.hints import HintedRace
from engine.lexicon import MIN_WORD_LENGTH, Lexicon
from engine.messages import tr
from engine.modes import Mode

MATCH_PAUSE, MARATHON_PAUSE = 8 * SECOND, 4 * SECOND
CLEARING_BONUS = 25  # for a marathon's score


class TwistReason(StrEnum):
    NOT_EARNED = auto()


class Twist(HintedRace):
    name, puzzle_type = "twist", TwistPuzzle
    puzzle: TwistPuzzle
    hint_gap = 10 * SECOND

    def __init__(self, puzzle: TwistPuzzle, lexicon: Lexicon, starts_at: int) -> None:
        super().__init__(puzzle, lexicon, starts_at)
        self.cheater = NOBODY
        self.carried: Counter[int] = Counter()

    def points_for(self, word: str) -> int:
        points = 1 << (len(word) - MIN_WORD_LENGTH)
        return (points + 1) // 2 if word in self.hinted else points

    def own_reasons(self) -> Mapping[StrEnum, str]:
        return {
            **super().own_reasons(),
            Reason.NO_MORE_HINTS: tr("no missing word needs a hint"),
            TwistReason.NOT_EARNED: tr("first find a word that uses every letter"),
        }

    @property
    def hinted(self) -> list[str]:
        """The words that have had a hint, oldest first."""
        return [hint.text for hint in self.hints]

    @property
    def round_number(self) -> int:
        return self.puzzle.number

    @property
    def is_standard(self) -> bool:
        usual = TwistOptions()
        return (len(self.letters), self.puzzle.seconds) == (usual.size, usual.seconds)

    @property
    def is_revealed(self) -> bool:
        return super().is_revealed or self.cheater != NOBODY

    @property
    def totals(self) -> Counter[int]:
        """The match so far. Practice doesn't count, or a cheat would win it."""
        return self.carried + Counter({result.player: result.points for result in self.outcome().results})

    @property
    def was_played(self) -> bool:
        return bool(self.feed or self.sheets)

    @property
    def match_goes_on(self) -> bool:
        if self.mode is Mode.MARATHON:
            return self.was_played_out and self.has_earned_next
        return self.was_played_out and self.was_played and self.puzzle.number < self.puzzle.rounds

    @property
    def deals_as_it_goes(self) -> bool:
        return self.mode is Mode.MARATHON

    @property
    def has_earned_next(self) -> bool:
        is_found = any(len(word) == len(self.letters) for word in self.finds)
        return self.mode is Mode.MARATHON and is_found and not self.practice

    @property
    def clearing_bonus(self) -> int:
        return CLEARING_BONUS if self.is_cleared and not self.practice else 0

    @property
    def run_score(self) -> int:
        points = sum(find.points for find in self.finds.values() if find.counts)
        return self.puzzle.run_score + points + self.clearing_bonus

    @property
    def is_ranked_run(self) -> bool:
        """Whether it is a marathon that can be compared with others."""
        usual, puzzle = TwistOptions(), self.puzzle
        return (puzzle.first_size, puzzle.seconds, puzzle.word_list) == (usual.size, usual.seconds, "")

    def outcome(self) -> Outcome:
        outcome = super().outcome()
        players = {*self.carried, *(result.player for result in outcome.results)}
        return (
            replace(outcome, run=Run(self.run_score, tuple(sorted(players))))
            if self.is_ranked_run
            else outcome
        )

    def move_on(self, act: Act) -> Refused | None:
        """End a marathon's round early, once the next is earned."""
        if not self.has_earned_next:
            return Refused(
                TwistReason.NOT_EARNED if self.mode is Mode.MARATHON else Reason.NOT_IN_THIS_MODE, act.player
            )
        return self.stop(act, Ending.MOVED_ON)

    def carry(self, totals: Mapping[int, int]) -> None:
        for player, points in totals.items():
            self.record(Act(player, self.starts_at), "carry", str(points))

    def sequel(self, now: int, deal: Deal | None = None) -> "Twist | None":
        if not self.match_goes_on:
            return None
        puzzle = replace(self.puzzle, number=self.puzzle.number + 1, practice=False)
        if deal and self.mode is Mode.MARATHON:
            rack = marathon_rack(puzzle.first_size, puzzle.number, deal)
            mixed = Rack(scrambled(rack, self.lexicon, deal.rng), rack.words)
            return self._continued(replace(puzzle, run_score=self.run_score), mixed, now + MARATHON_PAUSE)
        rack, *rest = puzzle.upcoming
        puzzle = replace(puzzle, upcoming=tuple(rest))
        return self._continued(puzzle, rack, now + MATCH_PAUSE)

    def with_rack(self, rack: Rack, at: int, rng: random.Random) -> "Twist":
        """This round begun again, as practice, on letters that a player has set."""
        if self.mode in (Mode.MARATHON, Mode.NONSTOP):
            raise InputError(tr("This round's letters can't be changed. Stop it first."))
        mixed = Rack(scrambled(rack, self.lexicon, rng), rack.words)
        return self._continued(replace(self.puzzle, practice=True), mixed, at)

    def _continued(self, puzzle: TwistPuzzle, rack: Rack, at: int) -> "Twist":
        game = Twist(replace(puzzle, letters=rack.letters, words=rack.words), self.lexicon, at)
        if puzzle.rounds > 1 or self.mode is Mode.MARATHON:
            game.carry(self.totals)
        return game

    def cheat(self, act: Act) -> Refused | None:
        if closed := self.closed_to(act):
            return closed
        if self.mode is Mode.EVERYONE:
            return Refused(Reason.NOT_IN_THIS_MODE, act.player)
        if self.cheater:
            return Refused(Reason.ALREADY_DONE, act.player)
        self.record(act, "cheat")
        return None

    def _possible_hints(self) -> list[str]:
        if self.is_revealed:
            return []
        return [word for word in self.missing if word not in self.hinted and not self.is_hidden(word)]

    def _shuffled(self, rng: random.Random) -> str:
        return scrambled(Rack(self.letters, self.words), self.lexicon, rng, unlike=self.letters)

    def _apply(self, move: Move) -> None:
        match move.kind:
            case "cheat":
                self.cheater, self.practice = move.player, True
            case "carry":
                self.carried[move.player] += int(move.text)
            case _:
                super()._apply(move)

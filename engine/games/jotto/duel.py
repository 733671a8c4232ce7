"""A Jotto duel. Each side hunts the other's secret, a word of four or five different letters.

Side 0 starts. Against the computer, the first exact guess wins at once, and the player reports the
count of each computer guess. Between friends both get the same number of turns, so a draw is possible.
In a hunt (the daily) only the player guesses. The computer is asked for a guess with its clues alone.
"""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from engine.game import (
    DAY,
    MINUTE,
    MISS,
    NOBODY,
    Act,
    Ending,
    Game,
    Move,
    Outcome,
    Reason,
    Refused,
    Result,
)
from engine.games.jotto.clues import DEFAULT_SIZE, Clue, shared
from engine.games.jotto.levels import Computer, Level
from engine.games.jotto.puzzles import DuelPuzzle
from engine.games.jotto.refusals import DuelReason, duel_reasons, why_invalid
from engine.lexicon import Lexicon
from engine.reading import typed_or_commonest
from engine.trends import Gauge

TYPING_WINDOW = 2 * MINUTE  # for this long after a move, a typed word counts as a guess
HUNT_GUESSES = 20  # the guesses allowed in a hunt; also sets the scale of points against the computer
SECRETS_REMEMBERED = 20  # reusing one of this many latest secrets earns no points
MAX_FALSE_REPORTS = 1  # any more than this, and beating the computer earns no points
LEVEL_FACTORS = {Level.EASY: 1, Level.NORMAL: 2, Level.EXPERT: 3}  # multiply the points for a win


@dataclass(slots=True)
class Side:
    """One player in a duel. The computer's `player` is NOBODY."""

    player: int = NOBODY
    secret: str = ""
    spelling: str = ""  # of the secret. It is kept apart, so that no guess can change it or give it away
    guesses: list[Clue] = field(default_factory=list)  # at the other side's secret
    found: bool = False

    @property
    def clues(self) -> list[Clue]:
        """The guesses without the winning one, if there is one."""
        return self.guesses[:-1] if self.found else self.guesses

    @property
    def gauge(self) -> Gauge:
        """The guesses that the secret took. A search that was cut short says nothing about that."""
        return Gauge(len(self.guesses), 1) if self.found else Gauge()


@dataclass(frozen=True, slots=True)
class FalseReport:
    """A wrong count that the player gave for one of the computer's guesses."""

    guess: str
    said: int
    truth: int


class Duel(Game):
    name, puzzle_type = "jotto", DuelPuzzle
    puzzle: DuelPuzzle

    def __init__(self, puzzle: DuelPuzzle, lexicon: Lexicon, starts_at: int) -> None:
        super().__init__(puzzle, lexicon, starts_at)
        self.sides = (Side(), Side(NOBODY, puzzle.secret, lexicon.spellings.commonest(puzzle.secret)))
        self.moved_at = starts_at
        self.awaits_report = False
        self.false_reports: list[FalseReport] = []
        self.secret_reused = False
        self.last_mistake: Refused | FalseReport | None = None  # what was wrong with the latest move

    @property
    def deadline(self) -> int:
        return self.moved_at + DAY

    @property
    def is_accepted(self) -> bool:
        return bool(self.sides[1].secret)

    @property
    def to_move(self) -> Side:
        first, second = self.sides
        behind = self.puzzle.mode == "friend" and len(second.guesses) < len(first.guesses)
        return second if behind or not self.is_accepted else first

    @property
    def listens_until(self) -> int:
        """The time until which a typed word counts as a guess.

        After that it is treated as chat, so that conversation in the channel doesn't use up turns.
        """
        return self.moved_at + TYPING_WINDOW if self.is_accepted else 0

    @property
    def computer_clues(self) -> list[Clue]:
        """The computer's guesses and their true counts, without one that the player has yet to report."""
        clues = self.sides[1].clues
        return clues[:-1] if self.awaits_report else clues

    @property
    def winner(self) -> Side | None:
        first, second = self.sides
        if self.ending is Ending.COMPLETED:
            return None if first.found == second.found else first if first.found else second
        if self.ending in (Ending.STOPPED, Ending.TIME_UP) and self._is_under_way:
            loser = self.ended_by if self.ending is Ending.STOPPED else self.to_move.player
            return second if loser == first.player else first
        return None

    @property
    def forfeits_points(self) -> bool:
        """Whether beating the computer would earn nothing."""
        return self.secret_reused or len(self.false_reports) > MAX_FALSE_REPORTS

    @property
    def points(self) -> int:
        player = self.sides[0]
        if self.puzzle.mode == "friend" or self.puzzle.practice or not player.found or self.forfeits_points:
            return 0
        return LEVEL_FACTORS[Level(self.puzzle.level)] * max(1, HUNT_GUESSES + 1 - len(player.guesses))

    def own_reasons(self) -> Mapping[StrEnum, str]:
        return duel_reasons(self.puzzle.size)

    def side_of(self, player: int) -> Side | None:
        return next((side for side in self.sides if side.player == player), None)

    def facing(self, side: Side) -> Side:
        """The other side."""
        return self.sides[side is self.sides[0]]

    def seat(self, act: Act) -> None:
        """Put the acting player on the next free side.

        Call this for the starter, then for a challenged friend.
        """
        self.record(act, "seat")

    def give_secret(self, act: Act, word: str, *, reused: bool = False) -> Refused | None:
        """Set a player's secret. The starter goes first, and a friend accepts a challenge by giving theirs.

        `reused` says that the player had this secret in a recent duel, which forfeits their points.
        """
        if closed := self.closed_to(act):
            return closed
        if not any(side.player == act.player and not side.secret for side in self.sides):
            return Refused(Reason.ALREADY_DONE, act.player)
        if not self.sides[0].secret and act.player != self.sides[0].player:
            return Refused(Reason.NOT_YOUR_TURN, act.player)
        if reason := why_invalid(word, self.lexicon, self.puzzle.size):
            return Refused(reason, act.player)
        self._record_word(act, "secret", word)
        if reused:
            self.record(act, "reused")
        return None

    def guess(self, act: Act, word: str, computer: Computer, rng: random.Random) -> Clue | Refused:
        if refusal := self.closed_to(act) or self._out_of_turn(act):
            return refusal
        if self.awaits_report:
            return self._miss(act, DuelReason.REPORT_FIRST)
        side = self.to_move
        tried = DuelReason.ALREADY_TRIED if any(clue.guess == word for clue in side.guesses) else None
        # The secret wins even if it has left the word list since the duel began.
        if word != self.facing(side).secret and (
            reason := tried or why_invalid(word, self.lexicon, self.puzzle.size)
        ):
            return self._miss(act, reason)
        self._record_word(act, "guess", word)
        if self.puzzle.mode == "computer" and not side.found:
            reply = computer.guess(Level(self.puzzle.level), self.computer_clues, rng)
            self._record_word(Act(NOBODY, act.at), "guess", reply)
        if self._is_played_out():
            self.end(act, Ending.COMPLETED)
        return side.guesses[-1]

    def report(self, act: Act, turn: int, count: int) -> Refused | None:
        """Give the player's count for the computer's guess number `turn`.

        The turn is named so that a double tap can't answer the next guess as well.
        """
        if closed := self.closed_to(act):
            return closed
        if act.player != self.sides[0].player:
            return Refused(Reason.NOT_YOUR_TURN, act.player)
        if not self.awaits_report or turn != len(self.sides[1].guesses):
            return Refused(Reason.ALREADY_DONE, act.player)
        self.record(act, "report", str(count))
        return None

    def outcome(self) -> Outcome:
        first = self.sides[0]
        if self.puzzle.mode != "friend":
            counts = first.guesses and not self.puzzle.practice
            played = (Result(first.player, self.points, 1, gauge=first.gauge),) if counts else ()
            is_standard = self.puzzle.mode == "computer" and self.puzzle.size == DEFAULT_SIZE
            return Outcome(played, standard=is_standard)
        if self.ending is Ending.ABANDONED or not self._is_under_way:
            return Outcome()
        loser = self.winner and self.facing(self.winner)  # a draw has no loser, and counts as a win for both
        results = (
            Result(side.player, 0, 2 if side is loser else 1, side is not loser, gauge=side.gauge)
            for side in self.sides
        )
        return Outcome(tuple(results), contested=True)

    @property
    def _is_under_way(self) -> bool:
        """Whether both sides have guessed, or a secret has been found.

        Only then does resigning or running out of time count as a loss.
        """
        return bool(self.sides[1].guesses) or self.sides[0].found

    def _out_of_turn(self, act: Act) -> Refused | None:
        if not self.is_accepted:
            return Refused(Reason.NOT_STARTED, act.player)
        if act.player != self.to_move.player:
            return Refused(Reason.NOT_YOUR_TURN, act.player)
        return None

    def _miss(self, act: Act, reason: StrEnum) -> Refused:
        """Refuse a guess, and record the reason for the board to show.

        A repeat of the last refusal isn't recorded.
        """
        refused = Refused(reason, act.player)
        if refused != self.last_mistake:
            self.record(act, MISS, reason.value)
        return refused

    def _is_played_out(self) -> bool:
        first, second = self.sides
        if self.puzzle.mode == "hunt":
            return first.found or len(first.guesses) >= HUNT_GUESSES
        is_even = self.puzzle.mode == "computer" or len(first.guesses) == len(second.guesses)
        return is_even and (first.found or second.found)

    def _apply(self, move: Move) -> None:
        if move.kind == MISS:
            self.last_mistake = Refused(self.reason_named(move.text), move.player)
            return
        self.moved_at, self.last_mistake = max(self.moved_at, move.at), None
        match move.kind:
            case "seat":
                self.sides[self.sides[0].player != NOBODY].player = move.player
            case "secret":
                side = self.sides[bool(self.sides[0].secret)]
                side.secret = self.lexicon.alphabet.fold(move.text)
                side.spelling = typed_or_commonest(self._right_spellings(side.secret), move.text)
            case "reused":
                self.secret_reused = True
            case "guess":
                side = self.sides[1] if move.player == NOBODY else self.to_move
                word, secret = self._word_of(move), self.facing(side).secret
                side.guesses.append(Clue(word, shared(word, secret)))
                side.found = word == secret
                self.awaits_report = move.player == NOBODY and not (self.puzzle.autoscore or side.found)
            case "report":
                self.awaits_report, truth = False, self.sides[1].guesses[-1]
                if int(move.text) != truth.count:
                    self.last_mistake = FalseReport(truth.guess, int(move.text), truth.count)
                    self.false_reports.append(self.last_mistake)
            case _:
                raise ValueError(f"{self.name} has no move {move.kind!r}")

"""Unscramble: a run of scrambled words, each taken by the first player to use all of its letters.

One round holds the whole run, which is dealt at its start. After each third of a word's time a letter
is put in its place, and the word is worth less. The run stops after three words that nobody tried.
A guess is judged against the word that was open when it was made, however late it is heard.
Any anagram of the answer will do, unless it is another of the run's answers, as quiet is beside quite.
"""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum, auto
from itertools import takewhile

from engine.game import NEVER, NOBODY, POSTPONE, SECOND, Act, Ending, Move, Reason, Refused
from engine.games.unscramble.puzzles import STAGES, UnscrambleOptions, UnscramblePuzzle, scrambled
from engine.games.unscramble.turns import Turn, WordClock
from engine.letters import letters_out, signature
from engine.lexicon import Lexicon
from engine.messages import tr
from engine.race.rules import Answer, Race, Scored
from engine.race.timings import STALL
from engine.spellings import Entry

MAX_UNTRIED = 3  # the run stops after this many words in a row that nobody tried
MAX_WORDS_IN_A_TRY = 2  # a message with more words than this is chat
MIN_NEAR_MISS_LENGTH = 5  # with fewer letters, too much chat is one letter away


class UnscrambleReason(StrEnum):
    NOT_THE_LETTERS = auto()
    WORD_CLOSED = auto()
    ANOTHER_ANSWER = auto()


class Unscramble(Race):
    name, puzzle_type = "unscramble", UnscramblePuzzle
    puzzle: UnscramblePuzzle

    def __init__(self, puzzle: UnscramblePuzzle, lexicon: Lexicon, starts_at: int) -> None:
        super().__init__(puzzle, lexicon, starts_at)
        self.turns: list[Turn] = []
        self._open_next(starts_at)

    @property
    def turn(self) -> Turn:
        return self.turns[-1]

    @property
    def deadline(self) -> int:
        """When the run ends if nobody does anything more."""
        if not self.timing.has_clock:
            return super().deadline
        words_left = len(self.puzzle.jumbles) - len(self.turns) + 1
        words_until_given_up = MAX_UNTRIED + 1 - self._untried_in_a_row
        return self.turn.clock.end_of_words(min(words_left, words_until_given_up))

    @property
    def wakes_at(self) -> int:
        return min(self.turn.clock.end_of_stage(self.turn.stage), self.deadline)

    @property
    def wakes_to_close(self) -> bool:
        return self.turn.stage == STAGES - 1

    @property
    def is_standard(self) -> bool:
        return UnscrambleOptions(len(self.puzzle.jumbles), self.puzzle.seconds) == UnscrambleOptions()

    @property
    def was_played(self) -> bool:
        return any(turn.was_tried for turn in self.turns)

    @property
    def is_cleared(self) -> bool:
        return self.turn.is_closed and len(self.turns) == len(self.puzzle.jumbles)

    @property
    def missing(self) -> list[str]:
        return [turn.jumble.answer for turn in self.turns if not turn.find]

    @property
    def asked(self) -> list[str]:
        return [turn.jumble.answer for turn in self.turns]

    def asked_for(self, word: str) -> str | None:
        turn = self._turn_of(word)
        return turn.jumble.answer if turn else None

    def missed_by(self, player: int) -> list[str]:
        return [turn.jumble.answer for turn in self.turns if not (turn.find and turn.find.player == player)]

    def answers(self) -> list[Answer]:
        finds = {place: turn.find for place, turn in enumerate(self.turns)}
        return [
            Answer(
                each.answer,
                each.twin or self.words.entries.get(each.answer),
                finds.get(place),
                place in finds,
            )
            for place, each in enumerate(self.puzzle.jumbles)
        ]

    def entry_of(self, word: str) -> Entry | None:
        twins = (turn.jumble.twin for turn in reversed(self.turns) if turn.jumble.answer == word)
        return next(twins, None) or super().entry_of(word)

    def points_for(self, word: str, at: int = NEVER) -> int:
        turn = self._turn_of(word, at)
        return turn.worth if turn else 0

    def own_reasons(self) -> Mapping[StrEnum, str]:
        return {
            UnscrambleReason.NOT_THE_LETTERS: tr("use every letter, once each"),
            UnscrambleReason.WORD_CLOSED: tr("too late for that word"),
            UnscrambleReason.ANOTHER_ANSWER: tr("a word, but not this one"),
        }

    def tries_in(self, words: Sequence[str], at: int) -> list[str]:
        """The words of a typed message that count as guesses at the word that was open at the time.

        A word counts if it has exactly the right letters, or is sent alone and is one letter out.
        """
        if len(words) > MAX_WORDS_IN_A_TRY:
            return []
        letters = self.puzzle.jumbles[self._place_at(at)].answer
        leeway = 1 if len(words) == 1 and len(letters) >= MIN_NEAR_MISS_LENGTH else 0
        return [word for word in words if letters_out(word, letters) <= leeway]

    def would_score(self, word: str) -> bool:
        """This may be asked before the clock has caught up, so it doesn't check which word is open."""
        turn = self._turn_of(word)
        return self._accepts(word) and not (turn and (turn.find or self._why_not_answer(word, turn)))

    def guess(self, act: Act, word: str) -> Scored | Refused:
        if closed := self.closed_to(act):
            return closed
        self._catch_up(act.at)
        turn = self._turn_of(word, act.at)
        if turn and turn.find:
            return Refused(Reason.TAKEN, act.player, finder=turn.find.player)
        if turn and turn.jumble is not self.puzzle.jumbles[self._place_at(act.at)]:
            return Refused(UnscrambleReason.WORD_CLOSED, act.player)
        if act.at >= self.turn.clock.opened_at:
            return super().guess(act, word)
        # It was made in time, but is heard after the run has moved on.
        if not turn or self._why_not_answer(word, turn):
            return Refused(UnscrambleReason.WORD_CLOSED, act.player)
        self.retire_aliases(act)
        self._record_word(act, "find", word)
        return self.feed[-1]

    def skip(self, act: Act, number: int) -> Refused | None:
        """Give up the word of that number, unless another has opened since the player saw it."""
        if closed := self.closed_to(act):
            return closed
        if not number == len(self.turns) == self._place_at(act.at) + 1:
            return Refused(UnscrambleReason.WORD_CLOSED, act.player)
        self.record(act, "skip")
        self._end_if_cleared(act)
        return None

    def pass_time(self) -> None:
        act = Act(NOBODY, self.wakes_at)
        if not self.timing.has_clock and act.at == self.deadline:
            self.end(act, Ending.TIME_UP)
            return
        self.record(act, "lapse" if self.wakes_to_close else "reveal")
        if self.turn.is_closed:
            self.end(act, Ending.COMPLETED if self.is_cleared else Ending.TIME_UP)

    def apply(self, move: Move) -> None:
        super().apply(move)
        if move.kind == POSTPONE:
            first = self.turns[0]
            runs_from = self.starts_at if self.timing.has_clock else NEVER
            first.clock = replace(first.clock, opened_at=self.starts_at, runs_from=runs_from)

    @property
    def _untried_in_a_row(self) -> int:
        return len(list(takewhile(lambda turn: not turn.was_tried, reversed(self.turns))))

    def _place_at(self, at: int) -> int:
        """Which word was open at a time, or will be once the clock has caught up."""
        if at < self.turn.clock.opened_at:
            return sum(turn.clock.opened_at <= at for turn in self.turns[1:])
        return min(len(self.turns) + self.turn.clock.words_ended_by(at), len(self.puzzle.jumbles)) - 1

    def _catch_up(self, at: int) -> None:
        """Pass any time that was due before a guess. After a restart, guesses are played before timers."""
        while not self.ending and self.wakes_at <= at:
            self.pass_time()

    def _turn_of(self, word: str, at: int = NEVER) -> Turn | None:
        """The turn that a word is meant for: its own, or else the latest that had its letters by a time."""
        key = signature(word)
        opened = self.turns[: self._place_at(at) + 1] if at < self.turn.clock.opened_at else self.turns
        same = [turn for turn in reversed(opened) if signature(turn.jumble.answer) == key]
        return next((turn for turn in same if turn.jumble.answer == word), same[0] if same else None)

    def _accepts(self, word: str) -> bool:
        return word in self.words.board or word in self.words.bonus

    def _why_invalid(self, word: str) -> StrEnum | None:
        if self._turn_of(word) is not self.turn:
            return UnscrambleReason.NOT_THE_LETTERS
        return self._why_not_answer(word, self.turn)

    def _why_not_answer(self, word: str, turn: Turn) -> StrEnum | None:
        """Why an arrangement of a turn's letters doesn't take it, or None if it does."""
        if word in self.words.board and word != turn.jumble.answer:
            return UnscrambleReason.ANOTHER_ANSWER
        return None if self._accepts(word) else Reason.NOT_A_WORD

    def _may_repeat(self, word: str) -> bool:
        # A near miss may have been chat, so its text is neither shown nor stored.
        return len(word) == len(self.letters) and super()._may_repeat(word)

    def _shuffled(self, rng: random.Random) -> str:
        return scrambled(self.letters, self.words, self.lexicon, rng, unlike=self.letters) or self.letters

    def _apply(self, move: Move) -> None:
        match move.kind:
            case "reveal":
                self._apply_reveal(move)
            case "lapse":
                self._close(move.at)
            case "skip":
                self.turn.skipper, self.turn.was_tried = move.player, True
                self._close(move.at)
            case "find":
                self._apply_find(move)
            case _:
                if move.kind == "miss":
                    self.turn.was_tried = True
                    self._start_clock(move.at)
                super()._apply(move)

    def _apply_find(self, move: Move) -> None:
        word = self._word_of(move)
        turn = self._turn_of(word, move.at) or self.turn
        turn.stage, turn.was_tried = turn.clock.stage_at(move.at), True
        # Any anagram is as good as the answer, so none is a bonus word.
        turn.find = Scored(move.player, word, self.points_for(word, move.at), False, not self.practice)
        if not turn.is_closed:
            self._close(move.at)
        self._count(turn.find, move.at)
        self.feed.append(turn.find)

    def _apply_reveal(self, move: Move) -> None:
        turn = self.turn
        turn.stage += 1
        if not self.timing.has_clock:  # release 1.1.0 also stored these for a word that nobody had tried
            turn.clock = replace(turn.clock, runs_from=move.at - turn.stage * STALL)

    def _start_clock(self, at: int) -> None:
        if self.turn.clock.runs_from == NEVER:
            self.turn.clock = replace(self.turn.clock, runs_from=at)

    def _close(self, at: int) -> None:
        self.turn.is_closed = True
        self.feed.clear()
        if not self.is_cleared and self._untried_in_a_row < MAX_UNTRIED:
            self._open_next(at)

    def _open_next(self, at: int) -> None:
        jumble = self.puzzle.jumbles[len(self.turns)]
        if self.timing.has_clock:
            clock = WordClock(at, self.puzzle.seconds * SECOND, runs_from=at)
        else:
            clock = WordClock(at, STAGES * STALL, runs_from=NEVER, next_waits=True)
        self.turns.append(Turn(jumble, clock))
        self.letters = jumble.letters

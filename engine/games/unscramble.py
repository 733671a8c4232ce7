"""Unscramble: a run of scrambled words, each taken by the first player to use all of its letters.

One round holds the whole run, which is dealt at its start. After each third of a word's time a letter
is put in its place, and the word is worth less. The run stops after three words that nobody tried.
A guess is judged against the word that was open when it was made, however late it is heard.
"""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import takewhile
from typing import Any

from engine.deal import Deal
from engine.errors import UnfitList
from engine.game import NEVER, NOBODY, SECOND, Act, Ending, Move, Reason, Refused
from engine.letters import can_make, signature
from engine.lexicon import NO_HOUSE_WORDS, HouseWords, Lexicon, Words
from engine.messages import tr, translatable
from engine.modes import STALL
from engine.options import Options, option
from engine.race import Race, RacePuzzle, Scored, as_dealt, scramble

COMMON_SIZES, LIST_SIZES = range(5, 9), range(3, 16)
STAGES = 3  # of a word's time. Each but the first begins with a letter put in its place
MOST_UNTRIED = 3
MOST_IN_A_TRY = 2  # words in a message
SHORTEST_NEAR_MISS = 5  # with fewer letters, too much chat is one letter away
CANDIDATES = 1000  # enough for a run, even if they include every word that is remembered


@dataclass(frozen=True)
class UnscrambleOptions(Options):
    words: int = option(10, range(1, 51), translatable("How many words"))
    seconds: int = option(30, range(10, 121), translatable("The time for each word"))


class UnscrambleReason(StrEnum):
    NOT_THE_LETTERS = auto()
    WORD_CLOSED = auto()


@dataclass(frozen=True, slots=True)
class Jumble:
    answer: str
    letters: str  # scrambled
    reveals: Sequence[int]  # the places in the answer that are given away, in order

    def packed(self) -> list[object]:
        return [self.answer, self.letters, self.reveals]


@dataclass(frozen=True, kw_only=True)
class UnscramblePuzzle(RacePuzzle):
    """Its board words are the answers, and its bonus words their anagrams. `seconds` is for each word."""

    jumbles: tuple[Jumble, ...]

    @classmethod
    def unpack(cls, fields: dict[str, Any]) -> dict[str, Any]:
        jumbles = (Jumble(answer, letters, tuple(reveals)) for answer, letters, reveals in fields["jumbles"])
        return super().unpack(fields) | {"jumbles": tuple(jumbles)}


@dataclass(frozen=True, slots=True)
class WordClock:
    """All of a word's timing. In a nonstop run it waits for someone to try the word."""

    opened_at: int
    length: int
    runs_from: int  # NEVER while it waits
    next_waits: bool = False

    def stage_at(self, at: int) -> int:
        """How many letters are in place by then."""
        return sum(self.end_of_stage(stage) <= at for stage in range(STAGES - 1))

    def end_of_stage(self, stage: int) -> int:
        return self.runs_from + self.length * (stage + 1) // STAGES

    def end_of_words(self, count: int = 1) -> int:
        """When so many words will have run out, this one first, if nobody takes any."""
        return self.runs_from + count * self.length

    def words_ended_by(self, at: int) -> int:
        ended = max(0, (at - self.runs_from) // self.length)
        return min(ended, 1) if self.next_waits else ended


@dataclass(slots=True)
class Turn:
    """A word that has been shown, and what became of it."""

    jumble: Jumble
    clock: WordClock
    stage: int = 0
    was_tried: bool = False
    is_closed: bool = False
    skipper: int = NOBODY
    find: Scored | None = None

    @property
    def worth(self) -> int:
        return len(self.jumble.answer) * (STAGES - self.stage) // STAGES

    @property
    def pattern(self) -> str:
        """The answer, with an underscore for each letter that is not yet in its place."""
        placed = self.jumble.reveals[: self.stage]
        return "".join(char if place in placed else "_" for place, char in enumerate(self.jumble.answer))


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
        if not self.mode.has_clock:
            return super().deadline
        words_left = len(self.puzzle.jumbles) - len(self.turns) + 1
        patience = MOST_UNTRIED + 1 - self._untried_in_a_row
        return self.turn.clock.end_of_words(min(words_left, patience))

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
    def is_cleared(self) -> bool:
        return self.turn.is_closed and len(self.turns) == len(self.puzzle.jumbles)

    @property
    def missing(self) -> list[str]:
        return [turn.jumble.answer for turn in self.turns if not turn.find]

    def points_for(self, word: str) -> int:
        turn = self._turn_of(word)
        return turn.worth if turn else 0

    def own_reasons(self) -> Mapping[StrEnum, str]:
        return {
            UnscrambleReason.NOT_THE_LETTERS: tr("use every letter, once each"),
            UnscrambleReason.WORD_CLOSED: tr("too late for that word"),
        }

    def tries_in(self, words: Sequence[str], at: int) -> list[str]:
        """Those words of a short message that arrange the letters, or a lone word that is one letter out."""
        if len(words) > MOST_IN_A_TRY:
            return []
        letters = Counter(self.puzzle.jumbles[self._place_at(at)].answer)
        leeway = 1 if len(words) == 1 and letters.total() >= SHORTEST_NEAR_MISS else 0
        return [
            word
            for word in words
            if max((Counter(word) - letters).total(), (letters - Counter(word)).total()) <= leeway
        ]

    def guess(self, act: Act, word: str) -> Scored | Refused:
        if closed := self.closed_to(act):
            return closed
        turn = self._turn_of(word)
        if turn and turn.find:
            return Refused(Reason.TAKEN, act.player, finder=turn.find.player)
        if turn and turn.jumble is not self.puzzle.jumbles[self._place_at(act.at)]:
            return Refused(UnscrambleReason.WORD_CLOSED, act.player)
        if act.at >= self.turn.clock.opened_at:
            self._catch_up(act.at)
            return super().guess(act, word)
        # It was made in time, but is heard after the run has moved on.
        if not (turn and self._accepts(word)):
            return Refused(UnscrambleReason.WORD_CLOSED, act.player)
        self.record(act, "find", word)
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
        if not self.mode.has_clock and act.at == self.deadline:
            self.end(act, Ending.TIME_UP)
            return
        self.record(act, "lapse" if self.wakes_to_close else "reveal")
        if self.turn.is_closed:
            self.end(act, Ending.COMPLETED if self.is_cleared else Ending.TIME_UP)

    def apply(self, move: Move) -> None:
        super().apply(move)
        if move.kind == "postpone":
            self.turns[0].clock = replace(
                self.turns[0].clock, opened_at=self.starts_at, runs_from=self.starts_at
            )

    @property
    def _untried_in_a_row(self) -> int:
        return len(list(takewhile(lambda turn: not turn.was_tried, reversed(self.turns))))

    def _place_at(self, at: int) -> int:
        """Which word was open at a time, or will be once the clock has caught up."""
        if at < self.turn.clock.opened_at:
            return sum(turn.clock.opened_at <= at for turn in self.turns[1:])
        return min(len(self.turns) + self.turn.clock.words_ended_by(at), len(self.puzzle.jumbles)) - 1

    def _catch_up(self, at: int) -> None:
        while not self.ending and self.wakes_at <= at:
            self.pass_time()

    def _turn_of(self, word: str) -> Turn | None:
        key = signature(word)
        return next((turn for turn in reversed(self.turns) if signature(turn.jumble.answer) == key), None)

    def _accepts(self, word: str) -> bool:
        return word in self.words.board or word in self.words.bonus

    def _fault_in(self, word: str) -> StrEnum | None:
        if self._turn_of(word) is not self.turn:
            return UnscrambleReason.NOT_THE_LETTERS
        return None if self._accepts(word) else Reason.NOT_A_WORD

    def _may_repeat(self, word: str) -> bool:
        # A near miss may have been chat, so its text is neither shown nor stored.
        return len(word) == len(self.letters) and super()._may_repeat(word)

    def _shuffled(self, rng: random.Random) -> str:
        return _scrambled(self.letters, self.words, self.lexicon, rng, unlike=self.letters) or self.letters

    def _apply(self, move: Move) -> None:
        match move.kind:
            case "reveal":
                self.turn.stage += 1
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
        turn = self._turn_of(move.text) or self.turn
        turn.stage, turn.was_tried = turn.clock.stage_at(move.at), True
        if not turn.is_closed:
            self._close(move.at)
        super()._apply(move)
        # Any anagram is as good as the answer, so none is a bonus.
        turn.find = self.finds[move.text] = self.feed[-1] = replace(self.finds[move.text], bonus=False)
        self._start_clock(move.at)

    def _start_clock(self, at: int) -> None:
        if self.turn.clock.runs_from == NEVER:
            self.turn.clock = replace(self.turn.clock, runs_from=at)

    def _close(self, at: int) -> None:
        self.turn.is_closed = True
        self.feed.clear()
        if not self.is_cleared and self._untried_in_a_row < MOST_UNTRIED:
            self._open_next(at)

    def _open_next(self, at: int) -> None:
        jumble = self.puzzle.jumbles[len(self.turns)]
        if self.mode.has_clock:
            clock = WordClock(at, self.puzzle.seconds * SECOND, runs_from=at)
        else:
            clock = WordClock(at, STAGES * STALL, runs_from=NEVER, next_waits=True)
        self.turns.append(Turn(jumble, clock))
        self.letters = jumble.letters


def new_puzzle(
    options: UnscrambleOptions,
    lexicon: Lexicon,
    rng: random.Random,
    house: HouseWords = NO_HOUSE_WORDS,
    recent: Sequence[str] = (),
) -> UnscramblePuzzle:
    """Deal a run in which no two words have the same letters. A short list makes a short run."""
    jumbles: dict[str, Jumble] = {}
    accepted: set[str] = set()
    denied: set[str] = set()
    for answer in _candidates(lexicon, rng, house, recent):
        if len(jumbles) == options.words:
            break
        key, tiles = signature(answer), set(answer)
        anagrams = (
            {*lexicon.anagrams(key), *house.anagrams.get(key, "").split()} - house.denied - lexicon.slurs
        )
        banned = tuple(word for word in house.denied if tiles.issuperset(word) and can_make(word, key))
        words = Words((answer,), tuple(anagrams), banned)
        if key not in jumbles and (letters := _scrambled(answer, words, lexicon, rng)):
            jumbles[key] = Jumble(answer, letters, tuple(rng.sample(range(len(answer)), STAGES - 1)))
            accepted |= anagrams
            denied.update(banned)
    if not jumbles:
        raise UnfitList(tr("No word there can be scrambled: each is denied, or spells a word in any order."))
    run = tuple(rng.sample(list(jumbles.values()), len(jumbles)))
    answers = {jumble.answer for jumble in run}
    words = Words(
        *(
            tuple(sorted(tier, key=lexicon.alphabet.board_order))
            for tier in (answers, accepted - answers, denied)
        )
    )
    return UnscramblePuzzle(letters=run[0].letters, words=words, seconds=options.seconds, jumbles=run)


def deal_puzzle(options: UnscrambleOptions, deal: Deal) -> UnscramblePuzzle:
    puzzle = new_puzzle(options, deal.lexicon, deal.rng, deal.house, deal.recent)
    for answer in puzzle.words.board:
        deal.remember(answer)
    return as_dealt(puzzle, deal)


def daily_puzzle(lexicon: Lexicon, rng: random.Random) -> UnscramblePuzzle:
    return replace(new_puzzle(UnscrambleOptions(), lexicon, rng), solo=True)


def _candidates(lexicon: Lexicon, rng: random.Random, house: HouseWords, recent: Sequence[str]) -> list[str]:
    """Answers in a random order, and then those with `recent` signatures, the least recent first."""
    source = house.listed_of(LIST_SIZES) or [word for size in COMMON_SIZES for word in lexicon.everyday(size)]
    pool = [word for word in source if word not in house.denied and word not in lexicon.blocked]
    ages = {key: age for age, key in enumerate(recent)}
    drawn = rng.sample(pool, min(len(pool), CANDIDATES))
    return sorted(drawn, key=lambda word: -ages.get(signature(word), len(recent)))


def _scrambled(letters: str, words: Words, lexicon: Lexicon, rng: random.Random, unlike: str = "") -> str:
    """An order that spells no word and hides no blocked or denied one. Empty if none can be found."""

    def is_fit(order: str) -> bool:
        is_word = order in lexicon or order in words.board or order in words.bonus
        hides_denied = any(word in order for word in words.denied)
        return not (is_word or hides_denied or order == unlike or lexicon.hides_blocked(order))

    order = scramble(letters, rng, is_fit)
    return order if is_fit(order) else ""

"""TextTwist: find the words of three or more letters in a rack of six to eight.

Each extra letter doubles a word's points, and a hint halves them, rounding up. A rack is never shown
spelling a word. A cheat shows every word and makes the rest of the round practice. A match is a run
of rounds, all dealt at its start. Each opens with moves that carry the totals so far.
"""

import random
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from engine.errors import InputError
from engine.game import NOBODY, SECOND, Act, Ending, Move, Reason, Refused
from engine.hints import HintedRace
from engine.letters import read_letters, signature
from engine.lexicon import NO_HOUSE_WORDS, SHORTEST, HouseWords, Lexicon, Words
from engine.messages import tr, translatable
from engine.options import Options, option
from engine.race import RacePuzzle, scramble

SIZES = range(6, 9)
FAIR_WORD_COUNTS = range(12, 41)
RACKS_REMEMBERED = 200
MOST_DRAWS = 300
MATCH_PAUSE = 8 * SECOND


@dataclass(frozen=True)
class TwistOptions(Options):
    seconds: int = option(60, range(10, 601), translatable("How long each round lasts"))
    size: int = option(6, SIZES, translatable("How many letters"))
    rounds: int = option(1, range(1, 11), translatable("Play a match of this many rounds"), in_terminal=False)


@dataclass(frozen=True, slots=True)
class Rack:
    letters: str
    words: Words

    def packed(self) -> list[object]:
        return [self.letters, self.words]


@dataclass(frozen=True, kw_only=True)
class TwistPuzzle(RacePuzzle):
    number: int = 1  # which round of the match this is
    rounds: int = 1
    upcoming: tuple[Rack, ...] = ()  # scrambled already

    @classmethod
    def unpack(cls, fields: dict[str, Any]) -> dict[str, Any]:
        racks = (Rack(letters, Words.unpacked(tiers)) for letters, tiers in fields.get("upcoming", ()))
        return super().unpack(fields) | {"upcoming": tuple(racks)}


def chosen_rack(text: str, lexicon: Lexicon, house: HouseWords = NO_HOUSE_WORDS) -> Rack:
    letters = read_letters(text, SIZES, "A rack")
    words = lexicon.words_from(letters, house)
    if not words.board:
        raise InputError(tr("Those letters make no word for the board. Try others, with a vowel or two."))
    return Rack(letters, words)


def random_rack(
    size: int,
    lexicon: Lexicon,
    rng: random.Random,
    house: HouseWords = NO_HOUSE_WORDS,
    recent: Collection[str] = (),
) -> Rack:
    """An everyday word's letters, with a fair number of words, and none of the `recent` signatures."""
    everyday = lexicon.everyday(size)
    # A third or more of the words are fair, so only a deny list that leaves almost none uses up the draws.
    for word in rng.sample(everyday, min(len(everyday), MOST_DRAWS)):
        if word not in house.denied and signature(word) not in recent:
            words = lexicon.words_from(word, house)
            if len(words.board) in FAIR_WORD_COUNTS:
                return Rack(word, words)
    raise InputError(tr("This server denies so many words that no fair rack is left. See /words list."))


def listed_rack(
    size: int | None, lexicon: Lexicon, rng: random.Random, house: HouseWords, recent: Sequence[str] = ()
) -> Rack:
    """A rack from a list: one not in `recent` (newest first), else the one met longest ago."""
    sizes = SIZES if size is None else (size,)
    heads = sorted(word for word in house.listed - house.denied - lexicon.blocked if len(word) in sizes)
    if not heads and size:
        raise InputError(tr("That list has no word of {size} letters that isn't denied.", size=size))
    if not heads:
        raise InputError(tr("That list has no word of 6 to 8 letters that isn't denied."))
    age = {key: recent.index(key) for key in recent}
    rng.shuffle(heads)
    word = max(heads, key=lambda head: age.get(signature(head), len(recent)))
    return Rack(word, lexicon.words_from(word, house))


def scrambled(rack: Rack, lexicon: Lexicon, rng: random.Random, unlike: str = "") -> str:
    def is_fit(order: str) -> bool:
        spelled = order in lexicon or order in rack.words.board or order in rack.words.bonus
        denied = any(word in order for word in rack.words.denied)
        return not (spelled or denied or order == unlike or lexicon.hides_blocked(order))

    return scramble(rack.letters, rng, is_fit)


def new_puzzle(racks: Sequence[Rack], seconds: int, lexicon: Lexicon, rng: random.Random) -> TwistPuzzle:
    """The first round of a match that has one round for each rack."""
    first, *rest = (Rack(scrambled(rack, lexicon, rng), rack.words) for rack in racks)
    return TwistPuzzle(
        letters=first.letters, words=first.words, seconds=seconds, rounds=len(racks), upcoming=tuple(rest)
    )


def daily_puzzle(lexicon: Lexicon, rng: random.Random) -> TwistPuzzle:
    options = TwistOptions()
    rack = random_rack(options.size, lexicon, rng)
    return replace(new_puzzle([rack], options.seconds, lexicon, rng), solo=True)


class Twist(HintedRace):
    name, puzzle_type = "twist", TwistPuzzle
    puzzle: TwistPuzzle
    hint_gap = 10 * SECOND

    def __init__(self, puzzle: TwistPuzzle, lexicon: Lexicon, starts_at: int) -> None:
        super().__init__(puzzle, lexicon, starts_at)
        self.cheater = NOBODY
        self.carried: Counter[int] = Counter()

    def points_for(self, word: str) -> int:
        points = 1 << (len(word) - SHORTEST)
        return (points + 1) // 2 if word in self.hinted else points

    def own_reasons(self) -> Mapping[StrEnum, str]:
        return {**super().own_reasons(), Reason.NO_MORE_HINTS: tr("no missing word needs a hint")}

    @property
    def hinted(self) -> list[str]:
        """The words that have had a hint, oldest first."""
        return [hint.text for hint in self.hints]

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
        return bool(self.feed)

    @property
    def match_goes_on(self) -> bool:
        played_out = self.ending in (Ending.TIME_UP, Ending.COMPLETED)
        return played_out and self.was_played and self.puzzle.number < self.puzzle.rounds

    def carry(self, totals: Mapping[int, int]) -> None:
        for player, points in totals.items():
            self.record(Act(player, self.starts_at), "carry", str(points))

    def sequel(self, now: int) -> "Twist | None":
        if not self.match_goes_on:
            return None
        rack, *rest = self.puzzle.upcoming
        puzzle = replace(self.puzzle, number=self.puzzle.number + 1, upcoming=tuple(rest), practice=False)
        return self._continued(puzzle, rack, now + MATCH_PAUSE)

    def with_rack(self, rack: Rack, at: int, rng: random.Random) -> "Twist":
        """This round begun again, as practice, on letters that a player has set."""
        mixed = Rack(scrambled(rack, self.lexicon, rng), rack.words)
        return self._continued(replace(self.puzzle, practice=True), mixed, at)

    def _continued(self, puzzle: TwistPuzzle, rack: Rack, at: int) -> "Twist":
        game = Twist(replace(puzzle, letters=rack.letters, words=rack.words), self.lexicon, at)
        if puzzle.rounds > 1:
            game.carry(self.totals)
        return game

    def cheat(self, act: Act) -> Refused | None:
        if closed := self.closed_to(act):
            return closed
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

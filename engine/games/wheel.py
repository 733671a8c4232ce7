"""Wordwheel: find a nine-letter word, and every shorter word that uses the centre letter.

`letters` is the centre followed by the rim, clockwise from the top. A word scores its length less
two; the nine-letter word scores 20, less 2 for each hint. The puzzle holds the words of every centre,
because a rescramble moves it and makes the rest of the round practice.
"""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from engine import messages
from engine.deal import Deal
from engine.errors import InputError, UnfitList
from engine.game import NOBODY, SECOND, Act, Move, Reason, Refused
from engine.hints import HintedRace
from engine.letters import A_TO_Z, Alphabet
from engine.lexicon import NO_HOUSE_WORDS, SHORTEST, HouseWords, Lexicon, Words
from engine.messages import tr, translatable
from engine.modes import Mode, mode_option
from engine.options import YES_OR_NO, Options, option
from engine.race import RacePuzzle, as_dealt, scramble

SIZE = 9
FAIR_WORD_COUNTS = range(20, 61)
NINE_POINTS, HINT_COST = 20, 2
TARGET_SHARES = (0.4, 0.6, 0.8)  # Good, Very good, Excellent
# Where each of `letters` sits in a three-by-three grid, row by row.
GRID = ((8, 1, 2), (7, 0, 3), (6, 5, 4))


class WheelReason(StrEnum):
    NO_CENTRE = auto()
    NINE_ONLY = auto()
    NO_OTHER_CENTRE = auto()


@dataclass(frozen=True)
class WheelOptions(Options):
    minutes: int = option(10, range(1, 121), translatable("The longest that the round lasts"))
    shading: bool = option(
        False, YES_OR_NO, translatable("Show how many words are left, by first letter and by length")
    )
    type: str = option(
        "all", ("all", "nine"), translatable("Find all the words, or only the nine-letter word")
    )
    text: str = option(
        "medium",
        ("small", "medium", "large"),
        translatable("The size of the picture's letters"),
        in_terminal=False,
    )
    mode: str = mode_option(Mode.EVERYONE, Mode.RELAXED)


@dataclass(frozen=True, kw_only=True)
class WheelPuzzle(RacePuzzle):
    word: str
    number: int = 0  # 0 for a word that is not one of the numbered puzzles
    nine_only: bool = False
    shading: bool = False
    text: str = "medium"


@dataclass(frozen=True, slots=True)
class Tally:
    """How many board words remain with one first letter, or of one length."""

    label: str
    left: int
    total: int


def numbered_word(number: int, wheels: Sequence[str]) -> str:
    if not 1 <= number <= len(wheels):
        raise InputError(
            tr(
                "There is no puzzle {number}: they are numbered from 1 to {last}.",
                number=number,
                last=messages.number(len(wheels)),
            )
        )
    return wheels[number - 1]


def own_word(text: str, lexicon: Lexicon, house: HouseWords = NO_HOUSE_WORDS) -> str:
    """Any nine letters will do, so that a teacher's word needs no dictionary."""
    word = lexicon.alphabet.read_letters(text, (SIZE,), tr("A wheel's word"))
    is_known = word in lexicon or word in house.allowed or word in house.listed
    if word in house.denied or word in lexicon.blocked or (not is_known and lexicon.hides_blocked(word)):
        raise InputError(tr("That word can't be shown here. Choose another."))
    return word


def random_word(words: Sequence[str], lexicon: Lexicon, rng: random.Random, house: HouseWords) -> str:
    usable = [w for w in words if len(w) == SIZE and w not in house.denied and w not in lexicon.blocked]
    if not usable:
        raise UnfitList(tr("That list has no nine-letter word that isn't denied."))
    return rng.choice(usable)


def with_centre(words: Sequence[str], centre: str | None, alphabet: Alphabet = A_TO_Z) -> Sequence[str]:
    """The words that could have a chosen centre. If none could, all of them, so that the centre is blamed."""
    letter = alphabet.fold(centre or "").strip()
    return [word for word in words if len(word) == SIZE and letter in word] or words


def wheel_words(word: str, lexicon: Lexicon, house: HouseWords = NO_HOUSE_WORDS) -> Words:
    """The words of every centre. The wheel's own word is always a board word."""
    words = lexicon.words_from(word, house)
    board = tuple(sorted({*words.board, word}, key=lexicon.alphabet.board_order))
    return Words(board, tuple(other for other in words.bonus if other != word), words.denied)


def fair_centres(word: str, words: Words) -> list[str]:
    """The centres that give 20 to 60 board words, in the word's order; failing that, the nearest."""

    def distance(centre: str) -> int:
        count = sum(centre in other for other in words.board)
        return max(FAIR_WORD_COUNTS[0] - count, count - FAIR_WORD_COUNTS[-1], 0)

    distances = {centre: distance(centre) for centre in word}
    return [centre for centre, gap in distances.items() if gap == min(distances.values())]


def chosen_centre(text: str, word: str, alphabet: Alphabet = A_TO_Z) -> str:
    centre = alphabet.fold(text).strip()
    if len(centre) != 1 or centre not in word:
        raise InputError(tr("The centre must be one letter, and one that is in the wheel's word."))
    return centre


def arranged(
    word: str, centre: str, words: Words, lexicon: Lexicon, rng: random.Random, unlike: str = ""
) -> str:
    """The centre and a rim that neither gives a word away nor spells anything blocked, in any layout."""

    def is_fit(rim: str) -> bool:
        letters, circle = centre + rim, rim * 2
        rows = ["".join(letters[place] for place in row) for row in GRID]
        columns = map("".join, zip(*rows, strict=True))
        in_line = rim[:4] + centre + rim[4:]
        readings = [letters, circle, in_line, *rows, *columns]
        return not (
            letters == unlike
            or not {letters, in_line}.isdisjoint((word, *words.board, *words.bonus))
            or word.replace(centre, "", 1) in circle
            or any(lexicon.hides_blocked(run) or any(bad in run for bad in words.denied) for run in readings)
        )

    return centre + scramble(word.replace(centre, "", 1), rng, is_fit)


def new_puzzle(
    word: str,
    options: WheelOptions,
    lexicon: Lexicon,
    rng: random.Random,
    *,
    house: HouseWords = NO_HOUSE_WORDS,
    centre: str | None = None,
) -> WheelPuzzle:
    words = wheel_words(word, lexicon, house)
    middle = (
        rng.choice(fair_centres(word, words))
        if centre is None
        else chosen_centre(centre, word, lexicon.alphabet)
    )
    return WheelPuzzle(
        word=word,
        letters=arranged(word, middle, words, lexicon, rng),
        words=words,
        seconds=options.minutes * 60,
        nine_only=options.type == "nine",
        shading=options.shading,
        text=options.text,
    )


def deal_puzzle(
    wheels: Sequence[str],
    options: WheelOptions,
    deal: Deal,
    number: int | None = None,
    word: str | None = None,
    centre: str | None = None,
) -> WheelPuzzle:
    """A random wheel. Choosing its number, word or centre makes it practice."""
    lexicon, house = deal.lexicon, deal.house
    is_practice = (number, word, centre) != (None, None, None)
    if number is not None:
        word = numbered_word(number, wheels)
    if word is None:
        nines = house.listed_of([SIZE])
        word = random_word(
            with_centre(nines if house.listed else wheels, centre, lexicon.alphabet), lexicon, deal.rng, house
        )
        number = 0 if house.listed else wheels.index(word) + 1
    else:
        word = own_word(word, lexicon, house)
    puzzle = new_puzzle(word, options, lexicon, deal.rng, house=house, centre=centre)
    return as_dealt(replace(puzzle, number=number or 0, practice=is_practice), deal, options.mode)


def daily_puzzle(wheels: Sequence[str], lexicon: Lexicon, rng: random.Random) -> WheelPuzzle:
    """It has no number, since a number would lead anyone to the solution."""
    word = random_word(wheels, lexicon, rng, NO_HOUSE_WORDS)
    return replace(new_puzzle(word, WheelOptions(), lexicon, rng), solo=True)


class Wheel(HintedRace):
    name, puzzle_type = "wheel", WheelPuzzle
    puzzle: WheelPuzzle
    hint_gap = 30 * SECOND

    def __init__(self, puzzle: WheelPuzzle, lexicon: Lexicon, starts_at: int) -> None:
        super().__init__(puzzle, lexicon, starts_at)
        self.shading = puzzle.shading
        self.rescrambled_by = NOBODY
        self._arrange(puzzle.letters)

    @property
    def centre(self) -> str:
        return self.letters[0]

    @property
    def is_standard(self) -> bool:
        return not self.puzzle.nine_only and self.puzzle.seconds == WheelOptions().minutes * 60

    @property
    def is_cleared(self) -> bool:
        return bool(self.finds) if self.puzzle.nine_only else super().is_cleared

    @property
    def hint_row(self) -> str:
        """The nine boxes, with `_` for an empty one."""
        word = self.puzzle.word
        if word in self.finds:
            return word
        hinted = {int(hint.text) for hint in self.hints}
        return "".join(letter if place in hinted else "_" for place, letter in enumerate(word))

    @property
    def targets(self) -> tuple[int, ...]:
        """How many words are Good, Very good and Excellent."""
        return tuple(math.ceil(len(self.words.board) * share) for share in TARGET_SHARES)

    def own_reasons(self) -> Mapping[StrEnum, str]:
        return {
            **super().own_reasons(),
            WheelReason.NO_CENTRE: tr("needs the centre letter, {letter}", letter=self.centre.upper()),
            WheelReason.NINE_ONLY: tr("this round is for the nine-letter word only"),
            WheelReason.NO_OTHER_CENTRE: tr("there is no other letter for the centre"),
        }

    def points_for(self, word: str) -> int:
        return NINE_POINTS - HINT_COST * len(self.hints) if len(word) == SIZE else len(word) - 2

    def tallies(self) -> tuple[tuple[Tally, ...], tuple[Tally, ...]]:
        """The shading, by first letter and by length. Both are empty while it is off."""
        if not self.shading or self.puzzle.nine_only:
            return (), ()

        def tally(label: str, words: list[str]) -> Tally:
            return Tally(label, sum(word not in self.finds for word in words), len(words))

        board = self.words.board
        sizes = range(SHORTEST, SIZE + 1)
        return (
            tuple(
                tally(first, [w for w in board if w[0] == first])
                for first in sorted(set(self.letters), key=self.lexicon.alphabet.sort_key)
            ),
            tuple(tally(str(size), [w for w in board if len(w) == size]) for size in sizes),
        )

    def board_finds(self, player: int | None = None) -> int:
        """How many of this centre's board words one player, or anyone, has found. Grades count only these."""
        found = self.finds if player is None else self.sheet_of(player).finds
        finds = (found[word] for word in self.words.board if word in found)
        return sum(player in (None, find.player) for find in finds)

    def rescramble(self, act: Act, rng: random.Random) -> Refused | None:
        if closed := self.closed_to(act):
            return closed
        if self.mode is Mode.EVERYONE:
            return Refused(Reason.NOT_IN_THIS_MODE, act.player)
        others = sorted(set(self.letters) - {self.centre})
        if not others:
            return Refused(WheelReason.NO_OTHER_CENTRE, act.player)
        letters = arranged(self.puzzle.word, rng.choice(others), self.puzzle.words, self.lexicon, rng)
        self.record(act, "rescramble", letters)
        self._end_if_cleared(act)
        return None

    def toggle_shading(self, act: Act) -> Refused | None:
        if (sheet := self.sheet_of(act.player)) is not self:
            return sheet.toggle_shading(act)
        if closed := self.closed_to(act):
            return closed
        if self.puzzle.nine_only:
            return Refused(WheelReason.NINE_ONLY, act.player)
        self.record(act, "shading")
        return None

    def _possible_hints(self) -> list[str]:
        """The places of the empty boxes."""
        return [str(place) for place, box in enumerate(self.hint_row) if box == "_"]

    def _shuffled(self, rng: random.Random) -> str:
        return arranged(self.puzzle.word, self.centre, self.puzzle.words, self.lexicon, rng, self.letters)

    def _why_not(self, word: str) -> StrEnum:
        if self.puzzle.nine_only and len(word) < SIZE:
            return WheelReason.NINE_ONLY
        return Reason.NOT_A_WORD if self.centre in word else WheelReason.NO_CENTRE

    def _arrange(self, letters: str) -> None:
        self.letters = letters
        self.words = words = self.puzzle.words.containing(self.centre)
        if self.puzzle.nine_only:
            own = self.puzzle.word
            anagrams = tuple(w for w in words.board + words.bonus if len(w) == SIZE and w != own)
            self.words = Words((own,), anagrams)

    def _apply(self, move: Move) -> None:
        match move.kind:
            case "rescramble":
                self._arrange(move.text)
                self.rescrambled_by, self.practice = move.player, True
            case "shading":
                self.shading = not self.shading
            case _:
                super()._apply(move)

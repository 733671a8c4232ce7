"""Wordwheel's options and puzzle, and how a word, its centre and its rim are chosen."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine import messages
from engine.deal import Deal
from engine.errors import InputError, UnusableWordList
from engine.letters import Alphabet
from engine.lexicon import NO_SERVER_WORDS, Lexicon, Words
from engine.messages import tr, translatable
from engine.options import YES_OR_NO, Options, option
from engine.race.modes import Mode, mode_option
from engine.race.puzzle import MatchPuzzle, as_dealt
from engine.reading import written_words
from engine.scrambles import scramble
from engine.server_words import ServerWords
from engine.spellings import Entry

SIZE = 9
FAIR_WORD_COUNTS = range(20, 61)  # a centre is fair if it gives this many board words
# The index in a wheel's `letters` for each cell of a three-by-three grid, row by row. The centre is 0, and
# the rim runs clockwise.
GRID = ((8, 1, 2), (7, 0, 3), (6, 5, 4))


@dataclass(frozen=True)
class WheelOptions(Options):
    mode: str = mode_option(Mode.EVERYONE, Mode.RELAXED, Mode.CHALLENGE)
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


@dataclass(frozen=True, kw_only=True)
class WheelPuzzle(MatchPuzzle):
    word: str
    number: int = 0  # 0 for a word that is not one of the numbered puzzles
    nine_only: bool = False
    shading: bool = False
    text: str = "medium"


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


def custom_word(text: str, lexicon: Lexicon, server_words: ServerWords = NO_SERVER_WORDS) -> str:
    """Check a word that a player chose for a wheel, and return it folded.

    It needn't be in the lexicon, so that a teacher can use any nine letters. It is refused if it is denied or
    blocked, or if it is unknown and contains a blocked word.
    """
    word = lexicon.alphabet.read_letters(text, (SIZE,), tr("A wheel's word"))
    is_known = word in lexicon or word in server_words.allowed or word in server_words.listed
    if (
        word in server_words.denied
        or word in lexicon.blocked
        or (not is_known and lexicon.hides_blocked(word))
    ):
        raise InputError(tr("That word can't be shown here. Choose another."))
    return word


def random_word(words: Sequence[str], lexicon: Lexicon, rng: random.Random, server_words: ServerWords) -> str:
    usable = [
        w for w in words if len(w) == SIZE and w not in server_words.denied and w not in lexicon.blocked
    ]
    if not usable:
        raise UnusableWordList(tr("That list has no nine-letter word that isn't denied."))
    return rng.choice(usable)


def with_centre(words: Sequence[str], centre: str | None, alphabet: Alphabet) -> Sequence[str]:
    """The nine-letter words that contain the chosen centre letter.

    If none does, all the words are returned, so that the error which follows is about the centre and not
    about the list.
    """
    letter = alphabet.fold(centre or "").strip()
    return [word for word in words if len(word) == SIZE and letter in word] or words


def wheel_words(word: str, lexicon: Lexicon, server_words: ServerWords = NO_SERVER_WORDS) -> Words:
    """All the words that the letters make, with any centre. The wheel's own word is always a board word."""
    words = lexicon.words_from(word, server_words)
    board = tuple(sorted({*words.board, word}, key=lexicon.alphabet.board_order))
    return replace(words, board=board, bonus=tuple(other for other in words.bonus if other != word))


def fair_centres(word: str, words: Words) -> list[str]:
    """The centres that give 20 to 60 board words, in the word's order; failing that, the nearest."""

    def distance(centre: str) -> int:
        count = sum(centre in other for other in words.board)
        return max(FAIR_WORD_COUNTS[0] - count, count - FAIR_WORD_COUNTS[-1], 0)

    distances = {centre: distance(centre) for centre in word}
    return [centre for centre, gap in distances.items() if gap == min(distances.values())]


def standard_centre(word: str, lexicon: Lexicon) -> str:
    """The centre of a numbered wheel. No server's words affect it, so it is the same everywhere."""
    return fair_centres(word, wheel_words(word, lexicon))[0]


def chosen_centre(text: str, word: str, alphabet: Alphabet) -> str:
    centre = alphabet.fold(text).strip()
    if len(centre) != 1 or centre not in word:
        raise InputError(tr("The centre must be one letter, and one that is in the wheel's word."))
    return centre


def arranged(
    word: str, centre: str, words: Words, lexicon: Lexicon, rng: random.Random, unlike: str = ""
) -> str:
    """The wheel's letters: the centre, and then the rim in a random order.

    If possible, the order passes `is_fit_order`, and differs from `unlike`.
    """

    def is_fit(rim: str) -> bool:
        return centre + rim != unlike and is_fit_order(centre + rim, word, words, lexicon)

    return centre + scramble(word.replace(centre, "", 1), rng, is_fit)


def is_fit_order(letters: str, word: str, words: Words, lexicon: Lexicon) -> bool:
    """Whether a wheel's letters give no answer away, and spell no blocked or denied word.

    That is checked for each way that the wheel is shown: as a circle, a grid and a single line.
    """
    centre, rim = letters[0], letters[1:]
    circle, in_line = rim * 2, rim[:4] + centre + rim[4:]
    rows = ["".join(letters[place] for place in row) for row in GRID]
    columns = map("".join, zip(*rows, strict=True))
    readings = [letters, circle, in_line, *rows, *columns]
    return not (
        not {letters, in_line}.isdisjoint((word, *words.board, *words.bonus))
        or word.replace(centre, "", 1) in circle
        or any(lexicon.hides_blocked(run) or any(bad in run for bad in words.denied) for run in readings)
    )


def new_puzzle(
    word: str,
    options: WheelOptions,
    lexicon: Lexicon,
    rng: random.Random,
    *,
    server_words: ServerWords = NO_SERVER_WORDS,
    centre: str | None = None,
) -> WheelPuzzle:
    words = wheel_words(word, lexicon, server_words)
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
    """Deal a wheel, at random by default. If its number, word or centre is chosen, the round is practice."""
    lexicon, server_words = deal.lexicon, deal.server_words
    is_practice = (number, word, centre) != (None, None, None)
    typed = ""
    if number is not None:
        word = numbered_word(number, wheels)
    if word is None:
        nines = server_words.listed_of([SIZE])
        word = random_word(
            with_centre(nines if server_words.listed else wheels, centre, lexicon.alphabet),
            lexicon,
            deal.rng,
            server_words,
        )
        number = 0 if server_words.listed else wheels.index(word) + 1
    else:
        typed, word = word, custom_word(word, lexicon, server_words)
    if centre is None and word in wheels:
        centre = standard_centre(word, lexicon)
    puzzle = new_puzzle(word, options, lexicon, deal.rng, server_words=server_words, centre=centre)
    if typed and word not in lexicon:
        puzzle = replace(puzzle, words=_spelt_as_typed(word, typed, puzzle.words))
    puzzle = as_dealt(replace(puzzle, practice=is_practice), deal, options.mode)
    # A contest's wheel has no number, because its players could use that to look up the solution.
    return puzzle if puzzle.is_contest else replace(puzzle, number=number or 0)


def _spelt_as_typed(word: str, typed: str, words: Words) -> Words:
    """A chosen word that no dictionary has keeps the accents that it was typed with."""
    spelling = "".join(written_words(typed))
    return words if spelling == word else replace(words, entries={word: Entry(spelling), **words.entries})


def daily_puzzle(wheels: Sequence[str], lexicon: Lexicon, rng: random.Random) -> WheelPuzzle:
    """A wheel for the daily. It has no number, because anyone could use that to look up the solution."""
    word = random_word(wheels, lexicon, rng, NO_SERVER_WORDS)
    return replace(new_puzzle(word, WheelOptions(), lexicon, rng), solo=True)

"""Wordwheel on paper: a wheel for each nine-letter word of a list, and the numbered wheels."""

import random
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from cogs.games.wheel.numbered import load_wheels
from cogs.games.wheel.text import targets_text
from cogs.paper.printable import NumberedPuzzles, Printable
from cogs.paper.words import PaperList
from cogs.paper.worksheet import Answer, LetterRing, Omission, Section
from cogs.ui.screen import dotted
from data.translations import using_language
from data.unfit_words import unfit_words
from engine.games.wheel.puzzles import (
    SIZE,
    fair_centres,
    is_fit_order,
    numbered_word,
    standard_centre,
    wheel_words,
)
from engine.lexicon import Lexicon, Words
from engine.messages import tr, translatable, trn
from engine.race import grades
from engine.scrambles import scramble

_NO_WHEEL = translatable("No wheel, because no order of the letters is fit to print: {words}")


def list_wheels(listed: PaperList, rng: random.Random) -> Section:
    lexicon, server_words = listed.lexicon, listed.server_words
    own_spellings = {word.tiles: word.spelling for word in listed.words}
    nines = [word for word in listed.words if len(word.tiles) == SIZE]
    rings: list[LetterRing] = []
    answers, left_out = [], []
    for word in rng.sample(nines, len(nines)):
        words = wheel_words(word.tiles, lexicon, server_words)
        fair = fair_centres(word.tiles, words)
        centres = dict.fromkeys([*rng.sample(fair, len(fair)), *word.tiles])
        orders = (_letters(word.tiles, centre, words, lexicon, rng) for centre in centres)
        if not (letters := next(filter(None, orders), "")):
            left_out.append(word.spelling)
            continue
        board, label = words.containing(letters[0]).board, _label(len(rings) + 1)
        blanks = max(grades.targets(len(board)).values())
        rings.append(LetterRing(label, letters[0], letters[1:], targets_text(len(board)), blanks))
        spellings = own_spellings | {word.tiles: word.spelling}
        details = _solution(board, lexicon, spellings)
        others = listed.also_right(replace(word, article="", clue=""))  # a wheel shows neither of those
        answers.append(Answer(f"{label} ·", word.spelling, others, details))
    return _section(rings, answers, left_out)


def numbered_wheels(numbers: Sequence[int], lexicon: Lexicon) -> Section:
    """Each has the centre that it has in the game, and looks the same whichever others are printed."""
    nines = {number: numbered_word(number, load_wheels(lexicon.language)) for number in numbers}
    rings, answers, left_out = [], [], []
    with using_language(lexicon.language):
        for number, word in nines.items():
            words, centre = wheel_words(word, lexicon), standard_centre(word, lexicon)
            if not (letters := _letters(word, centre, words, lexicon, random.Random(word))):
                left_out.append(str(number))
                continue
            board, label = words.containing(centre).board, _label(number)
            rings.append(LetterRing(label, centre, letters[1:], targets_text(len(board))))
            details = _solution(board, lexicon, {})
            answers.append(Answer(f"{label} ·", lexicon.spellings.commonest(word), details=details))
        return _section(rings, answers, left_out)


def _letters(word: str, centre: str, words: Words, lexicon: Lexicon, rng: random.Random) -> str:
    """The centre, and then the rim in an order that is fit to read in any direction. Empty if none is."""
    in_order = word.replace(centre, "", 1)
    unfit = [in_order, *unfit_words(word, words.denied)]

    def is_fit(rim: str) -> bool:
        return not _can_read(unfit, centre, rim) and is_fit_order(centre + rim, word, words, lexicon)

    return centre + rim if is_fit(rim := scramble(in_order, rng, is_fit)) else ""


def _can_read(unfit: Collection[str], centre: str, rim: str) -> bool:
    """Whether one of the words runs either way round the rim, or straight through the centre."""
    across = (letter + centre + rim[place - len(rim) // 2] for place, letter in enumerate(rim))
    return any(word in run for run in (rim * 2, rim[::-1] * 2, *across) for word in unfit)


def _label(number: int) -> str:
    return tr("Wheel {number}", number=number)


def _solution(board: Sequence[str], lexicon: Lexicon, spellings: Mapping[str, str]) -> tuple[str, ...]:
    """A wheel's targets, and then its words, with a line for each length."""
    total = trn("{count} word", "{count} words", len(board))
    lines = [dotted(total, targets_text(len(board)))]
    for length, group in groupby(board, len):
        spelt = (spellings.get(word) or lexicon.spellings.commonest(word) for word in group)
        lines.append(tr("{length} letters: {words}", length=length, words=", ".join(spelt)))
    return tuple(lines)


def _section(rings: Iterable[LetterRing], answers: Iterable[Answer], left_out: Iterable[str]) -> Section:
    return Section(
        heading=tr("Word wheels"),
        instructions=tr(
            "Find the word that uses all nine letters. Then find words of 3 letters or more that use the "
            "centre letter, and each of the others at most once. The targets say how many words to find."
        ),
        rings=tuple(rings),
        answers=tuple(answers),
        about_answers=tr("The targets count these common words. Any rarer word is a bonus."),
        omissions=(Omission(_NO_WHEEL, tuple(left_out)),),
    )


PRINTABLE = Printable(
    position=2,
    section=list_wheels,
    numbered=NumberedPuzzles(flag="wheels", help="numbered wheels", section=numbered_wheels),
)

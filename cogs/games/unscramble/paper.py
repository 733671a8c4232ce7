"""Unscramble on paper: every word of a list as a scramble, with its meaning and a line to write on."""

import random

from cogs.paper.printable import Printable
from cogs.paper.words import PaperList, Word, first_few
from cogs.paper.worksheet import Answer, LetterRow, Omission, Section
from cogs.ui.screen import dotted
from data.unfit_words import unfit_words
from engine.messages import tr, translatable
from engine.scrambles import well_scrambled

_NO_SCRAMBLE = translatable("Left out, because no other order of the letters is fit to print: {words}")


def scrambles(listed: PaperList, rng: random.Random) -> Section:
    # The words are shuffled, because alphabetical order would give their first letters away.
    orders: dict[Word, str] = {}
    for word in rng.sample(listed.words, len(listed.words)):
        if order := _scrambled(word, listed, rng, taken=set(orders.values())):
            orders[word] = order
    numbers = {word: number for number, word in enumerate(orders, 1)}
    has_accents = any(word.spelling.lower() != word.tiles for word in orders)
    instructions = [
        tr("Put the letters in order, and write each word on its line."),
        *([tr("Add any accents that it needs.")] if has_accents else []),
    ]
    return Section(
        heading=tr("Scrambled words"),
        instructions=" ".join(instructions),
        rows=tuple(
            LetterRow(f"{numbers[word]}.", order, word.article, _clue(word, listed, numbers))
            for word, order in orders.items()
        ),
        answers=tuple(Answer(f"{numbers[w]}.", w.with_article, listed.also_right(w)) for w in orders),
        omissions=(Omission(_NO_SCRAMBLE, tuple(w.spelling for w in listed.words if w not in orders)),),
    )


def _scrambled(word: Word, listed: PaperList, rng: random.Random, taken: set[str]) -> str:
    """An order that is no word of the list, and if possible not one that is `taken`. It may be empty."""
    answers, unfit = listed.server_words.listed, unfit_words(word.tiles, listed.server_words.denied)
    orders = (
        well_scrambled(word.tiles, listed.lexicon, rng, avoid, unfit) for avoid in (answers | taken, answers)
    )
    return next(filter(None, orders), "")


def _clue(word: Word, listed: PaperList, numbers: dict[Word, int]) -> str:
    """The meaning. If other words on the sheet would fit as well, it says which have the same letters."""
    others = sorted(numbers[rival] for rival in listed.rivals(word) if rival in numbers)
    if not others:
        return word.clue
    shown = first_few([str(number) for number in others])
    return dotted(word.clue, tr("Same letters, other word: see {numbers}", numbers=shown))


PRINTABLE = Printable(position=1, section=scrambles)

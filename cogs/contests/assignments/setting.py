"""An assignment's limits, and how one of a server's lists becomes its quiz."""

import random
from functools import partial
from typing import NamedTuple

from data.definitions import clue, has_definitions, own_clue
from data.unfit_words import unfit_words
from data.wordfile.limits import MAX_MEANING_LENGTH
from db.stored_list import StoredList
from engine.errors import InputError
from engine.lexicon import Lexicon
from engine.messages import number, tr
from engine.quiz.puzzles import Question, askable, draw_questions
from engine.spellings import Entry

MAX_WORDS, MAX_PUPILS = 50, 200
MAX_OPEN = 10  # in one channel
USUAL_DAYS, MAX_DAYS = 7, 60
ALL_WORDS = 0  # in place of a number of words


class Drawn(NamedTuple):
    questions: tuple[Question, ...]
    left_out: int  # how many of the list's words can't be asked


def check_size(size: int, words: int) -> None:
    if words == ALL_WORDS and size > MAX_WORDS:
        raise InputError(
            tr(
                "That list has {count} words, and an assignment holds {most}. "
                "Use `/words assign` with `words`, and I will draw that many.",
                count=number(size),
                most=MAX_WORDS,
            )
        )


def draw_from(
    listed: StoredList, denied: StoredList, words: int, lexicon: Lexicon, rng: random.Random
) -> Drawn:
    """The questions of an assignment. This is slow for a long list, so call it in a thread."""
    unwanted = set(map(lexicon.alphabet.fold, denied.words.split()))
    entries = askable(listed.entries().values(), lexicon, unwanted)
    if not entries:
        raise InputError(tr("No word of that list can be asked: each is denied, or is in another alphabet."))

    def clue_for(entry: Entry) -> str:
        if entry.meaning or not has_definitions(lexicon.language):
            return own_clue(entry, MAX_MEANING_LENGTH)
        return clue(lexicon.alphabet.fold(entry.spelling))

    questions = draw_questions(
        entries, words or MAX_WORDS, lexicon, rng, partial(unfit_words, denied=unwanted), clue_for
    )
    return Drawn(questions, listed.size - len(entries))

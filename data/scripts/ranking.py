"""Estimates how much each sense of a lemma is used, from WordNet's counts and what kind of sense it is."""

import re
from collections.abc import Sequence

from data.scripts.wordnet import Meaning

ANIMAL, FOOD, PERSON, PLANT = 5, 13, 18, 20  # the numbers of WordNet's lexicographer files
# `senses.py` multiplies a secondary sense's weight by this if its word is also a form of another, like "saw".
SECONDARY_PENALTY = 0.05

_ANIMAL_PRODUCT = re.compile(r"\b(flesh|meat|fur|pelt) of\b")


def estimate_uses(meanings: Sequence[Meaning]) -> list[float]:
    """A weight for each sense of one lemma and part of speech, on the scale of the corpus's counts."""
    # Most senses never occur in the corpus, so each gets a small extra weight that falls with its position in
    # WordNet's order. A lemma with many senses is assumed to be commoner, and gets more.
    extra = 1 + min(len(meanings), 5) / 10
    uses = [meaning.count + extra / (1 + place) for place, meaning in enumerate(meanings)]
    if not uses:
        return uses
    top = uses.index(max(uses))
    if (rival := _more_familiar_sense(meanings[top], meanings)) is not None:
        uses[top], uses[rival] = uses[rival], uses[top]
    return uses


def is_secondary(meaning: Meaning) -> bool:
    """Whether WordNet lists another word first for a sense, and its corpus has this one at most once."""
    return not meaning.leading and meaning.count <= 1


def _more_familiar_sense(top: Meaning, meanings: Sequence[Meaning]) -> int | None:
    """The index of a sense that people think of before WordNet's top one, or None.

    People think of a banana as a fruit before a plant, of a lobster as an animal before its meat, and of a
    skunk as an animal before a nickname for a person.
    """
    if top.category == PLANT:
        wanted = FOOD
    elif (top.category != ANIMAL and _ANIMAL_PRODUCT.search(top.gloss)) or (
        top.category == PERSON and is_secondary(top)
    ):
        wanted = ANIMAL
    else:
        return None
    rivals = (
        place for place, meaning in enumerate(meanings) if meaning.category == wanted and meaning.leading
    )
    return next(rivals, None)

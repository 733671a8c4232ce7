"""Estimates how much each sense of a lemma is used, from WordNet's counts and what kind of sense it is."""

import re
from collections.abc import Sequence

from data.scripts.wordnet import Meaning

ANIMAL, FOOD, PERSON, PLANT = 5, 13, 18, 20  # WordNet's categories
BORROWED_PENALTY = 0.05

_ANIMAL_PRODUCT = re.compile(r"\b(flesh|meat|fur|pelt) of\b")


def estimate_uses(meanings: Sequence[Meaning]) -> list[float]:
    """A weight for each sense of one lemma and part of speech, on the scale of the corpus's counts."""
    # Most senses were never seen in the corpus. Those go by WordNet's order, and a lemma with many
    # senses is taken to be the commoner.
    unseen = 1 + min(len(meanings), 5) / 10
    uses = [meaning.count + unseen / (1 + place) for place, meaning in enumerate(meanings)]
    if not uses:
        return uses
    top = uses.index(max(uses))
    if (rival := _everyday_rival(meanings[top], meanings)) is not None:
        uses[top], uses[rival] = uses[rival], uses[top]
    return uses


def is_borrowed(meaning: Meaning) -> bool:
    """Whether a sense is mainly another word's, and was seen once at most with this one."""
    return not meaning.leading and meaning.count <= 1


def _everyday_rival(top: Meaning, meanings: Sequence[Meaning]) -> int | None:
    """The place of a sense that people think of before the one that WordNet puts on top, if there is one.

    A banana is a fruit before it is a plant. A lobster is an animal before it is meat, and a skunk before
    it is a nickname for a person.
    """
    if top.category == PLANT:
        wanted = FOOD
    elif (top.category != ANIMAL and _ANIMAL_PRODUCT.search(top.gloss)) or (
        top.category == PERSON and is_borrowed(top)
    ):
        wanted = ANIMAL
    else:
        return None
    rivals = (
        place for place, meaning in enumerate(meanings) if meaning.category == wanted and meaning.leading
    )
    return next(rivals, None)

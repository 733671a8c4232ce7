"""Putting letters in an order that gives nothing away and offends nobody."""

import random
from collections.abc import Callable, Collection
from itertools import pairwise, takewhile

from engine.lexicon import Lexicon

MAX_TRIES = 200
ORDERS_COMPARED = 5


def scramble(letters: str, rng: random.Random, is_fit: Callable[[str], bool]) -> str:
    """A random order that passes `is_fit`, or the last one tried if the letters hardly allow one."""
    for _ in range(MAX_TRIES):
        order = "".join(rng.sample(letters, len(letters)))
        if is_fit(order):
            break
    return order


def scrambled_word(
    letters: str, lexicon: Lexicon, rng: random.Random, avoid: Collection[str], denied: Collection[str] = ()
) -> str:
    """An order that is none of those to `avoid`, and in which no blocked or denied word can be read.

    It spells no other word either, unless every order does. It is empty if none is fit, as for "zzz".
    """

    def is_clean(order: str) -> bool:
        return not (order in avoid or lexicon.hides_blocked(order) or any(word in order for word in denied))

    for is_fit in (lambda order: order not in lexicon and is_clean(order), is_clean):
        if is_fit(order := scramble(letters, rng, is_fit)):
            return order
    return ""


def well_scrambled(
    word: str, lexicon: Lexicon, rng: random.Random, avoid: Collection[str], denied: Collection[str] = ()
) -> str:
    """As `scrambled_word`, but the hardest of a few orders, since "galayx" would give galaxy away."""
    tries = (scrambled_word(word, lexicon, rng, avoid, denied) for _ in range(ORDERS_COMPARED))
    return min(takewhile(bool, tries), key=lambda order: _likeness(order, word), default="")


def _likeness(order: str, answer: str) -> int:
    """How many letters are still in their places, or still beside their neighbours."""
    in_place = sum(one == other for one, other in zip(order, answer, strict=True))
    return in_place + sum(one + other in answer or other + one in answer for one, other in pairwise(order))

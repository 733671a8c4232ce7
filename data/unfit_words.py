"""The words that must not be readable in letters that are given to a class."""

from collections.abc import Collection
from functools import cache

from data.languages import languages
from data.lists import blocked_words
from engine.letters import can_make
from engine.lexicon import MIN_WORD_LENGTH


def unfit_words(letters: str, denied: Collection[str] = ()) -> list[str]:
    """The words that these letters make and that must not be readable in them.

    Those are the denied words, and the blocked ones of every language, since pupils know more than one.
    """
    tiles = set(letters)
    return [word for word in (*_all_blocked(), *denied) if tiles.issuperset(word) and can_make(word, letters)]


@cache
def _all_blocked() -> frozenset[str]:
    """With each word also as it sounds with a k, because a scramble needn't be well spelt to offend."""
    words = {word for language in languages() for word in blocked_words(language)}
    with_k = (word.replace("ck", "k").replace("c", "k") for word in words)
    return frozenset([*words, *(word for word in with_k if len(word) >= MIN_WORD_LENGTH)])

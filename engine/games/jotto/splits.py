"""Finds the guesses that best narrow down some possible secrets, by trying every guess against all of them.

A set of secrets is held as the bits of one integer, so that one `&` tests them all for a letter.
"""

from collections.abc import Mapping, Sequence
from functools import cache


def best_splitters(guesses_by_letters: Mapping[str, Sequence[str]], possible: Sequence[str]) -> list[str]:
    """The guesses whose answer leaves the fewest secrets on average. A guess that is the secret leaves none.

    Anagrams get the same answers, so the guesses are given in groups, each under its sorted letters.
    """
    having: dict[str, int] = {}
    for bit, secret in enumerate(possible):
        for letter in secret:
            having[letter] = having.get(letter, 0) | 1 << bit

    @cache
    def by_count(letters: str) -> list[int]:
        """The secrets that have none of some letters, then those that have exactly one, and so on."""
        if not letters:
            return [(1 << len(possible)) - 1]
        earlier, has = by_count(letters[:-1]), having.get(letters[-1], 0)
        pairs = zip([*earlier, 0], [0, *earlier], strict=True)
        return [(same & ~has) | (one_fewer & has) for same, one_fewer in pairs]

    is_possible = frozenset(possible)
    left: dict[str, int] = {}  # for each guess, what it leaves, summed over all the secrets
    for letters, guesses in guesses_by_letters.items():
        *others, anagrams = (secrets.bit_count() for secrets in by_count(letters))
        among_others = sum(size * size for size in others)
        for guess in guesses:
            left[guess] = among_others + (anagrams - (guess in is_possible)) ** 2
    fewest = min(left.values())
    return sorted(guess for guess, total in left.items() if total == fewest)

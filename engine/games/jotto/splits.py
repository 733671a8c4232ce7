"""Finds the guesses that best narrow down some possible secrets, by trying every guess against all of them.

A set of secrets is held as the bits of one integer, so that one `&` tests them all for a letter. Guesses
that begin with the same letters, once sorted, share the work for those letters.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from engine.letters import signature

# Under each letter that can come next, the rest of the tree. After the last letter there is none.
LetterTree = dict[str, "LetterTree"]


class Splitter:
    def __init__(self, words: Sequence[str]) -> None:
        anagrams = defaultdict(list)
        for word in words:
            anagrams[signature(word)].append(word)
        self._anagrams = {letters: tuple(group) for letters, group in anagrams.items()}
        self._tree = _tree_of(sorted(anagrams))

    def best_guesses(self, possible: Sequence[str]) -> list[str]:
        """The words whose answer leaves the fewest secrets on average. The secret itself leaves none."""
        having: defaultdict[str, int] = defaultdict(int)
        for bit, secret in enumerate(possible):
            for letter in secret:
                having[letter] |= 1 << bit
        left: dict[str, int] = {}
        _count_left(self._tree, "", [(1 << len(possible)) - 1], having, left)
        fewest, may_win = min(left.values()), frozenset(possible)
        best = {word for letters in left if left[letters] == fewest for word in self._anagrams[letters]}
        return sorted(best & may_win or best)


def _tree_of(signatures: Sequence[str]) -> LetterTree:
    groups = groupby(filter(None, signatures), itemgetter(0))
    return {letter: _tree_of([each[1:] for each in group]) for letter, group in groups}


def _count_left(
    tree: LetterTree, letters: str, by_count: list[int], having: dict[str, int], left: dict[str, int]
) -> None:
    """Note in `left`, under each guess's letters, how many words it leaves, summed over all the secrets.

    `by_count` has the secrets that hold none of the `letters` so far, then those that hold one, and so on.
    """
    for letter, rest in tree.items():
        has = having[letter]
        if rest:
            counts, moved_up = [], 0
            for secrets in by_count:
                moving = secrets & has
                counts.append(secrets ^ moving | moved_up)
                moved_up = moving
            _count_left(rest, letters + letter, [*counts, moved_up], having, left)
        else:
            total = moved_up = 0
            for secrets in by_count:
                moving = (secrets & has).bit_count()
                size = secrets.bit_count() - moving + moved_up
                total, moved_up = total + size * size, moving
            # Those left over are the guess's anagrams. One of them is guessed, and leaves none if it wins.
            left[letters + letter] = total + (moved_up - 1) ** 2 if moved_up else total

"""How the computer chooses its Jotto guesses.

A guess depends on the clues alone: the computer keeps no state, and is never given the secret. It is always a
listed word that has not been guessed. The expert follows a precomputed decision tree, which is finite, and
where that has no guess it plays the one that leaves the fewest words. The other levels choose from a
shrinking pool that always contains the secret. So every level finds the secret in the end.
"""

import random
from collections.abc import Callable, Collection, Sequence
from enum import StrEnum
from typing import assert_never

from engine.games.jotto.clues import Clue, Label, fitting, label_letters, shared
from engine.games.jotto.splits import Splitter
from engine.games.jotto.tree import Tree


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    EXPERT = "expert"


class Computer:
    """A computer player for one list of words, all of one size. Its alphabet is taken from those words."""

    def __init__(self, words: Sequence[str], common: Collection[str], tree: Tree) -> None:
        self._listed = frozenset(words)
        self._common = self._listed.intersection(common)
        self._tree = tree
        self._splitter: Splitter | None = None  # built on first use, since the tree is usually enough
        self.words = tuple(sorted(self._listed))
        self.common = tuple(sorted(self._common))
        self.size = len(self.words[0])
        self._alphabet = "".join(sorted(set("".join(self.words))))

    def guess(self, level: Level, clues: Sequence[Clue], rng: random.Random) -> str:
        """The next guess, given the computer's own guesses so far and their true counts."""
        if level is Level.EXPERT and (planned := self._tree.next_guess(clues)) in self._listed:
            return planned
        possible = fitting(self.words, clues)
        if not possible:
            # No word fits, so the secret was removed from the list after the duel began. Guess any new word,
            # so that the player can still finish.
            guessed = {clue.guess for clue in clues}
            return rng.choice(self._prefer_common([word for word in self.words if word not in guessed]))
        match level:
            case Level.EASY:
                return rng.choice(self._beginners_choices(clues))
            case Level.NORMAL:
                return rng.choice(self._prefer_common(possible))
            case Level.EXPERT:
                return self._most_even_split(possible)
            case other:
                assert_never(other)

    def knowing(self, secret: str) -> "Computer":
        """This computer, or if a secret has left the list since it was chosen, one that has it as well."""
        return self if secret in self._listed else Computer([*self.words, secret], self.common, self._tree)

    def expert_play(self, secret: str) -> list[str]:
        """The expert's guesses at a secret, the winning one last."""
        expert, unused_rng = self.knowing(secret), random.Random(0)
        clues: list[Clue] = []
        while (word := expert.guess(Level.EXPERT, clues, unused_rng)) != secret:
            clues.append(Clue(word, shared(word, secret)))
        return [*(clue.guess for clue in clues), secret]

    def _beginners_choices(self, clues: Sequence[Clue]) -> list[str]:
        """The words that the easy level chooses from.

        Like a beginner, it uses the letter labels and the last answer, but never checks a word against
        earlier answers.
        """
        if not clues:
            return self._prefer_common(self.words)
        labels = label_letters(clues, self.size, self._alphabet)
        out, confirmed, untried = (
            frozenset(letter for letter in labels if labels[letter] is label)
            for label in (Label.OUT, Label.CONFIRMED, Label.UNTRIED)
        )
        guessed = {clue.guess for clue in clues}
        pool = [w for w in self.words if out.isdisjoint(w) and confirmed.issubset(w) and w not in guessed]
        # Keep as many letters of the last guess as were right, and swap the others.
        pool = self._prefer_common(fitting(pool, clues[-1:]))
        if clues[-1].count == 0:
            return _best(pool, lambda word: len(untried.intersection(word)))
        return pool

    def _most_even_split(self, possible: Sequence[str]) -> str:
        """The guess whose answer leaves the fewest words. Of equals, one that may win, then a common one."""
        if len(possible) <= 2:
            return self._prefer_common(possible)[0]
        self._splitter = self._splitter or Splitter(self.words)
        return self._prefer_common(self._splitter.best_guesses(possible))[0]

    def _prefer_common(self, words: Sequence[str]) -> list[str]:
        """The common words among these, or all of them if none is common."""
        return [word for word in words if word in self._common] or list(words)


def _best(words: Sequence[str], merit: Callable[[str], int]) -> list[str]:
    merits = [merit(word) for word in words]
    highest = max(merits)
    return [word for word, value in zip(words, merits, strict=True) if value == highest]

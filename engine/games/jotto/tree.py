"""The expert's decision tree, and its text form.

The tree names a guess for each run of answers. A line of text is `answers:guess`, so `20:milk` says
to guess MILK after a 2 and then a 0, and the opening guess has nothing before its colon. Further words
on a line are the anagrams to try, in order, for as long as every letter is right.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from engine.games.jotto.clues import Clue


def anagram_answer(word: str) -> str:
    """The digit that answers this guess when the secret is an anagram of it."""
    return str(len(word))


@dataclass(frozen=True, slots=True)
class Tree:
    guesses: Mapping[str, str]  # the word to guess, keyed by the answers so far as a string of digits

    @classmethod
    def parse(cls, lines: Iterable[str]) -> "Tree":
        guesses = {}
        for line in lines:
            answers, words = line.split(":")
            for tries, word in enumerate(words.split()):
                guesses[answers + anagram_answer(word) * tries] = word
        return cls(guesses)

    def lines(self) -> Iterator[str]:
        """The text form, with each guess ahead of those that follow from it."""
        for answers, first in sorted(self.guesses.items()):
            anagram = anagram_answer(first)
            if not answers.endswith(anagram):
                words: list[str] = []
                while word := self.guesses.get(answers + anagram * len(words)):
                    words.append(word)
                yield f"{answers}:{' '.join(words)}"

    def next_guess(self, clues: Sequence[Clue]) -> str | None:
        """The guess that follows the clues, or None if they are not a path through this tree."""
        answers = ""
        for clue in clues:
            if self.guesses.get(answers) != clue.guess:
                return None
            answers += str(clue.count)
        return self.guesses.get(answers)

"""Searches for a Jotto decision tree with a low total of guesses over all secrets.

Anagrams answer every guess alike, so the search works on letter sets, each weighted by its number of
words. Once a set has been guessed and every letter is right, its other words can only be tried in turn.

The search is a nested rollout. At effort 0 it takes the guess that a quick estimate ranks first. At a
higher effort it plays out each of the best few guesses to the end with one effort less, keeps the
winner, and treats each part that the winner leaves in the same way.

Costs are integers and ties are broken by position, so the same words always give the same tree.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from math import log2
from typing import NamedTuple

import numpy as np

from engine.games.jotto.tree import Tree, anagram_answer
from engine.letters import signature

# One guess at one secret costs GUESS, and 1 more if it is obscure: enough to settle a tie and no more.
GUESS = 1 << 20
# The cost of each guess by which a letter set overruns the limit.
OVERRUN = 20 * GUESS
# What a bit of uncertainty costs, in guesses. It only ranks the candidates.
GUESSES_PER_BIT = 0.6

Secrets = tuple[int, ...]  # the letter sets that are still possible, in ascending order


class Plan(NamedTuple):
    cost: int
    guess: int
    then: tuple["Plan", ...]  # for each part that the guess leaves, by ascending answer


def shared_letters(words: Sequence[str]) -> "np.typing.NDArray[np.uint8]":
    """A table of how many letters each word shares with each, in whatever alphabet they use."""
    has_letter = {letter: np.zeros(len(words), dtype=np.uint8) for letter in set("".join(words))}
    for position, word in enumerate(words):
        for letter in word:
            has_letter[letter][position] = 1
    return np.array([sum(has_letter[letter] for letter in word) for word in words])


class Search:
    def __init__(
        self, words: Sequence[str], common: Collection[str], widths: Sequence[int], limit: int
    ) -> None:
        """`widths` is the number of guesses to compare at efforts 1, 2 and so on. `limit` is the longest
        game allowed; the search only steers towards it, so the caller checks the result."""
        self._widths = (1, *widths)
        self._limit = limit
        self._size = len(words[0])
        groups = defaultdict(list)
        # Common words go first, within a letter set and among the sets, so that they win every tie.
        for word in sorted(words, key=lambda word: (word not in common, word)):
            groups[signature(word)].append(word)
        self._words = list(groups.values())
        self._weights = [len(group) for group in self._words]
        self._prices = [GUESS + (group[0] not in common) for group in self._words]
        self._plans: dict[tuple[Secrets, int, int], Plan] = {}

        answers = shared_letters(list(groups))
        self._answers = [row.tobytes() for row in answers]
        # _tallies[secret, answer, guess] is the secret's weight if that guess gets that answer.
        weights = np.array(self._weights, dtype=np.uint8)[:, None]
        self._tallies = np.stack([(answers == answer) * weights for answer in range(self._size)], axis=1)

        # An estimate keeps its low digits free for the guess's position, so no two estimates are equal.
        sizes = np.arange(len(words) + 1)
        unit = 1000 * len(groups)
        self._part_estimates = len(groups) * np.array(
            [round(1000 * GUESSES_PER_BIT * size * log2(size or 1)) for size in sizes]
        )
        self._hit_estimates = self._part_estimates[self._weights] - unit * np.array(self._weights)
        self._positions = np.arange(len(groups))

    def tree(self) -> Tree:
        everything = tuple(range(len(self._words)))
        plan = self._solve(everything, turn=1, effort=len(self._widths) - 1)
        return Tree(dict(self._spell_out(plan, everything, answers="")))

    def _solve(self, secrets: Secrets, turn: int, effort: int) -> Plan:
        if len(secrets) <= 2:
            return self._heaviest_first(secrets, turn)
        key = secrets, turn, effort
        if plan := self._plans.get(key):
            return plan
        if effort == 0:
            guess = int(self._estimates(secrets).argmin())
            plan = self._play(guess, secrets, self._split(guess, secrets), turn, effort)
        else:
            plan = self._improve(secrets, turn, effort)
        self._plans[key] = plan
        return plan

    def _improve(self, secrets: Secrets, turn: int, effort: int) -> Plan:
        best = self._solve(secrets, turn, effort - 1)
        weight = self._weight(secrets)
        for guess, parts in self._candidates(secrets, self._widths[effort]):
            if weight * self._prices[guess] + sum(map(self._floor, parts)) < best.cost:
                plan = self._play(guess, secrets, parts, turn, effort - 1)
                if plan.cost < best.cost:
                    best = plan
        return self._play(best.guess, secrets, self._split(best.guess, secrets), turn, effort)

    def _play(self, guess: int, secrets: Secrets, parts: list[Secrets], turn: int, effort: int) -> Plan:
        then = tuple([self._solve(part, turn + 1, effort) for part in parts])
        cost = self._weight(secrets) * self._prices[guess] + sum([plan.cost for plan in then])
        if guess in secrets:
            cost += OVERRUN * max(0, turn + self._weights[guess] - 1 - self._limit)
        return Plan(cost, guess, then)

    def _heaviest_first(self, secrets: Secrets, turn: int) -> Plan:
        guess = max(secrets, key=self._weights.__getitem__)
        return self._play(guess, secrets, self._split(guess, secrets), turn, 0)

    def _floor(self, secrets: Secrets) -> int:
        """No plan costs less: one set is hit at once, one for each answer next, the rest no sooner."""
        weights = sorted([self._weights[secret] for secret in secrets], reverse=True)
        return GUESS * (sum(weights) + sum(weights[1:]) + sum(weights[1 + self._size :]))

    def _candidates(self, secrets: Secrets, width: int) -> Iterator[tuple[int, list[Secrets]]]:
        """The most promising guesses, no two of which split the secrets in the same way."""
        seen = {frozenset([secrets])}
        for guess in self._estimates(secrets).argsort()[: 4 * width].tolist():
            parts = self._split(guess, secrets)
            if (split := frozenset(parts)) not in seen:
                seen.add(split)
                yield guess, parts
                if len(seen) > width:
                    return

    def _estimates(self, secrets: Secrets) -> "np.typing.NDArray[np.int64]":
        """Ranks every guess by the n log n of the parts that it leaves, less a turn for a set it hits."""
        rows = np.array(secrets)
        small = self._weight(secrets) < 256
        sizes = self._tallies[rows].sum(axis=0, dtype=np.uint8 if small else np.uint16)
        estimates: np.typing.NDArray[np.int64] = self._part_estimates.take(sizes).sum(axis=0)
        estimates = estimates + self._positions
        estimates[rows] += self._hit_estimates[rows]
        return estimates

    def _split(self, guess: int, secrets: Secrets) -> list[Secrets]:
        """The secrets other than the guess, grouped by ascending answer."""
        answers = self._answers[guess]
        parts: list[list[int]] = [[] for _ in range(self._size + 1)]
        for secret in secrets:
            parts[answers[secret]].append(secret)
        return [tuple(part) for part in parts[: self._size] if part]

    def _weight(self, secrets: Secrets) -> int:
        return sum(map(self._weights.__getitem__, secrets))

    def _spell_out(self, plan: Plan, secrets: Secrets, answers: str) -> Iterator[tuple[str, str]]:
        words = self._words[plan.guess]
        for tries, word in enumerate(words if plan.guess in secrets else words[:1]):
            yield answers + anagram_answer(word) * tries, word
        for part, next_plan in zip(self._split(plan.guess, secrets), plan.then, strict=True):
            yield from self._spell_out(next_plan, part, answers + str(self._answers[plan.guess][part[0]]))

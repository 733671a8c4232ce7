"""Searches for a Jotto decision tree with a low total of guesses over all secrets.

Anagrams answer every guess alike, so the search works on letter sets, each weighted by its number of
words. Once a set has been guessed and every letter is right, its other words can only be tried in turn.

The search is a nested rollout. At effort 0 it takes the guess that a quick estimate ranks first. At a
higher effort it holds heats: many guesses are played out to the end at effort 0, the best few of those
at effort 1, and so on. It keeps the winner, and treats each part that the winner leaves in the same way.

Costs are integers and ties are broken by position, so the same words always give the same tree.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from engine.games.jotto.tree import Tree, anagram_answer
from engine.letters import signature

# The cost of one guess at one secret. An obscure guess costs 1 more, which only breaks ties.
GUESS = 1 << 20
# The penalty for each guess that a letter set needs beyond the limit.
OVERRUN = 1000 * GUESS
# A few secrets can be split in only a few useful ways, so the first heat tries at most this many guesses for
# each secret.
GUESSES_PER_SECRET = 2

Secrets = tuple[int, ...]  # the letter sets that are still possible, in ascending order


class Plan(NamedTuple):
    cost: int
    guess: int
    then: tuple["Plan", ...]  # a plan for each group of secrets that the guess leaves, in order of the answer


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
        """Prepare a search over `words`, preferring those in `common` as guesses.

        `widths` is the number of guesses in each heat. `limit` is the most guesses that a game may take. The
        search only penalises longer games, so the caller must check the result.
        """
        self._widths = widths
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

        # A correction to the estimate of a guess that may itself be the secret. Its letter set is in none of
        # the parts, so add its squared weight, less twice its weight for the turn that a hit saves.
        self._hit_estimates = np.array([weight * (weight - 2) for weight in self._weights], dtype=np.int16)

    def tree(self) -> Tree:
        everything = tuple(range(len(self._words)))
        plan = self._solve(everything, turn=1, effort=len(self._widths))
        return Tree(dict(self._tree_entries(plan, everything, answers="")))

    def _solve(self, secrets: Secrets, turn: int, effort: int) -> Plan:
        key = secrets, turn, effort
        if plan := self._plans.get(key):
            return plan
        if len(secrets) <= 2:
            guess = max(secrets, key=self._weights.__getitem__)
        elif effort == 0:
            guess = int(self._estimates(secrets).argmin())
        else:
            guess = self._best_guess(secrets, turn, effort)
        plan = self._plans[key] = self._play(guess, secrets, self._split(guess, secrets), turn, effort)
        return plan

    def _best_guess(self, secrets: Secrets, turn: int, effort: int) -> int:
        """The guess that wins the heats, or the guess of the next lower effort if that is as good."""
        known = self._solve(secrets, turn, effort - 1)
        if known.cost < self._lower_bound(secrets) + GUESS:
            return known.guess
        weight = self._weight(secrets)
        width = min(self._widths[0], GUESSES_PER_SECRET * len(secrets))
        splits = {
            guess: parts
            for guess, parts in self._candidates(secrets, width)
            if weight * self._prices[guess] + sum(map(self._lower_bound, parts)) < known.cost
        }
        guesses = list(splits)
        plans = []
        for heat, width in enumerate(self._widths[:effort]):
            plans = sorted(self._play(guess, secrets, splits[guess], turn, heat) for guess in guesses[:width])
            guesses = [plan.guess for plan in plans]
        return min([known, *plans], key=lambda plan: plan.cost).guess

    def _play(self, guess: int, secrets: Secrets, parts: list[Secrets], turn: int, effort: int) -> Plan:
        """The plan that makes `guess` on this turn, and solves each of its `parts` at the given effort."""
        then = tuple([self._solve(part, turn + 1, effort) for part in parts])
        cost = self._weight(secrets) * self._prices[guess] + sum([plan.cost for plan in then])
        if guess in secrets:
            cost += OVERRUN * max(0, turn + self._weights[guess] - 1 - self._limit)
        return Plan(cost, guess, then)

    def _lower_bound(self, secrets: Secrets) -> int:
        """A lower bound on the cost of any plan for these secrets.

        At best, the first guess hits one letter set, the second guess hits one for each possible answer, and
        all the others take three guesses.
        """
        weights = sorted([self._weights[secret] for secret in secrets], reverse=True)
        return GUESS * (sum(weights) + sum(weights[1:]) + sum(weights[1 + self._size :]))

    def _candidates(self, secrets: Secrets, width: int) -> Iterator[tuple[int, list[Secrets]]]:
        """The most promising guesses, no two of which split the secrets in the same way."""
        seen = {frozenset([secrets])}
        for guess in self._estimates(secrets).argsort(kind="stable")[: 4 * width].tolist():
            parts = self._split(guess, secrets)
            if (split := frozenset(parts)) not in seen:
                seen.add(split)
                yield guess, parts
                if len(seen) > width:
                    return

    def _estimates(self, secrets: Secrets) -> "np.typing.NDArray[np.signedinteger]":
        """A quick score for every guess: the sum of the squared sizes of the parts that it leaves.

        Lower is better.
        """
        rows = np.array(secrets)
        # Most of the search's time is spent here, on small sets of secrets, so use the narrowest integer
        # types that can't overflow.
        narrow = self._weight(secrets) ** 2 < 2**15
        size_type, square_type = (np.uint8, np.int16) if narrow else (np.int32, np.int32)
        sizes = self._tallies.take(rows, axis=0).sum(axis=0, dtype=size_type).astype(square_type)
        estimates: np.typing.NDArray[np.signedinteger] = (sizes * sizes).sum(axis=0, dtype=square_type)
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

    def _tree_entries(self, plan: Plan, secrets: Secrets, answers: str) -> Iterator[tuple[str, str]]:
        """A plan as entries of a `Tree`: the answers so far, and the word to guess next."""
        words = self._words[plan.guess]
        for tries, word in enumerate(words if plan.guess in secrets else words[:1]):
            yield answers + anagram_answer(word) * tries, word
        for part, next_plan in zip(self._split(plan.guess, secrets), plan.then, strict=True):
            yield from self._tree_entries(next_plan, part, answers + str(self._answers[plan.guess][part[0]]))

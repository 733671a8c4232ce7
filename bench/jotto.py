"""Plays each Jotto level, and greedy entropy, at each size of word: `python -m bench.jotto`."""

import random
import statistics
import time
from collections.abc import Iterator, Sequence

import numpy as np

from data.jotto import load_computer
from data.lists import load_lexicon
from data.scripts.jotto_search import shared_letters
from engine.games.jotto.clues import SIZES, Clue, label_letters, shared
from engine.games.jotto.levels import Computer, Level

# The expert and greedy entropy meet every secret. The slower levels meet a seeded sample of this many.
SAMPLE_SIZE = 500


def greedy_entropy(words: Sequence[str]) -> list[int]:
    """The length of each game when every guess is the word whose answer gives the most information.

    Ties go to a possible secret, and then to the first word.
    """
    win = len(words[0]) + 1  # an answer of its own, apart from an anagram's
    answers = shared_letters(words)
    np.fill_diagonal(answers, win)
    counts = np.arange(len(words) + 1)
    n_log_n = counts * np.log2(np.maximum(counts, 1))

    def lengths(secrets: "np.typing.NDArray[np.intp]", turn: int) -> Iterator[int]:
        if len(secrets) == 1:
            yield turn
            return
        rows = answers[secrets]
        sizes = np.stack([(rows == answer).sum(axis=0, dtype=np.uint16) for answer in range(win + 1)])
        # The least n log n is the most entropy. Rounding keeps equal splits tied.
        unknown = n_log_n.take(sizes).sum(axis=0).round(6)
        best = np.flatnonzero(unknown == unknown.min())
        replies = rows[:, best[sizes[win, best].argmax()]]
        for answer in np.unique(replies):
            yield from [turn] if answer == win else lengths(secrets[replies == answer], turn + 1)

    return list(lengths(np.arange(len(words)), turn=1))


def move_times(computer: Computer, level: Level, secret: str, rng: random.Random) -> list[float]:
    """Play one game, and return each move's milliseconds of CPU time, which other programs don't inflate."""
    clues: list[Clue] = []
    times = []
    while True:
        start = time.thread_time()
        guess = computer.guess(level, clues, rng)
        times.append((time.thread_time() - start) * 1000)
        if guess == secret:
            return times
        clues.append(Clue(guess, shared(guess, secret)))


def label_time(computer: Computer, secret: str) -> float:
    """The milliseconds that it takes to label the letters at the end of the expert's game."""
    clues = [Clue(guess, shared(guess, secret)) for guess in computer.expert_play(secret)[:-1]]
    start = time.thread_time()
    label_letters(clues, computer.size)
    return (time.thread_time() - start) * 1000


def strength(name: str, lengths: Sequence[int]) -> str:
    return f"{name:<15}{len(lengths):>8,}{statistics.mean(lengths):>7.3f}{max(lengths):>7}"


def speed(times: Sequence[float]) -> str:
    return f"{statistics.median(times):>11.3f} ms{max(times):>11.3f} ms"


def report(size: int) -> None:
    start = time.thread_time()
    computer = load_computer(size)
    print(f"\n{size} letters, loaded in {(time.thread_time() - start) * 1000:.0f} ms")
    print(f"{'':<15}{'secrets':>8}{'mean':>7}{'worst':>7}{'median move':>14}{'slowest move':>14}")
    sample = random.Random(1).sample(computer.words, SAMPLE_SIZE)
    for level in Level:
        rng = random.Random(1)
        secrets = computer.words if level is Level.EXPERT else sample
        games = [move_times(computer, level, secret, rng) for secret in secrets]
        moves = [move for game in games for move in game]
        print(strength(level, [len(game) for game in games]) + speed(moves))
    print(strength("greedy entropy", greedy_entropy(computer.words)))
    print(f"{'letter labels':<37}" + speed([label_time(computer, secret) for secret in sample]))


def main() -> None:
    load_lexicon()
    print("The winning guess is counted.")
    for size in SIZES:
        report(size)


if __name__ == "__main__":
    main()

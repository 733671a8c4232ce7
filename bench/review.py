"""Times the Review of five-letter Jotto games, and the stall for others: `python -m bench.review [GAMES]`."""

import asyncio
import random
import statistics
import sys
import time
from collections.abc import Callable, Sequence

from cogs.games.jotto.text import MAX_TURNS_SHOWN
from data.jotto import load_computer
from engine.games.jotto.clues import Clue, fitting, shared
from engine.games.jotto.levels import Computer, Level
from engine.games.jotto.review import review

SIZE = 5
Player = Callable[[Computer, Sequence[Clue], str, random.Random], str]


def beginner(computer: Computer, clues: Sequence[Clue], _: str, rng: random.Random) -> str:
    return computer.guess(Level.EASY, clues, rng)


def at_random(computer: Computer, _: Sequence[Clue], __: str, rng: random.Random) -> str:
    return rng.choice(computer.words)


def dawdler(computer: Computer, clues: Sequence[Clue], secret: str, rng: random.Random) -> str:
    """Rules out as few words as it can, but some, so that every row of the review needs a new search."""
    possible = fitting(computer.words, clues)

    def words_left(word: str) -> int:
        return len(fitting(possible, [Clue(word, shared(word, secret))])) % len(possible)

    return max(rng.sample(computer.words, 60), key=words_left)


def play(player: Player, computer: Computer, secret: str, rng: random.Random) -> list[Clue]:
    clues: list[Clue] = []
    while len(clues) < MAX_TURNS_SHOWN and not (clues and clues[-1].guess == secret):
        guess = player(computer, clues, secret, rng)
        clues.append(Clue(guess, shared(guess, secret)))
    return clues


async def time_review(computer: Computer, clues: list[Clue], secret: str) -> tuple[float, float]:
    """The milliseconds that a review takes in a thread, and the event loop's longest stall meanwhile."""
    start = woken = time.perf_counter()
    work, stall = asyncio.ensure_future(asyncio.to_thread(review, computer, clues, secret)), 0.0
    while not work.done():
        await asyncio.sleep(0.001)
        stall, woken = max(stall, time.perf_counter() - woken), time.perf_counter()
    assert len(work.result()) == len(clues)
    return (woken - start) * 1000, stall * 1000


async def main(games: int) -> None:
    computer, rng = load_computer(SIZE), random.Random(1)
    print(f"{'ms':<12}{'guesses':>8}{'median':>8}{'worst':>8}{'worst stall':>13}")
    for player in (beginner, at_random, dawdler):
        played = [
            (play(player, computer, secret, rng), secret) for secret in rng.sample(computer.common, games)
        ]
        times, stalls = zip(*[await time_review(computer, *game) for game in played], strict=True)
        guesses = statistics.mean(len(clues) for clues, _ in played)
        print(
            f"{player.__name__:<12}{guesses:>8.0f}{statistics.median(times):>8.0f}{max(times):>8.0f}{max(stalls):>13.0f}"
        )


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 20))

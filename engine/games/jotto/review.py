"""What each of a player's guesses achieved, and what the expert would have played in its place."""

import random
from dataclasses import dataclass

from engine.games.jotto.clues import Clue, fitting
from engine.games.jotto.levels import Computer, Level


@dataclass(frozen=True, slots=True)
class ReviewedGuess:
    clue: Clue
    before: int  # how many words fitted the answers so far
    after: int  # and how many still did after this one. It is 1 for the winning guess
    is_secret: bool
    expert: str


def review(computer: Computer, guesses: list[Clue], secret: str) -> list[ReviewedGuess]:
    """Review each guess in turn. That can take some tenths of a second, so call this in a thread."""
    computer = computer.knowing(secret)
    possible, unused_rng = list(computer.words), random.Random(0)
    reviewed: list[ReviewedGuess] = []
    for turn, clue in enumerate(guesses):
        # After a guess that ruled nothing out, the best guess is the same as before it.
        is_stuck = reviewed and reviewed[-1].before == len(possible)
        expert = reviewed[-1].expert if is_stuck else computer.guess(Level.EXPERT, guesses[:turn], unused_rng)
        left = [secret] if clue.guess == secret else fitting(possible, [clue])
        reviewed.append(ReviewedGuess(clue, len(possible), len(left), clue.guess == secret, expert))
        possible = left
    return reviewed

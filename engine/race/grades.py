"""The scale on which a share of a puzzle's board words is graded."""

import math

from engine.messages import translatable

# Each grade, with the share of the words that it takes.
GRADES = {translatable("Good"): 0.4, translatable("Very good"): 0.6, translatable("Excellent"): 0.8}


def targets(words: int) -> dict[str, int]:
    """How many of a puzzle's words each grade takes."""
    return {name: math.ceil(words * share) for name, share in GRADES.items()}


def grade_for(found: int, words: int) -> str:
    """The best grade that so many finds earn, or "" if they earn none. Translate it to show it."""
    return next((name for name, target in reversed(targets(words).items()) if found >= target), "")


def next_grade(found: int, words: int) -> tuple[str, int] | None:
    """The next grade, and how many more finds it takes. None once the best is reached."""
    return next(((name, target - found) for name, target in targets(words).items() if found < target), None)

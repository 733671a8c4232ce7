"""The shipped word lists, each loaded once, on first use."""

from functools import cache

from data.files import read_lines
from engine.lexicon import Lexicon


@cache
def load_lexicon() -> Lexicon:
    board, accepted, slurs, rude, everyday = (
        read_lines(f"words/{name}.txt") for name in ("board", "accepted", "slurs", "rude", "everyday")
    )
    return Lexicon(board, accepted, slurs, rude, everyday)


@cache
def blocked_words() -> frozenset[str]:
    """Both blocklists, without the cost of loading the whole lexicon."""
    return frozenset(word for name in ("slurs", "rude") for word in read_lines(f"words/{name}.txt"))


@cache
def load_wheels() -> tuple[str, ...]:
    """The nine-letter words of the numbered wheels. Puzzle 1 is the first."""
    return tuple(read_lines("words/wheels.txt"))

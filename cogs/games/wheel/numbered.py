"""The shipped words of the numbered wheels, loaded once for a language."""

from functools import cache

from data.languages import DEFAULT_LANGUAGE
from data.lists import read_list


def load_wheels(language: str = DEFAULT_LANGUAGE) -> tuple[str, ...]:
    """The nine-letter words of the numbered wheels. Puzzle 1 is the first."""
    return _load_wheels(language)


@cache
def _load_wheels(language: str) -> tuple[str, ...]:
    return tuple(read_list(language, "wheels"))

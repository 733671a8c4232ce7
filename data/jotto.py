"""Jotto's computer players, for each language, each loaded on its first use."""

from functools import cache

from data.files import read_lines
from data.languages import DEFAULT_LANGUAGE, language_file
from data.lists import load_lexicon
from engine.games.jotto.clues import DEFAULT_SIZE
from engine.games.jotto.levels import Computer
from engine.games.jotto.tree import Tree


def tree_file(size: int, language: str = DEFAULT_LANGUAGE) -> str:
    return language_file(language, f"jotto_tree_{size}.txt")


def load_tree(size: int, language: str = DEFAULT_LANGUAGE) -> Tree:
    return Tree.parse(read_lines(tree_file(size, language)))


def load_computer(size: int = DEFAULT_SIZE, language: str = DEFAULT_LANGUAGE) -> Computer:
    # The cache is on a separate function with no default arguments. Otherwise `load_computer()` and
    # `load_computer(4)` would have different cache keys, and each load a copy.
    return _load_computer(size, language)


@cache
def _load_computer(size: int, language: str) -> Computer:
    lexicon = load_lexicon(language)
    return Computer(lexicon.isograms(size), lexicon.board, load_tree(size, language))

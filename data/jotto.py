"""The computer's Jotto players, one for each size of word, each loaded on its first use."""

from functools import cache

from data.files import read_lines
from data.lists import load_lexicon
from engine.games.jotto.clues import DEFAULT_SIZE
from engine.games.jotto.levels import Computer
from engine.games.jotto.tree import Tree


def tree_file(size: int) -> str:
    return f"words/jotto_tree_{size}.txt"


def load_tree(size: int) -> Tree:
    return Tree.parse(read_lines(tree_file(size)))


def load_computer(size: int = DEFAULT_SIZE) -> Computer:
    # Cached apart from the default, or `load_computer()` and `load_computer(4)` would each load a copy.
    return _load_computer(size)


@cache
def _load_computer(size: int) -> Computer:
    lexicon = load_lexicon()
    return Computer(lexicon.isograms(size), lexicon.board, load_tree(size))

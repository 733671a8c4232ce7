"""Builds the expert's decision trees from the shipped Jotto words.

    python -m data.scripts.build_jotto_tree [--language CODE]

The same words always give the same files. Run it again whenever the words of a size change.
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from data.jotto import tree_file
from data.languages import DEFAULT_LANGUAGE, languages, read_settings
from data.lists import load_lexicon
from data.scripts.jotto_search import Search
from engine.games.jotto.clues import SIZES

DATA_FOLDER = Path(__file__).parents[1]
HEADER = "# Built by `python -m data.scripts.build_jotto_tree`. docs/jotto.md describes the format."
WIDTHS = (30, 4)  # how many guesses the search compares at each level of effort
QUICK_WIDTHS = (30,)


def max_guesses(size: int, language: str = DEFAULT_LANGUAGE) -> int:
    """The most guesses that a tree may need for any secret, from the language's settings.

    Anagrams decide how low this can be, because they can only be tried one after another.
    """
    return int(read_settings(language)["build"]["most_jotto_guesses"][str(size)])


def main(arguments: Sequence[str] | None = None, folder: Path = DATA_FOLDER) -> int:
    options = _parse(arguments)
    lexicon = load_lexicon(options.language)
    for size in [options.size] if options.size else SIZES:
        words, limit = lexicon.isograms(size), options.most_guesses or max_guesses(size, options.language)
        tree = Search(words, lexicon.board, options.widths, limit).tree()
        longest = 1 + max(map(len, tree.guesses))
        if longest > limit:
            print(
                f"The tree for {size} letters needs {longest} guesses, over {limit}. "
                "Try larger --widths, or raise --most-guesses.",
                file=sys.stderr,
            )
            return 1
        path = folder / tree_file(size, options.language)
        path.write_bytes("".join(f"{line}\n" for line in (HEADER, *tree.lines())).encode())
        print(f"{path.name}: {len(words):,} secrets, none needing more than {longest} guesses")
    return 0


def _parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Build the Jotto expert's decision trees.")
    parser.add_argument("--language", choices=languages(), default=DEFAULT_LANGUAGE)
    parser.add_argument("--size", type=int, choices=SIZES, help="build only the tree for words of this size")
    parser.add_argument("--most-guesses", type=_positive, metavar="N", help="the longest game allowed")
    effort = parser.add_mutually_exclusive_group()
    effort.add_argument(
        "--widths",
        type=_positive,
        nargs="*",
        default=WIDTHS,
        metavar="N",
        help="how many guesses to compare at each level of the search; more is slower and stronger",
    )
    effort.add_argument(
        "--quick",
        action="store_const",
        dest="widths",
        const=QUICK_WIDTHS,
        help="use widths that build a slightly weaker tree in under a minute",
    )
    return parser.parse_args(arguments)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


if __name__ == "__main__":
    sys.exit(main())

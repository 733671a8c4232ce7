"""Builds accepted.txt, board.txt and everyday.txt from SCOWL, word counts and the model-labelled lists.

    python -m data.scripts.build_words [--check] [--scowl FOLDER]

The same inputs give the same bytes. docs/words.md describes each list.
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from data.scripts.building import WORDS_FOLDER, CannotBuild, build_tiers, render, save
from data.scripts.english import HEADER, SCOWL_FOLDER, read_sources


def parse_options(description: str, arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--check", action="store_true", help="compare with the files, and write nothing")
    parser.add_argument("--scowl", type=Path, default=SCOWL_FOLDER, metavar="FOLDER", help="SCOWL's lists")
    return parser.parse_args(arguments)


def main(arguments: Sequence[str] | None = None, folder: Path = WORDS_FOLDER) -> int:
    """Exits with 0 when done, 1 when --check finds a difference, and 2 when it can't build."""
    options = parse_options("Build the accepted, board and everyday word lists.", arguments)
    try:
        tiers = build_tiers(read_sources(options.scowl))
    except CannotBuild as error:
        print(error, file=sys.stderr)
        return 2
    header = HEADER.format(script="build_words")
    saved = [save(folder / name, render(header, words), check=options.check) for name, words in tiers.items()]
    return 0 if all(saved) else 1


if __name__ == "__main__":
    sys.exit(main())

"""Builds a language's commonest.txt: its board words, the most used first.

python -m data.scripts.build_commonest [--language CODE] [--check]
"""

import sys
from collections.abc import Sequence

from data.languages import load_alphabet
from data.lists import read_list
from data.scripts.build_words import parse_options
from data.scripts.building import LANGUAGES_FOLDER, header, render, save
from data.scripts.counts import fold_zipf, text_zipf


def main(arguments: Sequence[str] | None = None) -> int:
    """Exits with 0 when done, and 1 when --check finds a difference."""
    options = parse_options("Put the board words in order of use.", arguments)
    language = options.language
    zipf = fold_zipf(text_zipf(language), load_alphabet(language))
    words = sorted(read_list(language, "board"), key=lambda word: -zipf.get(word, 0))
    content = render(header("build_commonest", language), words)
    return 0 if save(LANGUAGES_FOLDER / language / "commonest.txt", content, check=options.check) else 1


if __name__ == "__main__":
    sys.exit(main())

"""Builds the definitions archive from WordNet, the word lists and the glossary's corrections.

python -m data.scripts.build_definitions [--check] [--wordnet FOLDER]
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from data.definitions import ARCHIVE, page_name
from data.lists import blocked_words, read_list
from data.scripts.hard_words import report
from data.scripts.senses import Chooser, CorrectionError, read_corrections
from data.scripts.wordnet import FILES, read_wordnet

DEBIAN_WORDNET = Path("/usr/share/wordnet")
SHIPPED = Path(__file__).parents[1] / ARCHIVE


def build_pages(wordnet: Path) -> dict[str, str]:
    """The text of each file in the archive, by its name. `data.definitions` describes the format."""
    words = {word for tier in ("board", "accepted") for word in read_list("en", tier)}
    chooser = Chooser(read_wordnet(wordnet), read_corrections(), words, blocked_words())
    pages: dict[str, str] = defaultdict(str)
    for word in sorted(words - blocked_words()):
        if senses := chooser.senses(word):
            fields = (field for sense in senses for field in (sense.lemma, sense.part, sense.gloss))
            pages[page_name(word)] += "\t".join((word, *fields)) + "\n"
    return dict(pages)


def write_pages(path: Path, pages: dict[str, str]) -> None:
    with ZipFile(path, "w") as archive:
        for name, text in pages.items():
            # A bare ZipInfo has a fixed date, so the same pages give the same bytes.
            archive.writestr(ZipInfo(name), text, ZIP_DEFLATED, compresslevel=9)


def read_pages(path: Path) -> dict[str, str]:
    """An archive's pages, or none if it is missing or damaged."""
    try:
        with ZipFile(path) as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}
    except (FileNotFoundError, BadZipFile):
        return {}


def first_glosses(pages: dict[str, str]) -> dict[str, str]:
    """The gloss that each word in an archive's pages opens with."""
    rows = (line.split("\t") for page in pages.values() for line in page.splitlines())
    return {word: gloss for word, _, _, gloss, *_ in rows}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Build the definitions archive.")
    parser.add_argument("--check", action="store_true", help="write nothing; fail if the archive is stale")
    parser.add_argument("--wordnet", type=Path, default=DEBIAN_WORDNET, help="WordNet 3.0's database folder")
    parser.add_argument("--output", type=Path, default=SHIPPED, help="the archive to write or check")
    options = parser.parse_args(arguments)

    if missing := [name for name in FILES if not (options.wordnet / name).is_file()]:
        sys.exit(
            f"WordNet is not in {options.wordnet} (no {missing[0]}). "
            "Run `apt install wordnet-base`, or name its folder with --wordnet."
        )
    try:
        pages = build_pages(options.wordnet)
    except CorrectionError as error:
        sys.exit(str(error))

    if not options.check:
        write_pages(options.output, pages)
    # Compare the pages, because the archive's bytes vary with the version of zlib.
    elif pages != read_pages(options.output):
        sys.exit(f"{options.output} is out of date. Run `python -m data.scripts.build_definitions`.")
    defined = first_glosses(pages)
    board = set(read_list("en", "board")) - blocked_words()
    share = len(board & defined.keys()) / len(board)
    print(f"{options.output} is up to date: {len(defined):,} words, and {share:.1%} of board words.")
    print(report({word: gloss for word, gloss in defined.items() if word in board}))


if __name__ == "__main__":
    main()

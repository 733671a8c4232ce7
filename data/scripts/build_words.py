"""Builds a language's accepted.txt, board.txt, everyday.txt and spellings.txt from its sources and labels.

    python -m data.scripts.build_words [--language CODE] [--check] [--scowl FOLDER]

The same inputs give the same bytes. docs/words.md describes each list.
"""

import argparse
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from data.languages import DEFAULT_LANGUAGE, languages, load_alphabet, read_settings
from data.lists import optional_list
from data.scripts import counted, english
from data.scripts.accents import by_tiles, spelling_lines
from data.scripts.building import (
    LANGUAGES_FOLDER,
    EverydayZipf,
    Sources,
    build_tiers,
    header,
    read_labels,
    render,
    save,
)
from data.scripts.counts import text_zipf
from data.scripts.errors import CannotBuild


def parse_options(description: str, arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--language", choices=languages(), default=DEFAULT_LANGUAGE)
    parser.add_argument("--check", action="store_true", help="compare with the files, and write nothing")
    parser.add_argument(
        "--scowl", type=Path, default=english.SCOWL_FOLDER, metavar="FOLDER", help="SCOWL's lists"
    )
    return parser.parse_args(arguments)


def read_sources(options: argparse.Namespace) -> Sources:
    """Read the chosen language's source words, with the module that its settings name as its `recipe`."""
    match read_settings(options.language)["build"]["recipe"]:
        case "english":
            return english.read_sources(options.scowl)
        case "counted":
            return counted.read_sources(options.language)
        case other:
            raise CannotBuild(f'There is no recipe called "{other}". Use "counted".')


def build_files(sources: Sources, language: str) -> dict[str, list[str]]:
    """The lines of each built file, by its name."""
    settings, alphabet = read_settings(language)["build"], load_alphabet(language)
    in_text = text_zipf(language)
    min_zipf = EverydayZipf(settings["everyday_zipf"], settings["inflected_zipf"])
    tiers = build_tiers(
        sources, partial(read_labels, language=language), min_zipf, by_tiles(in_text, alphabet)
    )
    files = {name: sorted(words, key=alphabet.sort_key) for name, words in tiers.items()}
    spellings = {**sources.spellings, **by_tiles(optional_list(language, "allow"), alphabet)}
    return files | {"spellings.txt": spelling_lines(files["accepted.txt"], spellings, in_text)}


def main(arguments: Sequence[str] | None = None, folder: Path | None = None) -> int:
    """Exits with 0 when done, 1 when --check finds a difference, and 2 when it can't build."""
    options = parse_options("Build the accepted, board and everyday words, and their spellings.", arguments)
    try:
        files = build_files(read_sources(options), options.language)
    except CannotBuild as error:
        print(error, file=sys.stderr)
        return 2
    folder = folder or LANGUAGES_FOLDER / options.language
    notice = header("build_words", options.language)
    saved = [save(folder / name, render(notice, lines), check=options.check) for name, lines in files.items()]
    return 0 if all(saved) else 1


if __name__ == "__main__":
    sys.exit(main())

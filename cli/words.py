"""The verb `words FILE`: prints what /words import would take from a file, and what it would skip."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from cli.word_file import FILE_HELP, add_reading_flags, read_named_file, report_reading
from data.languages import DEFAULT_LANGUAGE, load_alphabet
from data.wordfile import WordFile


def add_parser(verbs: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = verbs.add_parser(
        "words",
        help="preview the import of a word list",
        description="Print the words that an upload of FILE would give. What is skipped goes to stderr.",
    )
    parser.add_argument("file", metavar="FILE", type=Path, help=FILE_HELP)
    add_reading_flags(parser)
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each entry")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    result = read_named_file(args)
    report_reading(result, args)
    # Plain output keeps to the alphabet that was asked for, so that a guess can't surprise a script.
    words = sorted(set(map(load_alphabet(args.language or DEFAULT_LANGUAGE).fold, result.words)))
    print("\n".join(_json_lines(result) if args.json else words))
    return 0


def _json_lines(file: WordFile) -> Iterator[str]:
    for word, entry in sorted((file.tiles_of(entry), entry) for entry in file.entries):
        yield json.dumps({"word": word, "spelling": entry.spelling, "meaning": entry.meaning or None})

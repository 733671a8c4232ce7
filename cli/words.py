"""The verb `words FILE`: prints what /words import would take from a file, and what it would skip."""

import argparse
import shlex
import sys
from pathlib import Path

from data.languages import DEFAULT_LANGUAGE, languages
from data.lists import load_lexicon
from data.wordfile import ALL_COLUMNS, MAX_BYTES, AmbiguousColumns, read_word_file
from engine.errors import InputError
from engine.messages import tr


def add_parser(verbs: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = verbs.add_parser(
        "words",
        help="preview the import of a word list",
        description="Print the words that an upload of FILE would give. What is skipped goes to stderr.",
    )
    parser.add_argument(
        "file", metavar="FILE", type=Path, help="a text, CSV, Markdown, JSON, xlsx or docx file"
    )
    parser.add_argument(
        "--column", metavar="X", help=f"the column of words: its heading, number or letter, or {ALL_COLUMNS}"
    )
    parser.add_argument(
        "--language", choices=list(languages()), default=DEFAULT_LANGUAGE, help="the language of the words"
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    lexicon = load_lexicon(args.language)
    try:
        result = read_word_file(_read(args.file), lexicon.blocked, column=args.column, lexicon=lexicon)
    except AmbiguousColumns as ambiguous:
        choices = (f"--column {shlex.quote(column.key)}" for column in ambiguous.columns)
        advice = tr("Choose with {choices} or --column {all}.", choices=", ".join(choices), all=ALL_COLUMNS)
        raise InputError(f"{ambiguous}\n{advice}") from None
    for skipped in result.skipped:
        print(f"Skipped {skipped}", file=sys.stderr)
    print("\n".join(result.words))
    return 0


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)  # one byte over is enough to refuse it
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.") from None

"""Reads the file of words that a verb is given, as /words import would."""

import shlex
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from data.languages import DEFAULT_LANGUAGE, languages
from data.lists import load_lexicon
from data.wordfile import ALL_COLUMNS, MAX_BYTES, AmbiguousColumns, WordFile, read_word_file
from engine.errors import InputError
from engine.messages import tr

FILE_HELP = "a text, CSV, Markdown, JSON, xlsx or docx file"


def add_reading_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--column", metavar="X", help=f"the column of words: its heading, number or letter, or {ALL_COLUMNS}"
    )
    parser.add_argument(
        "--language", choices=list(languages()), help="the language of the words; default: guessed from them"
    )


def read_named_file(args: Namespace) -> WordFile:
    """Read `args.file`, in the way that the flags say."""
    lexicon = load_lexicon(args.language or DEFAULT_LANGUAGE)
    try:
        return read_word_file(
            _read(args.file),
            lexicon.blocked,
            column=args.column,
            lexicon=lexicon,
            guess_language=not args.language,
        )
    except AmbiguousColumns as ambiguous:
        choices = (f"--column {shlex.quote(column.key)}" for column in ambiguous.columns)
        advice = tr("Choose with {choices} or --column {all}.", choices=", ".join(choices), all=ALL_COLUMNS)
        raise InputError(f"{ambiguous}\n{advice}") from None


def report_reading(file: WordFile, args: Namespace) -> None:
    """Say on stderr what was skipped, which language was guessed, and which words may be typos."""
    for skipped in file.skipped:
        print(f"Skipped {skipped}", file=sys.stderr)
    if file.language != (args.language or DEFAULT_LANGUAGE):
        name = languages()[file.language]
        print(f"The words seem to be in {name}. To say so, add --language {file.language}.", file=sys.stderr)
    if file.unknown:
        print(f"Taken, though not in the dictionary: {', '.join(file.unknown)}", file=sys.stderr)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)  # one byte over is enough to refuse it
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.") from None

"""The verb `words FILE`: prints what /words import would take from a file, and what it would skip."""

import argparse
import json
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from data.languages import DEFAULT_LANGUAGE, languages
from data.lists import load_lexicon
from data.wordfile import ALL_COLUMNS, MAX_BYTES, AmbiguousColumns, WordFile, read_word_file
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
        "--language", choices=list(languages()), help="the language of the words; default: guessed from them"
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each entry")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    lexicon = load_lexicon(args.language or DEFAULT_LANGUAGE)
    try:
        result = read_word_file(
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
    for skipped in result.skipped:
        print(f"Skipped {skipped}", file=sys.stderr)
    if result.language != lexicon.language:
        name = languages()[result.language]
        print(
            f"The words seem to be in {name}. To say so, add --language {result.language}.", file=sys.stderr
        )
    if result.unknown:
        print(f"Taken, though not in the dictionary: {', '.join(result.unknown)}", file=sys.stderr)
    # Plain output keeps to the alphabet that was asked for, so that a guess can't surprise a script.
    words = sorted(set(map(lexicon.alphabet.fold, result.words)))
    print("\n".join(_json_lines(result) if args.json else words))
    return 0


def _json_lines(file: WordFile) -> Iterator[str]:
    for word, entry in sorted((file.tiles_of(entry), entry) for entry in file.entries):
        yield json.dumps({"word": word, "spelling": entry.spelling, "meaning": entry.meaning or None})


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)  # one byte over is enough to refuse it
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.") from None

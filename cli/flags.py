"""Flags that more than one verb has."""

from argparse import ArgumentParser

from data.languages import languages


def add_language_flag(parser: ArgumentParser, default: str | None) -> None:
    parser.add_argument(
        "--language", choices=list(languages()), default=default, help="the language of the words"
    )

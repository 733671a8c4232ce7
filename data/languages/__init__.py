"""The languages that can be played. Each is a folder here, named by its code, with a `language.toml`."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from types import MappingProxyType
from typing import Any

from data.files import read_bytes
from engine.errors import InputError
from engine.letters import Alphabet
from engine.messages import tr

DEFAULT_LANGUAGE = "en"
SETTINGS_FILE = "language.toml"


@cache
def languages() -> Mapping[str, str]:
    """Each language's name for itself, by its code, with the default first. No word list is read."""
    codes = [folder.name for folder in files(__name__).iterdir() if (folder / SETTINGS_FILE).is_file()]
    codes.sort(key=lambda code: (code != DEFAULT_LANGUAGE, code))
    return MappingProxyType({code: _parse_settings(code)["name"] for code in codes})


def language_file(language: str, name: str) -> str:
    """The path of one of a language's files, for `data.files`. Raises InputError for an unknown language."""
    _check_known(language)
    return f"languages/{language}/{name}"


def read_settings(language: str) -> dict[str, Any]:
    """All of a language's `language.toml`."""
    _check_known(language)
    return _parse_settings(language)


def load_alphabet(language: str = DEFAULT_LANGUAGE) -> Alphabet:
    """A language's letters and folding, without the cost of loading its words."""
    return _load_alphabet(language)


@cache
def _load_alphabet(language: str) -> Alphabet:
    settings = read_settings(language)
    return Alphabet(settings["alphabet"], tuple(settings.get("folding", {}).items()))


def _check_known(language: str) -> None:
    if language not in languages():
        codes = ", ".join(languages())
        raise InputError(tr("There are no words in that language. Choose from {codes}.", codes=codes))


def _parse_settings(language: str) -> dict[str, Any]:
    return tomllib.loads(read_bytes(f"languages/{language}/{SETTINGS_FILE}").decode())

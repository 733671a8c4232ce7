"""The options of a terminal game, and the file in which `--save` keeps them.

The command line overrides saved options, which override the game's own defaults.
"""

import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from cli.settings import data_folder
from data.languages import DEFAULT_LANGUAGE, languages
from engine.errors import InputError
from engine.options import Option, Options, Value, given

if TYPE_CHECKING:
    from cogs.rounds.spec import Games

Saved = dict[str, dict[str, Value]]  # by game, then by option


def span(option: Option) -> str:
    return f"{option.allowed[0]} to {option.allowed[-1]}"


def options_for(args: Namespace) -> tuple[Options, str]:
    """The game's options, and its language."""
    saved, is_valid = _load(args.games)
    if not is_valid:
        print(f"Ignoring what can't be used in {_path()}. --save rewrites it.", file=sys.stderr)
    kind: type[Options] = args.games[args.game].options
    values = saved.get(args.game, {}) | _given(args)
    return kind.resolve(values), str(values.get("language", DEFAULT_LANGUAGE))


def save(args: Namespace) -> Path:
    """Add the options on the command line to those already saved, and return the file's path."""
    saved, _ = _load(args.games)
    path = _path()
    saved[args.game] = saved.get(args.game, {}) | _given(args)
    draft = path.with_suffix(".new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(json.dumps(saved, indent=2) + "\n", encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        raise InputError(f"Can't save your defaults in {path}: {error.strerror}.") from error
    return path


def _path() -> Path:
    return data_folder() / "defaults.json"


def _given(args: Namespace) -> dict[str, Value]:
    """The options on the command line, including the language. Raises InputError if one is out of range."""
    declared = args.games[args.game].options.declared()
    values = given(**{name: getattr(args, name, None) for name in declared})
    for name, value in values.items():
        if not declared[name].allows(value):
            raise InputError(f"--{name} must be from {span(declared[name])}.")
    return values | given(language=args.language)


def _load(games: "Games") -> tuple[Saved, bool]:
    """Return the saved options that are valid, and whether the whole file was.

    Anything invalid is skipped, because a damaged file must not stop a game.
    """

    def is_allowed(game: str, name: str, value: object) -> bool:
        if name == "language":
            return isinstance(value, str) and value in languages()
        option = games[game].options.declared().get(name) if game in games else None
        return option is not None and option.allows(value)

    try:
        stored = json.loads(_path().read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return {}, True
    except (OSError, ValueError):
        stored = None
    entries = stored.items() if isinstance(stored, dict) else ()
    saved = {
        game: {name: value for name, value in values.items() if is_allowed(game, name, value)}
        for game, values in entries
        if isinstance(values, dict)
    }
    return saved, saved == stored

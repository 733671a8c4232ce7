"""The `solve` verb: a puzzle's answers, for a person or, with `--json`, for a program."""

from argparse import ArgumentParser, Namespace, _SubParsersAction
from typing import TYPE_CHECKING

from cli.flags import add_language_flag
from data.languages import DEFAULT_LANGUAGE

if TYPE_CHECKING:
    from cogs.rounds.spec import Games


def add_parser(verbs: "_SubParsersAction[ArgumentParser]", games: "Games") -> None:
    parser = verbs.add_parser("solve", help="print a puzzle's answers")
    parser.set_defaults(run=run, games=games)
    choices = parser.add_subparsers(dest="game", required=True)
    for spec in games.values():
        game = choices.add_parser(spec.name, help=spec.solve.help)
        spec.solve.add_arguments(game)
        add_language_flag(game, DEFAULT_LANGUAGE)
        game.add_argument("--json", action="store_true", help="print a line of JSON for each puzzle")


def run(args: Namespace) -> int:
    args.games[args.game].solve.run(args)
    return 0

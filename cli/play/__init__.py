"""The `play` verb: play a game in the terminal, with the same engine that runs it in Discord."""

import random
from argparse import ArgumentParser, BooleanOptionalAction, Namespace, _SubParsersAction
from typing import TYPE_CHECKING

from cli.flags import add_language_flag
from cli.play.defaults import options_for, save, span
from cogs.ui.console import Console
from engine.options import YES_OR_NO, Option

if TYPE_CHECKING:
    from cogs.rounds.spec import Games


def add_parser(verbs: "_SubParsersAction[ArgumentParser]", games: "Games") -> None:
    parser = verbs.add_parser("play", help="play a game in this terminal")
    parser.set_defaults(run=run, games=games)
    choices = parser.add_subparsers(dest="game", required=True)
    for spec in games.values():
        game = choices.add_parser(spec.name, help=spec.play.help)
        spec.play.add_arguments(game)
        for name, option in spec.options.declared().items():
            if option.in_terminal:
                _add_flag(game, f"--{name}", option)
        add_language_flag(game, None)
        game.add_argument("--save", action="store_true", help="keep these options as my defaults")


def _add_flag(parser: ArgumentParser, flag: str, option: Option) -> None:
    if isinstance(option.allowed, range):
        parser.add_argument(flag, type=int, help=f"{option.description}: {span(option)}")
    elif option.allowed is YES_OR_NO:
        parser.add_argument(flag, action=BooleanOptionalAction, help=option.description)
    else:
        parser.add_argument(flag, choices=option.allowed, help=option.description)


def run(args: Namespace) -> int:
    play(args, Console.standard(), random.Random())
    return 0


def play(args: Namespace, console: Console, rng: random.Random) -> None:
    # Build the game before saving, so that a command with bad input saves nothing.
    options, language = options_for(args)
    game = args.games[args.game].play(Namespace(**vars(args) | {"language": language}), options, console, rng)
    if args.save:
        console.say(f"Saved your defaults in {save(args)}.", "")
    game.run()

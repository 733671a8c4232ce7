"""The `demo` verb: play the real bot in a browser, against SimCord, a simulated Discord.

SimCord is an optional dependency, so it is imported only when the demo runs.
"""

import asyncio
import logging
from argparse import ArgumentParser, Namespace, _SubParsersAction
from importlib.util import find_spec

from cli.serve import start_logging
from engine.errors import InputError


def add_parser(verbs: "_SubParsersAction[ArgumentParser]") -> None:
    parser = verbs.add_parser("demo", help="play the real bot in a browser, with no token")
    parser.add_argument("--port", type=int, default=0, help="on 127.0.0.1 (any free port unless chosen)")
    parser.add_argument("--fresh", action="store_true", help="forget the scores of earlier demos")
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    if not (find_spec("simcord") and find_spec("markdown_it")):
        raise InputError("The demo needs an extra. In the project's folder, run: pip install '.[demo]'")
    if not 0 <= args.port <= 65535:
        raise InputError("The port must be from 0 to 65535.")
    from cli.demo.launch import play_in_browser

    start_logging(logging.WARNING)
    asyncio.run(play_in_browser(args.build_bot, args.port, fresh=args.fresh))
    return 0

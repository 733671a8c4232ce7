"""Parses the command line and runs a verb. Bad input is reported in a message, with no traceback."""

import argparse
import asyncio
import logging
import os
import sys
from collections.abc import Sequence
from io import TextIOWrapper

from cli import check, demo, play, printing, restore, solve, transfer, words
from cli.serve import fastest_loop, serve, start_logging
from cli.settings import NO_TOKEN, load_settings
from cogs.core.client import Builder
from cogs.core.version import version
from cogs.rounds.spec import Games
from db.connection import StorageError
from db.urls import database_at
from db.wal_reset import wal_reset_warning
from engine.errors import InputError

log = logging.getLogger(__name__)


def run(argv: Sequence[str], build_bot: Builder, games: Games) -> int:
    parser = argparse.ArgumentParser(
        prog="twistbot", description="Word games for Discord. With no verb, runs the bot."
    )
    parser.add_argument("--version", action="version", version=f"twistbot {version()}")
    parser.add_argument("--or-demo", action="store_true", help="run the demo if there is no token")
    parser.set_defaults(run=_run_bot, build_bot=build_bot, games=games, port=0, fresh=False)
    verbs = parser.add_subparsers(title="verbs", metavar="VERB")
    demo.add_parser(verbs)
    play.add_parser(verbs, games)
    solve.add_parser(verbs, games)
    printing.add_parser(verbs, games)
    for module in (words, check, transfer, restore):
        module.add_parser(verbs)
    args = parser.parse_args(argv)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for a terminal that can't print ñ
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except (InputError, StorageError) as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130
    except BrokenPipeError:
        # The output was piped to a program, such as `head`, that has stopped reading. Redirect it to the null
        # device, or Python would report the error again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _run_bot(args: argparse.Namespace) -> int:
    settings = load_settings()
    if not settings.token and args.or_demo:
        print(f"{NO_TOKEN}\n\nMeanwhile, here is the demo.", flush=True)
        return demo.run(args)
    if not settings.token:
        raise InputError(f"{NO_TOKEN}\nTo play with no token, use the verb demo or play.")
    start_logging()
    log.info("Starting twistbot %s", version())
    database = database_at(settings.database_url)
    if warning := wal_reset_warning(database, settings.shards):
        log.warning(warning)
    with asyncio.Runner(loop_factory=fastest_loop) as runner:
        runner.run(serve(lambda: args.build_bot(database, settings.shards), settings))
    return 0

"""Ways to spare the tests work that is the same every time, and waits in which nothing happens."""

import json
from contextlib import ExitStack, aclosing, contextmanager
from functools import partialmethod
from unittest.mock import patch

import simcord
from discord import app_commands

from db import schema
from db.sqlite import Sqlite

_translated = {}
_migrated = b""


async def create_migrated(path):
    """Make a SQLite file that has the newest schema. The migrations run once, and later files are copies."""
    global _migrated
    if _migrated:
        path.write_bytes(_migrated)
    else:
        async with aclosing(Sqlite(path)) as database:
            await schema.migrate(database)
        _migrated = path.read_bytes()


def never_syncing_sqlite():
    """No test in this process cuts the power, so waiting for the disk would only cost time."""
    connect = Sqlite._connect

    async def connect_unsynced(database):
        connection = await connect(database)
        # Not awaited, because a cancellation here would leave the connection open.
        connection._opened.execute("PRAGMA synchronous = OFF")
        return connection

    return patch.object(Sqlite, "_connect", connect_unsynced)


def settling_promptly():
    """Have SimCord look every 2 ms whether the bot has gone idle.

    It notices at once when a task ends, but not when one goes back to sleep, and then waits out 50 ms.
    """
    settle = simcord.Env._settle_internal

    async def settle_promptly(env, **options):
        await settle(env, **options | {"idle": 0.002})

    return patch.object(simcord.Env, "_settle_internal", settle_promptly)


@contextmanager
def translating_commands_once():
    """Translate each slash command once in a process, and again only if it has changed.

    discord.py asks for every text in each of Discord's thirty locales, which is most of a bot's start.
    """

    async def remembered(command, translate, tree, translator):
        key = type(translator), command.qualified_name, json.dumps(command.to_dict(tree))
        if key not in _translated:
            _translated[key] = json.dumps(await translate(command, tree, translator))
        return json.loads(_translated[key])

    with ExitStack() as patches:
        for kind in (app_commands.Command, app_commands.Group):
            method = partialmethod(remembered, kind.get_translated_payload)
            patches.enter_context(patch.object(kind, "get_translated_payload", method))
        yield

"""Keeps each server the way that its settings say.

Each kind of upkeep has one function, `converge`, which compares the settings with what exists and mends the
difference. It is called at a start, after a change, and every few minutes for the servers that may need it.
So an event that is missed, or a request that fails, only makes something late.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

import discord

from cogs.core.clock import Sleep
from cogs.core.http_errors import REQUEST_ERRORS, describe
from cogs.core.permissions import known_guild
from cogs.core.retry import until_database_is_back
from cogs.core.services import Services
from cogs.core.tasks import MergedRuns, Tasks
from cogs.rounds.rounds import Rounds
from db import servers
from db.connection import Connection
from db.servers import Server
from db.shards import Shards
from engine.messages import use_translation

log = logging.getLogger(__name__)

Args = ParamSpec("Args")
Answer = TypeVar("Answer")
Query = Callable[Concatenate[Connection, Args], Awaitable[Answer]]

# Thousands of servers may have chosen the same hour. Only this many at once may use the database or queue
# for the rate limiter, so that players never wait behind them.
MAX_CONCURRENT_SERVERS = 4


class Upkeep(ABC):
    def __init__(self, services: Services, rounds: Rounds) -> None:
        self.client, self.database, self.clock = services.client, services.database, services.clock
        self.rounds, self.fair_play = rounds, services.fair_play
        self._limiter, self._languages = services.limiter, services.languages
        self._slots = asyncio.Semaphore(MAX_CONCURRENT_SERVERS)

    @abstractmethod
    async def servers_to_check(self, shards: Shards) -> Iterable[int]:
        """The servers that may need something. This takes a few queries, however many servers there are."""

    @abstractmethod
    async def converge(self, guild_id: int) -> None:
        """Mend one server. This must be safe to repeat, and to cut short at any point."""

    def guild(self, guild_id: int) -> discord.Guild | None:
        return known_guild(self.client, guild_id)

    async def load_server(self, guild_id: int) -> Server:
        """Read a server's settings, and write in its language from here on."""
        server = await self.read(servers.load, guild_id)
        use_translation(await self._languages.translation(server.language))
        return server

    async def read(self, query: Query[Args, Answer], *args: Args.args, **kwargs: Args.kwargs) -> Answer:
        async with self._slots:
            return await self.database.read(query, *args, **kwargs)

    async def write(self, change: Query[Args, Answer], *args: Args.args, **kwargs: Args.kwargs) -> Answer:
        async with self._slots:
            return await self.database.write(change, *args, **kwargs)

    async def wait_turn(self) -> None:
        """Wait for a turn to make one request, at a lower priority than live boards."""
        async with self._slots:
            await self._limiter.wait_background_turn()


class UpkeepRunner:
    """Gives each server a task of its own for each upkeep, so that one that hangs holds up no other."""

    def __init__(self, tasks: Tasks, sleep: Sleep) -> None:
        self._runs, self._sleep = MergedRuns(tasks), sleep

    def check(self, upkeep: Upkeep, guild_id: int) -> None:
        """Have a server converge. A run in progress may have read old settings, so another follows it."""
        name = f"{type(upkeep).__name__} of server {guild_id}"
        self._runs.ask((upkeep, guild_id), partial(self._converge, upkeep, guild_id, name), name)

    async def check_shards(self, upkeep: Upkeep, shards: Shards) -> None:
        for guild_id in await until_database_is_back(partial(upkeep.servers_to_check, shards), self._sleep):
            self.check(upkeep, guild_id)

    async def _converge(self, upkeep: Upkeep, guild_id: int, name: str) -> None:
        try:
            await until_database_is_back(partial(upkeep.converge, guild_id), self._sleep)
        except REQUEST_ERRORS as error:
            log.warning("%s will be tried again: %s", name, describe(error))

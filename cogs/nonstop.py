"""Keeps a game always open in each server's nonstop channel.

Only the setting is stored. `_converge` compares it with the rounds that exist, and mends the difference.
It runs whenever either may have changed: at a start, on joining or leaving a server, after the channel's
round, and after the setting is changed.
"""

import asyncio
import logging
from functools import partial

import discord

from cogs.core.places import Place
from cogs.core.retry import until_database_is_back
from cogs.core.services import Services
from cogs.rounds.cog import Cog
from cogs.rounds.round import Round
from cogs.rounds.rounds import Rounds
from db import servers
from db.shards import Shards
from engine.errors import InputError
from engine.game import SECOND, Ending, Game

log = logging.getLogger(__name__)

PAUSE = 5 * SECOND  # between rounds, for players to read the last board


class NonstopCog(Cog):
    def __init__(self, services: Services, rounds: Rounds) -> None:
        super().__init__(services, rounds)
        self._channels: dict[int, int] = {}  # by server, so that a round ending elsewhere costs no query
        self._converging: dict[int, asyncio.Task[None]] = {}  # by server

    @Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        await self.clock.is_known.wait()
        shard = Shards(self.services.client.shard_count or 1, (shard_id,))
        with_nonstop = await until_database_is_back(
            lambda: self.database.read(servers.with_nonstop, shard), self.clock.sleep
        )
        self._channels |= {server.guild_id: server.nonstop_channel_id for server in with_nonstop}
        running = {
            (round.record.guild_id, round.record.channel_id, round.spec.name)
            for round in self.rounds.registry
            if round.is_filler and not round.has_ended and shard.owns(round.record.guild_id)
        }
        set_up = {(s.guild_id, s.nonstop_channel_id, s.nonstop_game) for s in with_nonstop}
        # Only the servers where the two differ are looked at, so that an idle round costs nothing.
        for guild_id in sorted({guild_id for guild_id, *_ in running ^ set_up}):
            await self.services.limiter.wait_background_turn()
            self._check(guild_id)

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._check(guild.id)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._check(guild.id)

    @Cog.listener()
    async def on_nonstop_changed(self, guild_id: int) -> None:
        """Sent by `/settings nonstop`."""
        self._check(guild_id)

    @Cog.listener()
    async def on_channel_freed(self, round: Round[Game]) -> None:
        """Sent by `Rounds` when a channel's race is done."""
        guild_id, channel_id = round.record.guild_id, round.record.channel_id
        # After a nonstop round that had nowhere to be shown, or after a bug, the next would fare no better.
        has_failed = round.error or (round.is_filler and round.game.ending is Ending.ABANDONED)
        if self._channels.get(guild_id) == channel_id and not has_failed:
            self._check(guild_id, PAUSE)

    def _check(self, guild_id: int, pause: int = 0) -> None:
        """Start converging. An earlier run may be working from an old setting, so it is cancelled."""
        if earlier := self._converging.get(guild_id):
            earlier.cancel()
        work = until_database_is_back(partial(self._converge, guild_id, pause), self.clock.sleep)
        task = self._converging[guild_id] = self.services.tasks.start(work, "nonstop")
        task.add_done_callback(partial(self._forget, guild_id))

    def _forget(self, guild_id: int, task: asyncio.Task[None]) -> None:
        if self._converging.get(guild_id) is task:
            del self._converging[guild_id]

    async def _converge(self, guild_id: int, pause: int) -> None:
        """End a server's nonstop round if it is no longer wanted, and deal one if one is."""
        server = await self.database.read(servers.load, guild_id)
        game, channel_id = server.nonstop_game, server.nonstop_channel_id
        is_wanted = game in self.games and self.services.client.get_guild(guild_id) is not None
        self._channels.pop(guild_id, None)
        if is_wanted:
            self._channels[guild_id] = channel_id
        for round in self.rounds.registry.in_server(guild_id):
            is_right = is_wanted and (round.spec.name, round.record.channel_id) == (game, channel_id)
            if round.is_filler and not is_right:
                await round.withdraw()
        # A round that is still showing its final board counts too: the next is dealt once that is done.
        if is_wanted and not any(round.is_shared for round in self.rounds.in_channel(channel_id)):
            try:
                await self.rounds.host(
                    game, Place(guild_id, channel_id, home_id=guild_id), {}, nonstop=True, pause=pause
                )
            except InputError as error:
                log.warning("Server %d can't have its nonstop game: %s", guild_id, error)

"""Keeps a game always open in each server's nonstop channel.

Nothing is stored but the setting. Whenever the channel has no round, one is dealt: at a start, after
the last one's final board, and when the setting changes.
"""

import logging
from collections.abc import Sequence

from cogs.core.places import Place
from cogs.core.services import Services
from cogs.rounds.cog import Cog
from cogs.rounds.live_round import LiveRound
from cogs.rounds.rounds import Rounds
from db import servers
from db.connection import StorageError
from db.servers import Server
from db.shards import Shards
from engine.errors import InputError
from engine.game import NOBODY, SECOND, Act, Ending, Game

log = logging.getLogger(__name__)

PAUSE = 5 * SECOND  # to read the last board
RETRY_SECONDS = 10


class NonstopCog(Cog):
    def __init__(self, services: Services, live: Rounds) -> None:
        super().__init__(services, live)
        self._channels: set[int] = set()
        self.lifecycle.on_channel_free.append(self._deal_after)

    @Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        await self.clock.is_known.wait()
        shard = Shards(self.services.client.shard_count or 1, (shard_id,))
        wanting = await self._servers_with_nonstop(shard)
        self._channels.update(server.nonstop_channel_id for server in wanting)
        for server in wanting:
            if not self.registry.shared(server.nonstop_channel_id):
                await self.services.limiter.wait_background_turn()
                await self._keep_open(server.guild_id)

    @Cog.listener()
    async def on_nonstop_changed(self, before: Server) -> None:
        """`/settings nonstop` has changed a server's game or channel."""
        after = await self.database.read(servers.load, before.guild_id)
        is_same = (before.nonstop_game, before.nonstop_channel_id) == (
            after.nonstop_game,
            after.nonstop_channel_id,
        )
        if not is_same:
            self._channels.discard(before.nonstop_channel_id)
            if (round := self.registry.shared(before.nonstop_channel_id)) and round.game.is_nonstop:
                await round.catch_up()
                round.game.end(Act(NOBODY, self.clock.now()), Ending.STOPPED)
                self.lifecycle.changed(round)
        await self._keep_open(before.guild_id)

    async def _servers_with_nonstop(self, shard: Shards) -> Sequence[Server]:
        """Waits out a database fault, since nothing else would open their channels before a restart."""
        while True:
            try:
                return await self.database.read(servers.with_nonstop, shard)
            except StorageError:
                await self.clock.sleep(RETRY_SECONDS)

    def _deal_after(self, round: LiveRound[Game]) -> None:
        # After a round that had nowhere to be shown, or hit a bug, the next would fare no better.
        has_failed = round.is_set_aside or (round.game.ending is Ending.ABANDONED and not round.is_void)
        if round.record.channel_id in self._channels and not has_failed:
            self.services.tasks.start(self._keep_open(round.record.guild_id, PAUSE), "nonstop")

    async def _keep_open(self, guild_id: int, pause: int = 0) -> None:
        """Deal a round in a server's nonstop channel, unless it has one."""
        while True:
            try:
                server = await self.database.read(servers.load, guild_id)
                if server.nonstop_game in self.games:
                    self._channels.add(server.nonstop_channel_id)
                    place = Place(guild_id, server.nonstop_channel_id, guild_id)
                    await self.rounds.host(
                        server.nonstop_game, place, {}, nonstop=True, starts_at=self.clock.now() + pause
                    )
            except StorageError:
                await self.clock.sleep(RETRY_SECONDS)
                continue
            except InputError as error:
                log.warning("Server %d can't have its nonstop game: %s", guild_id, error)
            return

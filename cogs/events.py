"""What the gateway reports: presses, deletions and lost connections."""

from collections.abc import Callable

import discord

from cogs.core import error_handler
from cogs.core.places import NO_SERVER
from cogs.rounds.cog import Cog
from db import servers
from db.rounds import RoundRecord
from db.shards import Shards

_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class EventsCog(Cog):
    @Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _CONTROLS and self.services.gate.admit(interaction):
            try:
                await self.services.controls.dispatch(interaction)
            except Exception as error:
                await error_handler.report(interaction, error, self.services.metrics)

    @Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        for round in self.registry.in_channel(event.channel_id):
            round.board.note_deleted({event.message_id})

    @Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for round in self.registry.in_channel(event.channel_id):
            round.board.note_deleted(event.message_ids)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._abandon(lambda record: record.channel_id == channel.id)
        await self.database.write(servers.forget_channel, channel.guild.id, channel.id)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._abandon(lambda record: record.channel_id == event.thread_id)

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.database.write(servers.update, guild.id, left_at=0)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._abandon(lambda record: record.guild_id == guild.id)
        await self.database.write(servers.update, guild.id, left_at=self.clock.now())

    @Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        self.rounds.recovery.connected(self._shard(shard_id))

    @Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.rounds.recovery.disconnected(self._shard(shard_id))

    @Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        self.rounds.recovery.resumed(self._shard(shard_id))

    @Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        shard = self._shard(shard_id)
        # A server that is only having an outage is still listed.
        present = {guild.id for guild in self.services.client.guilds if shard.owns(guild.id)}
        reachable = present | {NO_SERVER}
        self._abandon(lambda record: shard.owns(record.guild_id) and record.guild_id not in reachable)
        await self.database.write(servers.take_roll, shard, present, self.clock.now())

    def _shard(self, shard_id: int) -> Shards:
        return Shards(self.services.client.shard_count or 1, (shard_id,))

    def _abandon(self, is_gone: Callable[[RoundRecord], bool]) -> None:
        for round in self.registry:
            if is_gone(round.record):
                self.lifecycle.abandon(round)

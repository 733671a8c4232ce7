"""What the gateway reports: presses, deletions, servers joined or left, and lost connections."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

import discord

from cogs.boards.cards import closed_card
from cogs.core import error_handler, replies
from cogs.core.clock import time_of
from cogs.core.http_errors import REQUEST_ERRORS
from cogs.core.places import NO_SERVER, home_of
from cogs.core.quota import Quota
from cogs.core.retry import until_database_is_back
from cogs.core.services import Services
from cogs.rounds.answers import RoundOver, private_result
from cogs.rounds.cog import Cog
from cogs.rounds.driver import ChannelDriver
from cogs.rounds.fault_boards import fault_board
from cogs.rounds.rounds import ANY_GAME, Rounds
from cogs.ui.screen import Screen, control_ids
from db import deletions, servers
from db import rounds as stored_rounds
from db.rounds import RoundRecord
from db.shards import Shards
from engine.game import DAY

_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class EventsCog(Cog):
    def __init__(self, services: Services, rounds: Rounds) -> None:
        super().__init__(services, rounds)
        self._uses_noted = Quota(1, DAY)

    @Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _CONTROLS and await self.services.gate.admit(interaction):
            try:
                await self._answer_control(interaction)
            except Exception as error:
                await error_handler.report(interaction, error, self.services.metrics)
        await self._note_use(home_of(interaction), time_of(interaction.id))

    async def _answer_control(self, interaction: discord.Interaction) -> None:
        pressed = interaction.message
        for round in self.rounds.in_channel(interaction.channel_id or 0):
            if pressed and pressed.id == round.board.message.id:
                self.rounds.hearing.note_attention(round, interaction)
        try:
            await self.services.controls.dispatch(interaction)
        except RoundOver as over:
            if live := self.rounds.registry.get(over.round_id):
                await live.board.retry_with(interaction)
            elif pressed and (ended := await self._as_ended(pressed, interaction.user.id, over.round_id)):
                with suppress(*REQUEST_ERRORS):
                    await replies.update(interaction, ended)
                    if ended == closed_card() and pressed.flags.ephemeral:
                        return  # it has just told its one reader
            raise

    async def _as_ended(self, pressed: discord.Message, player: int, round_id: int) -> Screen | None:
        """What a message that still looks live should show, now that its round is done."""
        if not (stored := await self.database.read(stored_rounds.find, round_id)):
            # It has been erased or pruned. A final board, which has no Guess button, keeps its results.
            looks_live = any(each.startswith("guess.ask:") for each in control_ids(pressed))
            return closed_card() if looks_live else None
        is_board = pressed.id == stored.record.message_id
        is_private_board = not is_board and pressed.flags.ephemeral and bool(pressed.embeds)
        if not (is_board or is_private_board):  # it is a card, or a stray copy that couldn't be removed
            return closed_card()
        if stored.record.is_set_aside:
            return fault_board()
        scene = await self.rounds.stored_scene(round_id, ANY_GAME)
        spec = self.rounds.specs[scene.game.name]
        if is_private_board and isinstance(spec.driver, ChannelDriver):
            return private_result(spec.driver, scene, player)
        placed = replace(scene, placing=await self.rounds.placing_of(scene.record))
        return spec.board(placed) if scene.game.ending else None

    async def _note_use(self, guild_id: int, now: int) -> None:
        """Put off the erasure of a server that has the app but not its bot user, each day that it is used."""
        if (
            guild_id
            and not self.services.client.get_guild(guild_id)
            and not self._uses_noted.take(guild_id, now)
        ):
            await self.database.write(servers.update, guild_id, left_at=now)

    @Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        for round in self.rounds.in_channel(event.channel_id):
            round.board.note_deleted({event.message_id})

    @Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for round in self.rounds.in_channel(event.channel_id):
            round.board.note_deleted(event.message_ids)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._abandon(lambda record: record.channel_id == channel.id)
        await self._store_surely(
            lambda: self.database.write(deletions.forget_channel, channel.guild.id, channel.id)
        )
        self.services.client.dispatch("settings_changed", channel.guild.id, "channels")

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._abandon(lambda record: record.channel_id == event.thread_id)

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._note_membership(guild.id)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.clock.is_known.wait()
        self._leave(lambda record: record.guild_id == guild.id)
        await self._note_membership(guild.id)

    @Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        self.rounds.recovery.connected(self.shards_of(shard_id))

    @Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.rounds.recovery.disconnected(self.shards_of(shard_id))

    @Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        self.rounds.recovery.resumed(self.shards_of(shard_id))

    @Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        await self.clock.is_known.wait()
        shard = self.shards_of(shard_id)
        reachable = self._servers_of(shard) | {NO_SERVER}
        self._leave(
            lambda record: (
                shard.owns(record.guild_id) and record.guild_id not in reachable and not record.is_guest
            )
        )
        await self._store_surely(
            lambda: self.database.write(
                servers.update_membership, shard, self._servers_of(shard), self.clock.now()
            )
        )

    def _servers_of(self, shard: Shards) -> set[int]:
        """The servers that the bot is in. One that is only having an outage is still among them."""
        return {guild.id for guild in self.services.client.guilds if shard.owns(guild.id)}

    async def _note_membership(self, guild_id: int) -> None:
        async def write() -> None:
            if not (guild := self.services.client.get_guild(guild_id)):
                await self.database.write(servers.update, guild_id, left_at=self.clock.now())
            elif server := await self.database.write(servers.note_joined, guild_id):
                self.services.client.dispatch("added_to_server", guild, server)

        await self._store_surely(write)

    async def _store_surely(self, write: Callable[[], Awaitable[None]]) -> None:
        """Store what an event has changed, however long the database is away: Discord won't send it again."""
        await self.services.tasks.start(until_database_is_back(write, self.clock.sleep), "event")

    def _leave(self, has_left: Callable[[RoundRecord], bool]) -> None:
        """End the rounds of servers that have removed the bot. A self-paced one waits for its return."""
        for round in self.rounds.registry:
            if has_left(round.record) and not round.is_self_paced:
                round.abandon()

    def _abandon(self, is_gone: Callable[[RoundRecord], bool]) -> None:
        for round in self.rounds.registry:
            if is_gone(round.record):
                round.abandon()

"""Says when upkeep runs: at a start, after each event that may matter, and every few minutes.

It also deletes the data that has been kept for long enough.
"""

import logging
from collections.abc import Iterable

import discord

from cogs.core.services import Services
from cogs.core.tasks import every
from cogs.rounds.cog import Cog
from cogs.rounds.round import Round
from cogs.rounds.rounds import Rounds
from cogs.schedule.champion_role import ChampionRole
from cogs.schedule.champions import ChampionsPost
from cogs.schedule.daily_post import DailyPost
from cogs.schedule.deletions import Deletions
from cogs.schedule.night import Night
from cogs.schedule.nonstop import Nonstop
from cogs.schedule.upkeep import Upkeep, UpkeepRunner
from db import board_tokens, contest_cards, contests, erasure, kept_copies, rounds, servers
from db.champions import Holder
from engine.game import DAY, MINUTE, Game

log = logging.getLogger(__name__)

# Every time zone's whole hours fall on a multiple of this, and so does a game night's announcement.
BETWEEN_CHECKS = 5 * MINUTE
BETWEEN_DELETES = 15 * MINUTE
KEPT = 30 * DAY
CARDS_KEPT = 2 * DAY  # after closing. A try that began in time may end a day later
CONTESTS_PER_DELETE = 10
ROUNDS_PER_DELETE = 200  # few enough that no guess waits long for the database


class ScheduledCog(Cog):
    def __init__(self, services: Services, rounds: Rounds) -> None:
        super().__init__(services, rounds)
        self._night, self._nonstop = Night(services, rounds), Nonstop(services, rounds)
        self._role, self._deletions = ChampionRole(services, rounds), Deletions(services, rounds)
        posts = DailyPost(services, rounds), ChampionsPost(services, rounds)
        self._upkeeps = (self._night, self._deletions, self._nonstop, self._role, *posts)
        self._runner = UpkeepRunner(services.tasks, self.clock.sleep)
        self._ready: set[int] = set()  # the shards whose servers are known

    @Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        tasks, is_first = self.services.tasks, not self._ready
        self._ready.add(shard_id)
        if is_first:
            tasks.start(every(BETWEEN_CHECKS, lambda: self._check_shards(self._ready), self.clock), "upkeep")
            tasks.start(every(BETWEEN_DELETES, self._delete_expired, self.clock), "deleting")
        else:
            tasks.start(self._check_shards([shard_id]), "upkeep")

    @Cog.listener()
    async def on_settings_changed(self, guild_id: int, setting: str) -> None:
        if setting in self.games:
            self._nonstop.note_new_defaults(guild_id, setting)
        self._check(guild_id)

    @Cog.listener()
    async def on_standings_changed(self, guild_id: int) -> None:
        """Sent after an exclusion, an inclusion or a reset, and when a champion is found to have left."""
        self._check(guild_id, self._role)

    @Cog.listener()
    async def on_champion_erased(self, holder: Holder) -> None:
        self.services.tasks.start(self._role.take_from_erased(holder), "erased champion")
        self._check(holder.guild_id, self._role)

    @Cog.listener()
    async def on_channel_freed(self, round: Round[Game]) -> None:
        """Sent by `Rounds` when a channel's race is done."""
        guild_id = round.record.guild_id
        if guild_id in self._night.waiting:
            self._check(guild_id, self._night)
        if self._nonstop.note_freed(round):
            self._check(guild_id, self._nonstop)

    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_remove")
    async def on_membership_changed(self, guild: discord.Guild) -> None:
        await self.clock.is_known.wait()
        self._check(guild.id)

    @Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        if before.overwrites != after.overwrites:
            self._check(after.guild.id)

    @Cog.listener()
    async def on_guild_channel_create(self, channel: discord.abc.GuildChannel) -> None:
        if channel.overwrites:  # they may make a moderator of the champion
            self._check(channel.guild.id, self._role)

    @Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if (before.permissions, before.position) != (after.permissions, after.position):
            self._check(after.guild.id)

    @Cog.listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        self._check(role.guild.id, self._deletions, self._role)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._deletions.unlisted.discard(event.thread_id)
        self._check(event.guild_id, self._deletions)

    def _check(self, guild_id: int, *upkeeps: Upkeep) -> None:
        """Have a server converge in these ways, or in every way if none is given."""
        for upkeep in upkeeps or self._upkeeps:
            self._runner.check(upkeep, guild_id)

    async def _check_shards(self, ids: Iterable[int]) -> None:
        await self.clock.is_known.wait()
        shards = self.shards_of(*sorted(ids))
        for upkeep in self._upkeeps:
            await self._runner.check_shards(upkeep, shards)

    async def _delete_expired(self) -> None:
        kept_copies.delete_expired(self.database)
        shards, before = self.services.shards, self.clock.now() - KEPT
        await self.database.write(board_tokens.delete_expired, self.clock.now())
        await self.database.write(contest_cards.prune, shards, self.clock.now() - CARDS_KEPT)
        closed_before = self.clock.now() - contests.KEPT_FOR
        while await self.database.write(contests.prune, shards, closed_before, CONTESTS_PER_DELETE):
            pass
        while await self.database.write(rounds.prune, shards, before, ROUNDS_PER_DELETE):
            pass
        for guild_id in await self.database.read(servers.left_before, shards, before):
            for round in self.rounds.registry.in_server(guild_id):  # or its end would store it again
                round.abandon()
                await round.save()
            await erasure.erase_server(self.database, guild_id)
            self.services.fair_play.forget_server(guild_id)
            log.info("Erased server %d, which removed the bot 30 days ago", guild_id)

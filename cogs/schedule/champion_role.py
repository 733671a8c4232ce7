"""Keeps the champion's role with last week's best players, and with nobody else whom the bot gave it to.

The best are the highest scorers who are still in the server and aren't excluded. After a week with no points
the role stays where it is. Nobody has it while the schedule is off, or while it has moderators' permissions.
"""

import logging
from collections.abc import Iterable, Sequence
from datetime import date

import discord

from cogs.core.discord_internals import set_role
from cogs.core.http_errors import REQUEST_ERRORS, UNKNOWN_ROLE, describe
from cogs.core.retry import may_pass, retry
from cogs.core.services import Services
from cogs.rounds.rounds import Rounds
from cogs.schedule.champions import last_weeks_ties
from cogs.schedule.roles import why_cannot_give, why_unsafe
from cogs.schedule.timetable import CHAMPIONS
from cogs.schedule.upkeep import Upkeep
from db import champions, schedules
from db.champions import Holder
from db.schedules import Schedule
from db.servers import Server
from db.shards import Shards
from engine.messages import tr

log = logging.getLogger(__name__)

TRIES_FOR_ERASED = 10


class ChampionRole(Upkeep):
    def __init__(self, services: Services, rounds: Rounds) -> None:
        super().__init__(services, rounds)
        # By server: the Monday for which its role is known to be right, and whether the role was safe then.
        self._right_for: dict[int, tuple[date, bool]] = {}

    async def servers_to_check(self, shards: Shards) -> Iterable[int]:
        enabled = await self.read(schedules.load_enabled, shards, CHAMPIONS.kind)
        with_prize = {
            server.guild_id: (self._monday(server, schedule), self._is_safe(schedule))
            for server, schedule in enabled
            if schedule.role_id
        }
        outdated = {guild_id for guild_id, now in with_prize.items() if self._right_for.get(guild_id) != now}
        return outdated | (await self.read(champions.servers_with_holders, shards) - with_prize.keys())

    async def converge(self, guild_id: int) -> None:
        self._right_for.pop(guild_id, None)
        if not (guild := self.guild(guild_id)):
            return
        server = await self.load_server(guild_id)
        schedule = await self.read(schedules.load, guild_id, CHAMPIONS.kind)
        holders, monday = await self.read(champions.holders, guild_id), self._monday(server, schedule)
        role = guild.get_role(schedule.role_id)
        keepers: set[tuple[int, int]] = set()
        is_safe = self._is_safe(schedule)
        if role and is_safe:
            if why_cannot_give(role):
                return
            is_earned = schedule.day == str(monday) or CHAMPIONS.due(server, schedule, self.clock.now())
            players = await self._award(role, schedule, monday, holders) if is_earned else []
            keepers = {(player, role.id) for player in players or await self._keep(role, monday, holders)}
        leavers = [holder for holder in holders if (holder.player_id, holder.role_id) not in keepers]
        if all([await self._take_back(guild, holder) for holder in leavers]) and role:
            self._right_for[guild_id] = monday, is_safe

    async def take_from_erased(self, holder: Holder) -> None:
        """Take a role from a player whose data is gone. No record is left, so it is now or never."""

        def log_failure(error: BaseException, _: float = 0) -> None:
            log.warning(
                "The champion's role of server %d can't be moved: %s", holder.guild_id, describe(error)
            )

        try:
            await retry(
                lambda: self._set_role(holder, should_have=False),
                sleep=self.clock.sleep,
                should_retry=may_pass,
                on_failure=log_failure,
                max_attempts=TRIES_FOR_ERASED,
            )
        except REQUEST_ERRORS as error:
            log_failure(error)

    def _is_safe(self, schedule: Schedule) -> bool:
        guild = self.guild(schedule.guild_id)
        role = guild.get_role(schedule.role_id) if guild else None
        return role is not None and not why_unsafe(role)

    def _monday(self, server: Server, schedule: Schedule) -> date:
        """The day of the latest award. It never goes back, even if the server's time zone does."""
        latest = CHAMPIONS.latest(server, schedule, self.clock.now()).day
        return max(latest, date.fromisoformat(schedule.day)) if schedule.day else latest

    async def _award(
        self, role: discord.Role, schedule: Schedule, monday: date, holders: Sequence[Holder]
    ) -> list[int]:
        """Give the role to last week's best who are still here, and return them."""
        for _, tied in await self.read(last_weeks_ties, schedule, monday):
            winners = [Holder(role.guild.id, player, role.id, str(monday)) for player in tied]
            if present := [each.player_id for each in winners if each in holders or await self._give(each)]:
                return present
        return []

    async def _keep(self, role: discord.Role, monday: date, holders: Sequence[Holder]) -> list[int]:
        """With no new champion, the old ones go on, in the role that is the prize now. Returns them."""
        guild_id = role.guild.id
        confirmed = {each.player_id for each in holders if each.role_id == role.id and each.given_for}
        return [
            player
            for player in sorted({each.player_id for each in holders})
            if not self.fair_play.excludes(guild_id, player)
            and await self.read(champions.has_scores, guild_id, player)
            and (player in confirmed or await self._give(Holder(guild_id, player, role.id, str(monday))))
        ]

    async def _give(self, holder: Holder) -> bool:
        """Returns False if the player has left the server, or has erased their data."""
        # The holder is stored first, so that a crash can't leave a role that is never taken back.
        if not await self.write(champions.save, holder._replace(given_for="")):
            return False
        if await self._set_role(holder, should_have=True):
            if await self.write(champions.save, holder):
                return True
            await self._set_role(holder, should_have=False)
        await self.write(champions.remove, holder)
        return False

    async def _take_back(self, guild: discord.Guild, holder: Holder) -> bool:
        """Returns False if the bot isn't allowed to."""
        if role := guild.get_role(holder.role_id):
            if why_cannot_give(role):
                return False
            await self._set_role(holder, should_have=False)
        await self.write(champions.remove, holder)
        return True

    async def _set_role(self, holder: Holder, *, should_have: bool) -> bool:
        """Returns False if the player isn't in the server.

        A server's roles change one at a time, so that discord.py can keep to the rate that Discord states.
        """
        await self.wait_turn()
        try:
            await set_role(
                self.client, *holder[:3], should_have=should_have, reason=tr("Last week's champion")
            )
        except discord.NotFound as error:
            if should_have and error.code == UNKNOWN_ROLE:
                raise
            return False
        return True

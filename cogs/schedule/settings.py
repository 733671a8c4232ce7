"""/settings daily, night and champions, and their lines in /settings show."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, Literal, get_args

import discord
from discord import app_commands
from discord.app_commands import Range

from cogs.core import permissions
from cogs.core.clock import Clock
from cogs.core.places import Place, home_of
from cogs.schedule import champions
from cogs.schedule.champions import Champions
from cogs.schedule.daily_post import DailyPost
from cogs.schedule.night import Night
from cogs.schedule.roles import why_cannot_give, why_cannot_ping
from cogs.ui.screen import dotted, lines
from db import schedules
from db.database import Database
from db.schedules import Schedule
from engine.errors import InputError
from engine.messages import tr, translatable

Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
PostChannel = discord.TextChannel | discord.VoiceChannel | discord.StageChannel

_EACH_WEEK = (
    translatable("{channel} on Mondays at {hour}:00"),
    translatable("{channel} on Tuesdays at {hour}:00"),
    translatable("{channel} on Wednesdays at {hour}:00"),
    translatable("{channel} on Thursdays at {hour}:00"),
    translatable("{channel} on Fridays at {hour}:00"),
    translatable("{channel} on Saturdays at {hour}:00"),
    translatable("{channel} on Sundays at {hour}:00"),
)
_EACH_DAY = translatable("{channel} at {hour}:00")
_WHERE = translatable("Where (as before, or else here)")
_WHEN = translatable("When, in this server's time zone")


class ScheduleSettings:
    """Each command changes only the options that it is given, and with none it stops its schedule."""

    def __init__(
        self, database: Database, clock: Clock, show: Callable[[discord.Interaction], Awaitable[None]]
    ) -> None:
        self._database, self._clock, self._show = database, clock, show

    def commands(self) -> list[app_commands.Command[Any, Any, None]]:
        offered: dict[Any, str] = {
            self.daily: translatable("Post the dailies and yesterday's best each day. With no options, stop"),
            self.night: translatable("Announce and run a match each week. With no options, stop"),
            self.champions: translatable("Post last week's top three each Monday. With no options, stop"),
        }
        return [
            app_commands.Command(name=callback.__name__, description=description, callback=callback)
            for callback, description in offered.items()
        ]

    @app_commands.describe(hour=_WHEN, channel=_WHERE)
    async def daily(
        self,
        interaction: discord.Interaction,
        hour: Range[int, 0, 23] | None = None,
        channel: PostChannel | None = None,
    ) -> None:
        before = await self._database.read(schedules.load, home_of(interaction), DailyPost.kind)
        if channel and hour is None and not before.channel_id:
            raise InputError(tr("Give the `hour` too, from 0 to 23."))
        await self._change(interaction, before, hour=hour, channel_id=channel and channel.id)

    @app_commands.describe(
        weekday="Which day", hour=_WHEN, channel=_WHERE, role="Who is pinged, ten minutes ahead"
    )
    async def night(
        self,
        interaction: discord.Interaction,
        weekday: Weekday | None = None,
        hour: Range[int, 0, 23] | None = None,
        channel: PostChannel | None = None,
        role: discord.Role | None = None,
    ) -> None:
        before = await self._database.read(schedules.load, home_of(interaction), Night.kind)
        is_starting = not before.channel_id and bool(weekday or channel or role or hour is not None)
        if is_starting and (weekday is None or hour is None):
            raise InputError(tr("Give both the `weekday` and the `hour`, from 0 to 23."))
        if role and role.is_default():
            raise InputError(tr("I never ping everyone. Choose a role for those who want to hear of it."))
        await self._change(
            interaction,
            before,
            weekday=get_args(Weekday).index(weekday) if weekday else None,
            hour=hour,
            channel_id=channel and channel.id,
            role_id=role and role.id,
        )

    @app_commands.describe(channel=_WHERE, role="Moves to each week's winner. For that I need Manage Roles")
    async def champions(
        self,
        interaction: discord.Interaction,
        channel: PostChannel | None = None,
        role: discord.Role | None = None,
    ) -> None:
        if role and role.guild.me:
            _check_may_award(interaction, role)
        before = await self._database.read(schedules.load, home_of(interaction), Champions.kind)
        on_mondays = replace(before, weekday=champions.MONDAY, hour=champions.HOUR)
        await self._change(
            interaction, on_mondays, channel_id=channel and channel.id, role_id=role and role.id
        )

    async def summary(self, interaction: discord.Interaction) -> str:
        """A line for each schedule, and a warning for a role that won't work."""
        daily, night, weekly = [
            await self._database.read(schedules.load, home_of(interaction), job.kind)
            for job in (DailyPost, Night, Champions)
        ]
        guild = interaction.guild
        pinged, prize = (guild and guild.get_role(each.role_id) for each in (night, weekly))
        warnings = (pinged and why_cannot_ping(pinged, night.channel_id), prize and why_cannot_give(prize))
        return lines(
            tr("**Daily post:** {schedule}", schedule=_described(daily)),
            tr("**Game night:** {schedule}", schedule=_described(night)),
            tr("**Champions:** {schedule}", schedule=_described(weekly)),
            *(f"⚠️ {warning}" for warning in warnings if warning),
        )

    async def _change(self, interaction: discord.Interaction, before: Schedule, **options: Any) -> None:
        """Save the options that were given, or turn the schedule off if none was. Then show the settings."""
        if given := {name: value for name, value in options.items() if value is not None}:
            where = before.channel_id or Place.of(interaction).channel_id
            wanted = replace(before, **{"channel_id": where, **given})
            permissions.check_can_post(interaction.guild, wanted.channel_id)
        else:
            wanted = Schedule(before.guild_id, before.kind)
        await self._database.write(schedules.save, wanted, self._clock.now())
        await self._show(interaction)


def _check_may_award(interaction: discord.Interaction, role: discord.Role) -> None:
    """Raise InputError unless the bot can give the role, and the user may make it the champion's prize."""
    if reason := why_cannot_give(role):
        raise InputError(reason)
    # Otherwise a manager could gain permissions that they were never given, by winning the role.
    if not role.permissions <= interaction.permissions | role.guild.default_role.permissions:
        raise InputError(tr("That role has permissions that you don't, so you can't make it a prize."))


def _described(schedule: Schedule) -> str:
    if not schedule.channel_id:
        return tr("off")
    when = _EACH_DAY if schedule.weekday is None else _EACH_WEEK[schedule.weekday]
    return dotted(
        tr(when, channel=f"<#{schedule.channel_id}>", hour=f"{schedule.hour:02}"),
        f"<@&{schedule.role_id}>" if schedule.role_id else "",
    )

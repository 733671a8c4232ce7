"""The settings of the schedules: the daily post, game night and champions."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any, ClassVar

import discord

from cogs.core import rights
from cogs.core.permissions import why_cannot_post
from cogs.rounds.spec import Games
from cogs.schedule import roles
from cogs.schedule.champions import measure_of
from cogs.schedule.match import NightMatch, game_of, match_of, modes_of
from cogs.schedule.timetable import CHAMPIONS, CHAMPIONS_HOUR, CHAMPIONS_WEEKDAY, DAILY_POST, NIGHT, Timetable
from cogs.settings.nonstop import hostable_titles
from cogs.settings.posting import channel_field, refuse_if, why_cannot_host, why_not_allowed, with_channel
from cogs.settings.setting import Asked, Setting, State, Values
from cogs.ui.fields import Choice, Field, Role
from cogs.ui.screen import dotted, lines
from cogs.ui.text import timestamp
from db import schedules
from db.connection import Connection
from db.schedules import Failure, Schedule
from engine.errors import InputError
from engine.messages import full_date, tr, translatable
from engine.race.modes import PARTS, Mode
from engine.race.puzzle import MATCH_LENGTHS

_WEEKDAYS = (
    translatable("Mondays"),
    translatable("Tuesdays"),
    translatable("Wednesdays"),
    translatable("Thursdays"),
    translatable("Fridays"),
    translatable("Saturdays"),
    translatable("Sundays"),
)
_FAILURES: Mapping[str, str] = {
    Failure.REFUSED: translatable("The last post, for {day}, failed: I wasn't allowed to make it."),
    Failure.UNREACHABLE: translatable("The last post, for {day}, failed: Discord didn't answer."),
    Failure.CHANNEL_BUSY: translatable("The night of {day} was called off: another game kept the channel."),
    Failure.NO_PUZZLE: translatable("The night of {day} was called off: I couldn't deal its puzzles."),
    Failure.CHANNEL_DELETED: translatable("This was turned off because its channel was deleted."),
}
# The field of `Schedule` for each of the settings' fields.
_STORED_AS = {
    "channel": "channel_id",
    "hour": "hour",
    "weekday": "weekday",
    "role": "role_id",
    "game": "game",
    "mode": "mode",
    "rounds": "rounds",
    "by": "ranked_by",
}


class Timed(Setting):
    timetable: ClassVar[Timetable]
    clear_label = translatable("Turn off")

    def schedule(self, state: State) -> Schedule:
        return state.schedules[self.timetable.kind]

    def role(self, state: State, role_id: object) -> discord.Role | None:
        return state.guild.get_role(role_id) if state.guild and isinstance(role_id, int) else None

    def values(self, state: State) -> Values:
        schedule = self.schedule(state)
        stored = {name: getattr(schedule, field) for name, field in _STORED_AS.items()}
        # Midnight and Monday are stored as 0. Any other 0 means that nothing was chosen.
        chosen = {
            n: value for n, value in stored.items() if value or (value == 0 and n in ("hour", "weekday"))
        }
        return chosen if schedule.channel_id else {}

    async def store(self, connection: Connection, state: State, values: Values) -> None:
        await schedules.save(connection, self.as_schedule(state, values), state.now)

    def can_be_cleared(self, state: State) -> bool:
        return bool(self.values(state) or self.schedule(state).failure)

    def as_schedule(self, state: State, values: Values) -> Schedule:
        stored: dict[str, Any] = {_STORED_AS[name]: value for name, value in values.items()}
        return Schedule(state.guild_id, self.timetable.kind, **stored)

    def summary(self, state: State) -> str:
        schedule = self.schedule(state)
        if not (upcoming := self.timetable.upcoming(state.server, schedule, state.now)):
            return tr("off")
        where = {"channel": f"<#{schedule.channel_id}>", "hour": f"{schedule.hour:02}"}
        if schedule.weekday is None:
            when = tr("{channel} at {hour}:00", **where)
        else:
            when = tr(
                "{channel} on {weekdays} at {hour}:00", weekdays=tr(_WEEKDAYS[schedule.weekday]), **where
            )
        role = self.role(state, schedule.role_id)
        if upcoming.at <= state.now:
            next_time = tr("Next: it is due now")
        else:
            next_time = tr(
                "Next: {date}, {when}", date=timestamp(upcoming.at, "F"), when=timestamp(upcoming.at, "R")
            )
        return lines(dotted(when, role.mention if role else ""), self._what(state), next_time)

    def warnings(self, state: State) -> Iterable[str]:
        schedule = self.schedule(state)
        if schedule.channel_id:
            yield self._what_the_bot_lacks(state, schedule.channel_id)
        if schedule.failure in _FAILURES:
            day = schedule.failed_day and full_date(date.fromisoformat(schedule.failed_day))
            due = self.timetable.due(state.server, schedule, state.now)
            again = tr("I try again every 5 minutes.") if due and str(due.day) == schedule.failed_day else ""
            yield f"{tr(_FAILURES[schedule.failure], day=day)} {again}".strip()

    def _what_the_bot_lacks(self, state: State, channel_id: int) -> str:
        return why_cannot_post(state.guild, channel_id)

    def _what(self, state: State) -> str:
        """A line of the summary for what happens, if there is a choice of that."""
        return ""

    def _hour_field(self, state: State) -> Choice:
        return Choice(
            name="hour",
            label=tr("What time"),
            note=tr("When, in this server's time zone"),
            labels={hour: f"{hour:02}:00" for hour in range(24)},
            value=self.values(state).get("hour"),
            is_required=True,
        )

    def _role_field(self, state: State, label: str, note: str) -> Role:
        role = self.role(state, self.schedule(state).role_id)
        return Role(name="role", label=label, note=note, value=role.id if role else None)


class DailyPostTime(Timed):
    name, title, timetable = "daily", translatable("Daily post"), DAILY_POST
    about = translatable("A card each day with the dailies' Play buttons, and who has played")
    turned_off = translatable("The daily post is now off. I won't post it any more.")

    def changed(self, state: State, asked: Asked, interaction: discord.Interaction) -> Values:
        if "hour" not in (wanted := super().changed(state, asked, interaction)):
            raise InputError(tr("Give the `hour` too, from 0 to 23."))
        return with_channel(wanted, self.values(state), state, interaction)

    def form(self, state: State, channel_id: int) -> Sequence[Field]:
        return [self._hour_field(state), channel_field(self.values(state), channel_id)]


class GameNight(Timed):
    name, title, timetable = "night", translatable("Game night"), NIGHT
    about = translatable("A match each week, announced ten minutes ahead")
    turned_off = translatable("Game night is now off. I won't announce or start another.")

    def __init__(self, games: Games) -> None:
        self._games = games

    def changed(self, state: State, asked: Asked, interaction: discord.Interaction) -> Values:
        before, wanted = self.values(state), super().changed(state, asked, interaction)
        if not {"weekday", "hour"} <= wanted.keys():
            raise InputError(tr("Give both the `weekday` and the `hour`, from 0 to 23."))
        wanted = with_channel(wanted, before, state, interaction)
        # A new time brings a new announcement and a new ping, so it takes the same rights as choosing those.
        if any(wanted.get(name) != before.get(name) for name in ("role", "channel", "weekday", "hour")):
            rights.check_may_choose(interaction, int(wanted["channel"]))
            if role := self.role(state, wanted.get("role")):
                refuse_if(roles.why_may_not_ping(interaction, role, int(wanted["channel"])))
        spec = game_of(self.as_schedule(state, wanted), self._games)
        if wanted.get("mode", Mode.RACE) not in modes_of(spec):
            if asked.get("mode"):
                mode = tr(PARTS[str(wanted["mode"])].name)
                raise InputError(
                    tr(
                        "{title} has no **{mode}** mode. Choose another game for that.",
                        title=spec.title,
                        mode=mode,
                    )
                )
            del wanted["mode"]  # it was chosen for another game
        return wanted

    def warnings(self, state: State) -> Iterable[str]:
        yield from super().warnings(state)
        if channel_id := self.schedule(state).channel_id:
            yield why_not_allowed(state, channel_id)
            if role := self.role(state, self.schedule(state).role_id):
                yield roles.why_cannot_ping(role, channel_id)

    def advice(self, state: State) -> Iterable[str]:
        match = self._match(state)
        suited = (spec for spec in (match.spec, *self._games.values()) if Mode.EVERYONE in spec.modes)
        if self.values(state) and not PARTS[match.mode].has_sheets and (spec := next(suited, None)):
            yield tr(
                "For a crowd, play {title} in the mode **{name}** (`everyone`). In a race, a few fast "
                "players take every word, and the rest score nothing.",
                title=spec.title,
                name=tr(PARTS[Mode.EVERYONE].name),
            )

    def menus(self, state: State) -> Sequence[Choice]:
        if not self.values(state):
            return ()
        match = self._match(state)
        modes = {mode: tr(PARTS[mode].name) for mode in modes_of(match.spec)}
        unchosen = match_of(Schedule(state.guild_id, self.name), match.spec, state.defaults[match.spec.name])
        return [
            Choice(name="game", label=tr("Game"), labels=hostable_titles(self._games), value=match.spec.name),
            Choice(
                name="mode",
                label=tr("Mode"),
                labels=modes,
                unset=tr("the game's default ({value})", value=modes[unchosen.mode]),
                value=self.values(state).get("mode"),
            ),
            Choice(
                name="rounds",
                label=tr("Rounds"),
                labels={n: str(n) for n in MATCH_LENGTHS},
                value=match.rounds,
            ),
        ]

    def form(self, state: State, channel_id: int) -> Sequence[Field]:
        values, days = self.values(state), dict(enumerate(map(tr, _WEEKDAYS)))
        return [
            Choice(
                name="weekday",
                label=tr("Which day"),
                labels=days,
                value=values.get("weekday"),
                is_required=True,
            ),
            self._hour_field(state),
            channel_field(values, channel_id),
            self._role_field(state, tr("A role to ping"), tr("Who is pinged, ten minutes ahead")),
        ]

    def _what(self, state: State) -> str:
        match = self._match(state)
        return dotted(match.name, tr(PARTS[match.mode].name))

    def _what_the_bot_lacks(self, state: State, channel_id: int) -> str:
        return why_cannot_host(state, channel_id)

    def _match(self, state: State) -> NightMatch:
        spec = game_of(self.schedule(state), self._games)
        return match_of(self.schedule(state), spec, state.defaults[spec.name])


class Champions(Timed):
    name, title, timetable = "champions", translatable("Champions"), CHAMPIONS
    about = translatable("Last week's top three, posted each Monday, with a role for the winner")
    turned_off = translatable(
        "Champions are now off. I won't post them, and I take back any role that I gave."
    )

    def changed(self, state: State, asked: Asked, interaction: discord.Interaction) -> Values:
        before, wanted = self.values(state), super().changed(state, asked, interaction)
        wanted = with_channel(wanted, before, state, interaction)
        if wanted.get("role") not in (None, before.get("role")):
            if not (role := self.role(state, wanted["role"])):
                raise InputError(tr("I can't find that role. Choose it again in a moment."))
            refuse_if(roles.why_cannot_award(role) or roles.why_may_not_award(interaction, role))
        return {**wanted, "weekday": CHAMPIONS_WEEKDAY, "hour": CHAMPIONS_HOUR}

    def warnings(self, state: State) -> Iterable[str]:
        yield from super().warnings(state)
        prize = self.role(state, self.schedule(state).role_id)
        if prize and (reason := roles.why_cannot_award(prize)):
            yield reason
        elif prize and any(not holder.given_for for holder in state.champions):
            yield tr(
                "Discord hasn't let me give {role} yet. I try again every 5 minutes.", role=prize.mention
            )
        for role_id in sorted({holder.role_id for holder in state.champions}):
            if (role := self.role(state, role_id)) and role != prize and roles.why_cannot_give(role):
                yield tr("I am not allowed to take {role} back from the last champion.", role=role.mention)

    def advice(self, state: State) -> Iterable[str]:
        if role := self.role(state, self.schedule(state).role_id):
            yield roles.what_it_opens(role)

    def menus(self, state: State) -> Sequence[Choice]:
        labels = {"points": tr("Points"), "daily": tr("Daily points")}
        by = Choice(
            name="by", label=tr("What to rank by"), labels=labels, value=measure_of(self.schedule(state))
        )
        return [by] if self.values(state) else ()

    def _what(self, state: State) -> str:
        return tr("By points from the dailies") if measure_of(self.schedule(state)) == "daily" else ""

    def form(self, state: State, channel_id: int) -> Sequence[Field]:
        note = tr("Moves to each week's winner. You and I both need Manage Roles")
        return [
            channel_field(self.values(state), channel_id),
            self._role_field(state, tr("A role as the prize"), note),
        ]

"""Game night: a weekly match, with an announcement that is kept true.

The match doesn't depend on the announcement. A night is over once its match has been shown, or once it is
called off, and until then each check tries whatever is still missing.
"""

import logging
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

import discord

from cogs.core.http_errors import REQUEST_ERRORS
from cogs.core.permissions import known_channel
from cogs.core.places import Place
from cogs.core.services import Services
from cogs.rounds.driver import ChannelDriver
from cogs.rounds.phases import Phase
from cogs.rounds.round import Round
from cogs.rounds.rounds import Rounds
from cogs.schedule import announcement as wording
from cogs.schedule.job import Job
from cogs.schedule.match import NightMatch, game_of, match_of
from cogs.schedule.timetable import NIGHT, NIGHT_LATENESS, Occurrence
from cogs.ui.screen import Screen
from db import announcements, players, schedules
from db.announcements import Announcement
from db.connection import Connection
from db.rounds import RoundRecord, hosted_between
from db.schedules import Failure, Schedule
from db.servers import Server
from db.shards import Shards
from engine.errors import InputError
from engine.game import Ending, Game
from engine.messages import tr
from engine.options import Value

log = logging.getLogger(__name__)

SECONDS_BETWEEN_LOOKS = 1  # while a match's first board is on its way
DEALT_WITHIN = 2 * NIGHT_LATENESS  # of its hour, even by a check that began just in time and was held up


class Night(Job):
    timetable, key_action = NIGHT, wording.KEY_ACTION

    def __init__(self, services: Services, rounds: Rounds) -> None:
        super().__init__(services, rounds)
        self.waiting: set[int] = set()  # the servers whose match is waiting for players to finish a round

    async def servers_to_check(self, shards: Shards) -> Iterable[int]:
        announced = await self.read(announcements.servers_with_any, shards)
        return {*await super().servers_to_check(shards), *announced, *filter(shards.owns, self.waiting)}

    async def converge(self, guild_id: int) -> None:
        if not self.guild(guild_id):
            return
        await self._note_if_begun(guild_id)
        server = await self.load_server(guild_id)
        schedule = await self.read(schedules.load, guild_id, NIGHT.kind)
        latest = NIGHT.latest(server, schedule, self.clock.now())
        was_waiting = guild_id in self.waiting
        if NIGHT.due(server, schedule, self.clock.now()):
            await self._carry_on(latest)
        elif was_waiting and NIGHT.is_wanted(latest):
            notice = tr("Game night is off this week, because another game kept the channel.")
            await self._call_off(latest, Failure.CHANNEL_BUSY, notice)
        else:
            self.waiting.discard(guild_id)
        await self._correct_announcements(server)

    # The match.

    async def _carry_on(self, occurrence: Occurrence) -> None:
        guild_id = occurrence.server.guild_id
        # The bot may have stopped between starting the match and storing that the night is over.
        if began_at := await self._began_at(occurrence.schedule.channel_id, occurrence.at):
            return await self._finish(occurrence, began_at)
        if not await self.may_post(occurrence):
            return self.waiting.discard(guild_id)
        async with self.noting_failure(occurrence):
            await self._announce(occurrence)
            if occurrence.schedule.failure:
                await self.write(schedules.note_failure, occurrence.schedule, None)
        if self.clock.now() < occurrence.at:
            return None
        self.waiting.add(guild_id)  # first, so that a channel that is freed meanwhile brings another check
        try:
            round = await self._host(occurrence)
        except InputError as error:
            log.warning("Server %d can't have its game night: %s", guild_id, error)
            notice = tr("Game night is off this week. {reason}", reason=error)
            return await self._call_off(occurrence, Failure.NO_PUZZLE, notice)
        if not round:
            return None
        self.waiting.discard(guild_id)
        if await self._is_shown(round):
            return await self._finish(occurrence, round.starts_at)
        return await self.note_failure(occurrence, Failure.REFUSED)

    async def _match(self, schedule: Schedule) -> NightMatch:
        spec = game_of(schedule, self.rounds.games)
        [defaults] = await self.read(players.defaults_of, spec.name, schedule.guild_id)
        return match_of(schedule, spec, defaults)

    async def _host(self, occurrence: Occurrence) -> Round[Game] | None:
        """Start the match. Returns None if a round that won't give way has the channel."""
        guild_id, match = occurrence.server.guild_id, await self._match(occurrence.schedule)
        chosen: dict[str, Value] = {"mode": match.mode, "rounds": match.rounds}
        place = Place(guild_id, occurrence.schedule.channel_id, home_id=guild_id)
        return await self.rounds.host(match.spec.name, place, chosen)

    async def _is_shown(self, round: Round[Game]) -> bool:
        """Wait until a round's first board has appeared or has been given up, and return which."""
        while round.phase is Phase.OPENING:
            await self.clock.sleep(SECONDS_BETWEEN_LOOKS)
        return not round.error and _was_played_or_shown(round.record, round.game)

    async def _began_at(self, channel_id: int, due_at: int) -> int:
        """When a night's match began, or 0 if it hasn't."""
        for stored in await self.read(hosted_between, channel_id, due_at, due_at + DEALT_WITHIN):
            driver, game = (
                self.rounds.games[stored.record.game].driver,
                await self.rounds.restore_game(stored),
            )
            if isinstance(driver, ChannelDriver) and not (driver.is_filler(game) or driver.is_sequel(game)):
                live = self.rounds.registry.get(stored.record.id)
                if await self._is_shown(live) if live else _was_played_or_shown(stored.record, game):
                    return game.starts_at
        return 0

    async def _finish(
        self, occurrence: Occurrence, began_at: int = 0, failure: Failure | None = None
    ) -> None:
        schedule = occurrence.schedule

        async def store(connection: Connection) -> None:
            await schedules.skip_until(connection, schedule.guild_id, schedule.kind, occurrence.at)
            await schedules.note_failure(connection, schedule, failure, occurrence.day if failure else None)
            await announcements.note_begun(connection, schedule.guild_id, began_at)

        await self.write(store)
        self.waiting.discard(schedule.guild_id)

    async def _call_off(self, occurrence: Occurrence, failure: Failure, notice: str) -> None:
        """The notice is a new message, because the announcement may be far up the channel by now."""
        await self._finish(occurrence, failure=failure)
        await self.wait_turn()
        with suppress(*REQUEST_ERRORS):
            await self.client.get_partial_messageable(occurrence.schedule.channel_id).send(notice)

    # The announcement.

    async def _announce(self, occurrence: Occurrence) -> None:
        schedule, key = occurrence.schedule, (occurrence.schedule.channel_id, occurrence.at)
        made = await self.read(announcements.of_server, schedule.guild_id)
        earlier = next((each for each in made if (each.channel_id, each.due_at) == key), None)
        if earlier and (earlier.message_id or await self._confirmed(earlier)):
            return
        if schedule.step_on(occurrence.day) == "posted":  # by an earlier release, which kept no record of it
            return
        new = Announcement(schedule.guild_id, *key, tried_at=self.clock.now())
        screen = await self._draw(new, occurrence.server, schedule)
        guild = self.guild(schedule.guild_id)
        role = guild and guild.get_role(schedule.role_id)
        await self.write(announcements.save, new)
        message_id = await self.send(occurrence, screen, role.id if role else 0)
        await self.database.write(announcements.save, replace(new, message_id=message_id, says=screen.text))

    async def _confirmed(self, tried: Announcement) -> Announcement | None:
        """Look for an announcement that Discord never confirmed, and store its id if it is there."""
        if not (message_id := await self.find_post(tried.channel_id, tried.due_at, tried.tried_at)):
            return None
        found = replace(tried, message_id=message_id)
        await self.write(announcements.save, found)
        return found

    async def _note_if_begun(self, guild_id: int) -> None:
        """Find an announced match that began, even if its night has since been moved or turned off."""
        for each in await self.read(announcements.of_server, guild_id):
            if not each.began_at and (began_at := await self._began_at(each.channel_id, each.due_at)):
                await self.write(announcements.note_begun, guild_id, began_at)

    async def _correct_announcements(self, server: Server) -> None:
        """Edit each announcement that no longer says what will happen, and let go of those that are final."""
        for each in await self.read(announcements.of_server, server.guild_id):
            schedule = await self.read(schedules.load, server.guild_id, NIGHT.kind)
            due = NIGHT.due(server, schedule, self.clock.now())
            if (
                not each.message_id
                and due
                and (due.at, schedule.channel_id) == (each.due_at, each.channel_id)
            ):
                continue  # `_announce` is still trying
            is_old = self.clock.now() > each.due_at + wording.MAX_MOVE + NIGHT_LATENESS
            is_gone = False
            if not (is_old or self._can_view(each)):
                continue
            try:
                if posted := each if each.message_id else await self._confirmed(each):
                    await self._edit(posted, await self._draw(posted, server, schedule))
                is_gone = not posted
            except REQUEST_ERRORS as error:
                # One that was deleted is remembered while its night is due, or it would be made again.
                is_gone = isinstance(error, discord.NotFound) and not due
                if not (is_gone or is_old):
                    continue
            if each.began_at or is_old or is_gone:
                await self.write(announcements.remove, each)

    def _can_view(self, announcement: Announcement) -> bool:
        guild = self.guild(announcement.guild_id)
        channel = guild and known_channel(guild, announcement.channel_id)
        return not (guild and channel) or channel.permissions_for(guild.me).view_channel

    async def _edit(self, posted: Announcement, screen: Screen) -> None:
        if screen.text != posted.says:
            await self.wait_turn()
            channel = self.client.get_partial_messageable(posted.channel_id)
            await channel.get_partial_message(posted.message_id).edit(**screen.body(), view=screen.view())
            await self.write(announcements.save, replace(posted, says=screen.text))

    async def _draw(self, announcement: Announcement, server: Server, schedule: Schedule) -> Screen:
        match, now = await self._match(schedule), self.clock.now()
        return wording.draw(announcement, NIGHT.upcoming(server, schedule, now), match, server.zone, now)


def _was_played_or_shown(record: RoundRecord, game: Game) -> bool:
    """A round whose board can't be shown is abandoned, with no message and no move by any player."""
    return game.ending is not Ending.ABANDONED or bool(record.message_id or game.source_ids)

"""Game night: a weekly match, announced ten minutes ahead."""

import logging
from contextlib import suppress
from typing import Any

from cogs.core.http_errors import REQUEST_ERRORS
from cogs.core.places import Place
from cogs.rounds.driver import ChannelDriver
from cogs.rounds.spec import GameSpec
from cogs.schedule.job import Job, Occurrence
from cogs.ui.screen import Screen
from db import players, schedules, servers
from db.rounds import hosted_since
from engine.errors import InputError
from engine.game import MINUTE, SECOND
from engine.messages import full_date, tr
from engine.options import Value
from engine.race.modes import PARTS, Mode

log = logging.getLogger(__name__)

MATCH_LENGTH = 5
MAX_LATENESS = 30 * MINUTE
SECONDS_BETWEEN_LOOKS = 5  # while it waits for the channel or the database


class Night(Job):
    kind = "night"
    lead_time = 10 * MINUTE
    pings_role = True

    @property
    def _spec(self) -> GameSpec[Any]:
        """The game that is played: the first that offers a match of several rounds."""
        return next(
            spec
            for spec in self.rounds.games.values()
            if spec.can_be_hosted and "rounds" in spec.options.declared()
        )

    def too_late_at(self, occurrence: Occurrence) -> int:
        return occurrence.at + MAX_LATENESS

    async def build_post(self, occurrence: Occurrence) -> Screen:
        values = {
            "title": self._spec.title,
            "rounds": MATCH_LENGTH,
            "when": f"<t:{occurrence.at // SECOND}:R>",
        }
        if self.clock.now() < occurrence.at:
            text = tr("A {title} match of {rounds} rounds starts here {when}. Anyone can join in.", **values)
        else:
            text = tr("A {title} match of {rounds} rounds is about to start. Anyone can join in.", **values)
        return Screen(text, tr("Game night, {day}", day=full_date(occurrence.day)))

    async def follow_up(self, occurrence: Occurrence) -> bool:
        """Start the match at its hour, or when the channel is next free. Calling it off counts as done."""
        await self.clock.sleep_until(occurrence.at)
        while self.clock.now() < self.too_late_at(occurrence):
            if not await self._is_still_wanted(occurrence):
                return False
            try:
                if await self._has_begun(occurrence) or await self._begin(occurrence):
                    return True
            except InputError as error:
                log.warning("Server %d can't have its game night: %s", occurrence.server.guild_id, error)
                await self._say(occurrence, tr("Game night is off this week. {reason}", reason=error))
                return True
            await self._wait_for_channel(occurrence)
        await self._say(occurrence, tr("Game night is off this week, because another game kept the channel."))
        return True

    async def _wait_for_channel(self, occurrence: Occurrence) -> None:
        """Wait until the players' own round is over, or it is too late. A nonstop one gives way."""
        while self.clock.now() < self.too_late_at(occurrence):
            await self.clock.sleep(SECONDS_BETWEEN_LOOKS)
            other = self.rounds.registry.shared(occurrence.schedule.channel_id)
            if not other or other.is_filler:
                return

    async def _is_still_wanted(self, occurrence: Occurrence) -> bool:
        """Whether the night has been neither stopped nor moved since it was announced."""
        guild_id = occurrence.server.guild_id
        schedule = await self.database.read(schedules.load, guild_id, self.kind)
        due = self.due(await self.database.read(servers.load, guild_id), schedule)
        return bool(due and due.at == occurrence.at and schedule.slot == occurrence.schedule.slot)

    async def _has_begun(self, occurrence: Occurrence) -> bool:
        """Whether the match is stored already, as when the bot stopped before marking the night done."""
        for stored in await self.database.read(hosted_since, occurrence.schedule.channel_id, occurrence.at):
            driver = self.rounds.games[stored.record.game].driver
            if isinstance(driver, ChannelDriver) and not driver.is_filler(
                await self.rounds.restore_game(stored)
            ):
                return True
        return False

    async def _begin(self, occurrence: Occurrence) -> bool:
        """Start the match. Returns False if a round that won't give way has the channel."""
        guild_id, channel_id = occurrence.server.guild_id, occurrence.schedule.channel_id
        [defaults] = await self.database.read(players.defaults_of, self._spec.name, guild_id)
        chosen: dict[str, Value] = {"rounds": MATCH_LENGTH}
        if not PARTS[str(defaults.get("mode", Mode.RACE))].has_set_length:
            chosen["mode"] = Mode.RACE.value
        if round := await self.rounds.host(
            self._spec.name, Place(guild_id, channel_id, home_id=guild_id), chosen
        ):
            # Until it is stored, a second try couldn't tell that the match has begun.
            while not (await round.try_save() or round.has_ended):
                await self.clock.sleep(SECONDS_BETWEEN_LOOKS)
        return round is not None

    async def _say(self, occurrence: Occurrence, text: str) -> None:
        await self.wait_turn()
        with suppress(*REQUEST_ERRORS):
            await self.client.get_partial_messageable(occurrence.schedule.channel_id).send(text)

"""Which server a daily counts for, and so whose date and language it has."""

from datetime import date
from typing import NamedTuple

import discord

from cogs.core.discord_internals import check_member
from cogs.core.http_errors import REQUEST_ERRORS
from cogs.core.places import NO_SERVER, Place, home_of
from cogs.core.services import Services
from cogs.ui.names import shown_name
from db import servers, tries
from engine.calendar import local_day
from engine.errors import InputError
from engine.messages import tr


class Home(NamedTuple):
    id: int  # NO_SERVER if the daily counts for none
    today: date
    language: str


class Homes:
    def __init__(self, services: Services) -> None:
        self._client, self._database = services.client, services.database
        self._clock, self._limiter = services.clock, services.limiter

    async def with_id(self, home_id: int) -> Home:
        server = await self._database.read(servers.load, home_id)
        return Home(home_id, local_day(self._clock.now(), server.zone), server.language)

    async def of(self, interaction: discord.Interaction, last: int | None = None) -> Home:
        """In the bot's DM it is the server where the player last played, or `last`, unless they have left."""
        if not Place.of(interaction).is_solo:
            return await self.with_id(home_of(interaction))
        if last is None:
            last = await self._database.read(tries.last_server, interaction.user.id)
        return await self.with_id(
            last if last and await self.has_member(last, interaction.user.id) else NO_SERVER
        )

    async def server_of(self, interaction: discord.Interaction) -> int:
        """As `of`, for something that only a server has."""
        if home_id := (await self.of(interaction)).id:
            return home_id
        raise InputError(tr("Places belong to servers. Use `/daily` in one to see them."))

    def explain(self, home_id: int) -> str:
        """Tell a player in the bot's DM which server their daily counts for."""
        if not home_id:
            return tr(
                "This daily is on no leaderboard. It changes at midnight UTC. "
                "Use `/daily` in a server to score there."
            )
        if guild := self._client.get_guild(home_id):
            return tr(
                "This daily scores in **{server}**, where you last played. It changes at midnight there.",
                server=shown_name(guild.name),
            )
        return tr("This daily scores in the server where you last played. It changes at midnight there.")

    async def has_member(self, guild_id: int, player: int) -> bool:
        await self._limiter.wait_turn()
        try:
            await check_member(self._client, guild_id, player)
        except (discord.NotFound, discord.Forbidden):
            return False
        except REQUEST_ERRORS:
            pass  # an outage shouldn't cost them the day's points
        return True

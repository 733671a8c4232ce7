"""The base of every cog. It holds the services and the live rounds, and registers the cog's controls."""

from datetime import date

import discord
from discord.ext import commands

from cogs.core import replies
from cogs.core.places import home_of
from cogs.core.services import Services
from cogs.rounds.rounds import Rounds
from db import servers
from db.shards import Shards
from engine.calendar import local_day
from engine.lexicon import Lexicon
from engine.messages import use_translation


class Cog(commands.Cog):
    def __init__(self, services: Services, rounds: Rounds) -> None:
        self.services, self.rounds, self.games = services, rounds, rounds.games
        self.database, self.languages = services.database, services.languages
        self.clock, self.rng = services.clock, services.rng
        self.titles = {name: spec.title for name, spec in rounds.games.items()}
        services.controls.add_all_of(self)

    def shards_of(self, *ids: int) -> Shards:
        return Shards(self.services.client.shard_count or 1, ids)

    async def lexicon_at(self, guild_id: int) -> Lexicon:
        """The lexicon of a server's language."""
        return await self.languages.lexicon((await self.database.read(servers.load, guild_id)).language)

    async def prepare_public_answer(self, interaction: discord.Interaction) -> None:
        """Prepare for an answer that everyone will see. In a server, that is in the server's language."""
        replies.expect_public_answer(interaction)
        if guild_id := home_of(interaction):
            use_translation(await self.languages.server_translation(guild_id))

    async def today_in(self, guild_id: int) -> date:
        return local_day(self.clock.now(), (await self.database.read(servers.load, guild_id)).zone)

"""/help and /define."""

from dataclasses import replace

import discord
from discord import app_commands

from cogs.core import replies
from cogs.core.controls import control, entered
from cogs.core.places import Place
from cogs.core.policy import policy_link
from cogs.help.definitions import definition, own_definition
from cogs.help.pages import START, game_topic, help_page
from cogs.rounds.cog import Cog
from cogs.ui.screen import Screen, paragraphs
from data.lists import load_lexicon
from db import rounds
from engine.game import MINUTE
from engine.lexicon import Lexicon

_LATELY = 60 * MINUTE


class HelpCog(Cog):
    @app_commands.command(description="How to play")
    async def help(self, interaction: discord.Interaction) -> None:
        await self.open_help(interaction)

    @control("help.open")
    async def open_help(self, interaction: discord.Interaction) -> None:
        await replies.tell(interaction, self._page(interaction, START))

    @control("help.game")
    async def show_game(self, interaction: discord.Interaction, game: str) -> None:
        await replies.tell(interaction, self._page(interaction, game_topic(game)))

    @control("help.topic")
    async def show_topic(self, interaction: discord.Interaction) -> None:
        await replies.update(interaction, self._page(interaction, entered(interaction)))

    @app_commands.command(description="What a word means")
    @app_commands.describe(word="Any form of it: geese, running")
    async def define(self, interaction: discord.Interaction, word: app_commands.Range[str, 1, 50]) -> None:
        await replies.tell(interaction, definition(word, await self._lexicon_in_use(interaction)))

    @control("define.pick")
    async def define_picked(self, interaction: discord.Interaction, round_id: int = 0) -> None:
        """A word of a round has the meaning that its list gave it, if there is one."""
        word = entered(interaction)
        if stored := await self.database.read(rounds.find, round_id):
            game = await self.rounds.restore_game(stored)
            if entries := [
                each for each in game.entries_of(game.lexicon.alphabet.fold(word)) if each.meaning
            ]:
                await replies.tell(interaction, own_definition(entries))
                return
        await self.define_english(interaction, word)

    @control("define.english")
    async def define_english(self, interaction: discord.Interaction, word: str) -> None:
        await replies.tell(interaction, definition(word, load_lexicon()))

    def _page(self, interaction: discord.Interaction, topic: str) -> Screen:
        page = help_page(topic, self.games, _hears_typing(interaction))
        return replace(
            page, text=paragraphs(self.services.mentions.tappable(page.text), policy_link(interaction.client))
        )

    async def _lexicon_in_use(self, interaction: discord.Interaction) -> Lexicon:
        """That of the channel's latest round, if it is on or began within the hour, or else the server's."""
        place = Place.of(interaction)
        # A pupil's unfinished assignment may stay open for weeks, so it doesn't count as being on.
        if live := [r for r in self.rounds.in_channel(place.channel_id) if not r.is_self_paced]:
            return live[-1].game.lexicon
        recent = await self.database.read(
            rounds.latest_language, place.channel_id, self.clock.now() - _LATELY
        )
        return await (self.languages.lexicon(recent) if recent else self.lexicon_at(place.home_id))


def _hears_typing(interaction: discord.Interaction) -> bool:
    """Whether the bot can read what is typed where the interaction happened."""
    place = Place.of(interaction)
    if place.is_solo or place.is_guest:
        return place.is_solo
    return interaction.client.intents.message_content and interaction.app_permissions.view_channel

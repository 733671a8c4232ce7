"""Loads each language on its first use, off the event loop, and chooses the one to answer in.

A board is in its round's language, a public answer or a scheduled post is in its server's, and a private
reply is in its user's own if we have it.
"""

import asyncio
from collections.abc import Callable, Iterable

import discord

from cogs.core.places import home_of
from data.languages import DEFAULT_LANGUAGE, languages
from data.lists import load_lexicon
from data.translations import load_translation
from db import servers
from db.connection import StorageError
from db.database import Database
from engine.errors import InputError
from engine.lexicon import Lexicon
from engine.messages import ENGLISH, Translation, tr


class Languages:
    def __init__(self, database: Database, loaders: Iterable[Callable[[str], object]]) -> None:
        """`loaders` load each game's own data for a language. The default language is loaded at once."""
        self._database, self._loaders = database, list(loaders)
        self._translations = {DEFAULT_LANGUAGE: ENGLISH}
        self._lexicons = {DEFAULT_LANGUAGE: self._load(DEFAULT_LANGUAGE)}
        self._loading = asyncio.Lock()

    async def lexicon(self, language: str) -> Lexicon:
        if language not in self._lexicons:
            if language not in languages():
                raise InputError(tr("I don't have that language. Choose another with the `language` option."))
            async with self._loading:
                if language not in self._lexicons:
                    self._lexicons[language] = await asyncio.to_thread(self._load, language)
        return self._lexicons[language]

    async def translation(self, language: str) -> Translation:
        if language not in self._translations and language in languages():
            self._translations[language] = await asyncio.to_thread(load_translation, language)
        return self._translations.get(language, ENGLISH)

    async def server_translation(self, guild_id: int) -> Translation:
        """The translation for what a whole server sees."""
        return await self.translation((await self._database.read(servers.load, guild_id)).language)

    async def private_translation(self, interaction: discord.Interaction) -> Translation:
        """The translation for private replies: the user's language if we have it, or else the server's."""
        if (own := language_of(interaction.locale)) in languages():
            return await self.translation(own)
        try:
            return await self.server_translation(home_of(interaction))
        except StorageError:
            return ENGLISH

    def _load(self, language: str) -> Lexicon:
        load_translation(language)
        for load in self._loaders:
            load(language)
        return load_lexicon(language)


def language_of(locale: discord.Locale) -> str:
    """The language of one of Discord's locales, without its region."""
    return locale.value.partition("-")[0]

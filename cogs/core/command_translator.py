"""Localises the descriptions of commands, options and choices. Their names stay as they are."""

from gettext import NullTranslations
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location
from discord.app_commands import locale_str

from cogs.core.languages import language_of
from data.languages import DEFAULT_LANGUAGE, languages
from data.translations import read_catalogue

_DESCRIPTIONS = (Location.command_description, Location.group_description, Location.parameter_description)


def filled(template: str, **values: str) -> locale_str:
    """A translatable description whose `{placeholders}` are filled from `values`.

    A value that contains a space is taken to be a message, and is translated too.
    """
    return locale_str(template.format(**values), template=template, values=values)


class CommandTranslator(app_commands.Translator):
    async def load(self) -> None:
        ours = {code: read_catalogue(code) for code in languages() if code != DEFAULT_LANGUAGE}
        self._catalogues: dict[discord.Locale, NullTranslations] = {
            locale: ours[language_of(locale)] for locale in discord.Locale if language_of(locale) in ours
        }

    async def translate(
        self, string: locale_str, locale: discord.Locale, context: app_commands.TranslationContext[Any, Any]
    ) -> str | None:
        if not (catalogue := self._catalogues.get(locale)):
            return None
        if "template" not in string.extras:
            return catalogue.gettext(string.message) if context.location in _DESCRIPTIONS else None
        values = {
            name: catalogue.gettext(value) if " " in value else value
            for name, value in string.extras["values"].items()
        }
        return catalogue.gettext(string.extras["template"]).format(**values)

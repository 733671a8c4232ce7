"""The `list` and `save` options that start commands share."""

from collections.abc import Mapping

import discord
from discord import app_commands

from cogs.core.command_options import Command
from cogs.core.places import home_of
from cogs.rounds.cog import Cog
from cogs.ui.names import printable
from cogs.ui.screen import MAX_OPTIONS
from db import word_lists


def with_list(command: Command) -> Command:
    """Offer a command's `word_list` parameter as `list`, with the server's lists."""
    command = app_commands.autocomplete(word_list=_offer_lists)(command)
    return app_commands.rename(word_list="list")(command)


def with_list_and_save(command: Command) -> Command:
    return with_list(app_commands.describe(save="Keep these options as my defaults")(command))


async def _offer_lists(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    cog: Cog = getattr(interaction.command, "binding")  # noqa: B009 (a context menu would have none)
    sizes = await cog.database.read(word_lists.sizes, home_of(interaction))
    return list_choices({n: s for n, s in sizes.items() if n not in word_lists.OPPOSITE}, typed)


def list_choices(sizes: Mapping[str, int], typed: str) -> list[app_commands.Choice[str]]:
    names = [name for name in sizes if word_lists.tidy_name(typed) in name]
    return [app_commands.Choice(name=name, value=name) for name in names[:MAX_OPTIONS]]


def list_named(typed: str) -> str:
    """A list's name as it is stored. One with no letter or digit is kept as typed, so that it is refused."""
    return word_lists.tidy_name(typed) or printable(typed)

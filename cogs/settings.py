"""/settings: how a server wants the games run."""

from dataclasses import asdict
from datetime import datetime
from functools import partial
from typing import Any

import discord
from discord import app_commands

from cogs.core import permissions, replies
from cogs.core.command_options import offer_choices, with_options
from cogs.core.command_translator import filled
from cogs.core.controls import control
from cogs.core.managers import ManagerGroup, require_manager
from cogs.core.places import Place, home_of
from cogs.core.services import Services
from cogs.rounds.cog import Cog
from cogs.rounds.rounds import Rounds
from cogs.rounds.spec import GameSpec
from cogs.schedule.settings import ScheduleSettings
from cogs.ui.screen import MAX_OPTIONS, Screen, dotted, lines
from cogs.ui.text import listing
from data.languages import languages
from data.zones import find_zone, suggest_zones, written_name
from db import players, servers
from engine.errors import InputError
from engine.game import SECOND
from engine.messages import tr, translatable
from engine.options import Value, given

GameChannel = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.ForumChannel

MAX_SUGGESTIONS = 4


class SettingsCog(Cog):
    group = ManagerGroup("settings", "How the games run in this server")

    def __init__(self, services: Services, rounds: Rounds) -> None:
        super().__init__(services, rounds)
        self._schedules = ScheduleSettings(
            self.database, self.clock, partial(self._confirm, setting="schedules")
        )
        self._hostable = [name for name, spec in self.games.items() if spec.can_be_hosted]

    @group.command(description="This server's settings, and any permission that I lack here")
    async def show(self, interaction: discord.Interaction) -> None:
        await self.press_show(interaction)

    @control("settings.show")
    async def press_show(self, interaction: discord.Interaction) -> None:
        require_manager(interaction)
        text = lines(*(await self._described(interaction)).values(), permissions.warnings_for(interaction))
        await replies.tell(
            interaction, Screen(text, tr("Settings"), tr("A player's own saved defaults come first."))
        )

    @group.command(description="Keep games to some channels. Their threads are included")
    @app_commands.describe(
        add="Allow games here", remove="Take this one off the list", everywhere="Clear the list"
    )
    async def channels(
        self,
        interaction: discord.Interaction,
        add: GameChannel | None = None,
        remove: GameChannel | None = None,
        everywhere: bool = False,
    ) -> None:
        guild_id = home_of(interaction)
        listed = (await self.database.read(servers.load, guild_id)).channels
        if remove and remove.id not in listed:
            raise InputError(
                tr(
                    "{channel} isn't on the list. Use `add` for each channel where games may run.",
                    channel=remove.mention,
                )
            )
        removed = listed if everywhere else [remove.id] if remove else []
        await self.database.write(servers.change_channels, guild_id, [add.id] if add else [], removed)
        await self._confirm(interaction, "channels")

    @group.command(description="The time zone of this server's days, weeks, months and dailies")
    @app_commands.describe(zone="A large city, a zone such as Europe/London, or an offset such as UTC+5:30")
    async def timezone(self, interaction: discord.Interaction, zone: str) -> None:
        if not (found := find_zone(zone)):
            if near := [f"`{label}`" for label, _ in suggest_zones(zone, MAX_SUGGESTIONS)]:
                raise InputError(
                    tr("I don't know that time zone. Did you mean one of these? {zones}", zones=dotted(*near))
                )
            raise InputError(
                tr("I don't know that time zone. Try a large city near you, or an offset such as `UTC+5:30`.")
            )
        await self._update(interaction, "timezone", zone=found)

    @timezone.autocomplete("zone")
    async def offer_zones(self, _: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return [
            app_commands.Choice(name=label, value=zone) for label, zone in suggest_zones(typed, MAX_OPTIONS)
        ]

    @group.command(description="Whether I tick each message that finds a word")
    @app_commands.describe(on="The board shows every find either way")
    async def reactions(self, interaction: discord.Interaction, on: bool) -> None:
        await self._update(interaction, "reactions", reactions=int(on))

    @group.command(description="Whether a round's words may be shown early, with Cheat")
    @app_commands.describe(on="Off takes the button away, from rounds in play too")
    async def cheat(self, interaction: discord.Interaction, on: bool) -> None:
        await self.services.fair_play.set_cheat(self.database, home_of(interaction), on)
        await self._confirm(interaction, "cheat")

    @group.command(description="Keep a game always open in a channel, with no clock. With no options, stop")
    @app_commands.describe(game="Which game", channel="Where (here unless chosen)")
    async def nonstop(
        self,
        interaction: discord.Interaction,
        game: str | None = None,
        channel: discord.TextChannel | None = None,
    ) -> None:
        before = await self.database.read(servers.load, home_of(interaction))
        if channel and not game:
            game = before.nonstop_game or self._hostable[0]
        where = channel.id if channel else Place.of(interaction).channel_id
        if game:
            permissions.check_can_post(interaction.guild, where)
        await self.database.write(
            servers.update, before.guild_id, nonstop_game=game or "", nonstop_channel_id=where if game else 0
        )
        self.services.client.dispatch("nonstop_changed", before.guild_id)
        await self._confirm(interaction, "nonstop")

    @group.command(description="The language of this server's words and boards")
    @app_commands.describe(language="Rounds that are in play keep theirs")
    async def language(self, interaction: discord.Interaction, language: str) -> None:
        await self._update(interaction, "language", language=language)

    async def cog_load(self) -> None:
        offer_choices(self.nonstop, "game", *self._hostable)
        for command in self._schedules.commands():
            self.group.add_command(command)
        for spec in self.games.values():
            self.group.add_command(self._defaults_command(spec))

    def _defaults_command(self, spec: GameSpec[Any]) -> app_commands.Command[Any, Any, None]:
        @with_options(spec.options)
        async def save(interaction: discord.Interaction, **chosen: Value | None) -> None:
            await self.database.write(players.save_defaults, spec.name, home_of(interaction), given(**chosen))
            await self._confirm(interaction, spec.name)

        return app_commands.Command(
            name=spec.name,
            description=filled(translatable("This server's defaults for {title}"), title=spec.title),
            callback=save,
        )

    async def _update(self, interaction: discord.Interaction, setting: str, **columns: int | str) -> None:
        await self.database.write(servers.update, home_of(interaction), **columns)
        await self._confirm(interaction, setting)

    async def _confirm(self, interaction: discord.Interaction, setting: str) -> None:
        """Answer a change with that one setting as it now stands."""
        text = lines((await self._described(interaction))[setting], permissions.warnings_for(interaction))
        await replies.tell(
            interaction,
            Screen(lines(text, tr("Saved. `/settings show` lists every setting.")), tr("Settings")),
        )

    async def _described(self, interaction: discord.Interaction) -> dict[str, str]:
        """Each setting in words, by name."""
        guild_id = home_of(interaction)
        server = await self.database.read(servers.load, guild_id)
        local = datetime.fromtimestamp(self.clock.now() / SECOND, server.zone)
        channels = listing([f"<#{channel}>" for channel in server.channels], 50)
        allows_cheat = self.services.fair_play.allows_cheat(guild_id)
        described = {
            "channels": tr("**Channels:** {channels}", channels=channels)
            if channels
            else tr("**Channels:** all"),
            "timezone": tr(
                "**Time zone:** `{zone}`, where it is {time} ({offset})",
                zone=written_name(str(server.zone)),
                time=f"{local:%H:%M}",
                offset=f"UTC{local:%z}",
            ),
            "language": tr("**Language:** {name}", name=languages().get(server.language, server.language)),
            "reactions": tr("**Reactions:** on") if server.reactions else tr("**Reactions:** off"),
            "cheat": tr("**Cheat:** on") if allows_cheat else tr("**Cheat:** off"),
            "schedules": await self._schedules.summary(interaction),
            "nonstop": tr(
                "**Nonstop:** {title} in {channel}",
                title=self.titles[server.nonstop_game],
                channel=f"<#{server.nonstop_channel_id}>",
            )
            if server.nonstop_game in self.games
            else tr("**Nonstop:** off"),
        }
        for name, spec in self.games.items():
            options = spec.options.resolve(*await self.database.read(players.defaults_of, name, guild_id))
            described[name] = f"**{spec.title}:** {_listed(asdict(options))}"
        return described


def _shown(value: Value) -> str:
    return (tr("on") if value else tr("off")) if isinstance(value, bool) else str(value)


def _listed(options: dict[str, Value]) -> str:
    return dotted(*(f"{name} {_shown(value)}" for name, value in options.items()))

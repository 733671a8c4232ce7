"""The /settings commands. Each changes only the options that it is given."""

from typing import Any, Literal, get_args

import discord
from discord import app_commands
from discord.app_commands import Range

from cogs.core import replies
from cogs.core.command_options import offer_choices, offer_explained_choices, with_options
from cogs.core.command_translator import filled
from cogs.core.managers import ManagerGroup
from cogs.core.services import Services
from cogs.rounds.cog import Cog
from cogs.rounds.rounds import Rounds
from cogs.rounds.spec import GameSpec
from cogs.schedule.match import NIGHT_MODES
from cogs.settings.editor import Editor
from cogs.settings.nonstop import hostable_titles
from cogs.settings.setting import Asked
from cogs.ui.screen import MAX_OPTIONS
from data.zones import suggest_zones
from engine.messages import translatable
from engine.options import Value, given
from engine.race.modes import PARTS
from engine.race.puzzle import MAX_ROUNDS

Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
PostChannel = discord.TextChannel | discord.VoiceChannel | discord.StageChannel
GameChannel = PostChannel | discord.ForumChannel

_WHERE = translatable("Where (as before, or else here)")
_WHEN = translatable("When, in this server's time zone")


class SettingsCog(Cog):
    group = ManagerGroup("settings", "How the games run in this server")

    def __init__(self, services: Services, rounds: Rounds) -> None:
        super().__init__(services, rounds)
        self._editor = Editor(services, rounds)

    async def cog_load(self) -> None:
        for command in (self.nonstop, self.night):
            offer_choices(command, "game", *hostable_titles(self.games))
        offer_explained_choices(self.night, "mode", {str(mode): PARTS[mode].meaning for mode in NIGHT_MODES})
        for spec in self.games.values():
            self.group.add_command(self._defaults_command(spec))

    @group.command(description="See and change all of this server's settings, on one panel")
    async def show(self, interaction: discord.Interaction) -> None:
        await replies.tell(interaction, await self._editor.overview(interaction))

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
        asked = given(add=_id(add), remove=_id(remove), everywhere=everywhere)
        await self._change(interaction, "channels", asked)

    @group.command(description="The time zone of this server's days, weeks, months and dailies")
    @app_commands.describe(zone="A large city, a zone such as Europe/London, or an offset such as UTC+5:30")
    async def timezone(self, interaction: discord.Interaction, zone: str) -> None:
        await self._change(interaction, "timezone", {"zone": zone})

    @timezone.autocomplete("zone")
    async def offer_zones(self, _: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return [
            app_commands.Choice(name=label, value=zone) for label, zone in suggest_zones(typed, MAX_OPTIONS)
        ]

    @group.command(description="Whether I tick each message that finds a word")
    @app_commands.describe(on="The board shows every find either way")
    async def reactions(self, interaction: discord.Interaction, on: bool) -> None:
        await self._change(interaction, "reactions", {"on": on})

    @group.command(description="Whether a round's words may be shown early, with Cheat")
    @app_commands.describe(on="Off takes the button away, from rounds in play too")
    async def cheat(self, interaction: discord.Interaction, on: bool) -> None:
        await self._change(interaction, "cheat", {"on": on})

    @group.command(description="The language of this server's words and boards")
    @app_commands.describe(language="Rounds that are in play keep theirs")
    async def language(self, interaction: discord.Interaction, language: str) -> None:
        await self._change(interaction, "language", {"language": language})

    @group.command(description="Keep a game always open in a channel, with no clock. With no options, stop")
    @app_commands.describe(game="Which game", channel="Where (here unless chosen)")
    async def nonstop(
        self,
        interaction: discord.Interaction,
        game: str | None = None,
        channel: discord.TextChannel | None = None,
    ) -> None:
        asked = {**given(game=game), "channel": _id(channel)}
        await self._change(interaction, "nonstop", asked if game or channel else None)

    @group.command(description="Post the dailies each day, with who has played. With no options, stop")
    @app_commands.describe(hour=_WHEN, channel=_WHERE)
    async def daily(
        self,
        interaction: discord.Interaction,
        hour: Range[int, 0, 23] | None = None,
        channel: PostChannel | None = None,
    ) -> None:
        await self._change(interaction, "daily", given(hour=hour, channel=_id(channel)) or None)

    @group.command(description="Announce and run a match each week. With no options, stop")
    @app_commands.describe(
        weekday="Which day",
        hour=_WHEN,
        channel=_WHERE,
        role="Who is pinged, ten minutes ahead",
        game="Which game",
        mode="How to play. For a crowd, choose everyone",
        rounds="How many rounds the match has",
    )
    async def night(
        self,
        interaction: discord.Interaction,
        weekday: Weekday | None = None,
        hour: Range[int, 0, 23] | None = None,
        channel: PostChannel | None = None,
        role: discord.Role | None = None,
        game: str | None = None,
        mode: str | None = None,
        rounds: Range[int, 1, MAX_ROUNDS] | None = None,
    ) -> None:
        day = get_args(Weekday).index(weekday) if weekday else None
        when = given(weekday=day, hour=hour, channel=_id(channel), role=_id(role))
        await self._change(interaction, "night", when | given(game=game, mode=mode, rounds=rounds) or None)

    @group.command(description="Post last week's top three each Monday. With no options, stop")
    @app_commands.describe(
        channel=_WHERE,
        role="Moves to each week's winner. You and I both need Manage Roles",
        by="All points, or only those from the dailies",
    )
    async def champions(
        self,
        interaction: discord.Interaction,
        channel: PostChannel | None = None,
        role: discord.Role | None = None,
        by: Literal["points", "daily"] | None = None,
    ) -> None:
        asked = given(channel=_id(channel), role=_id(role), by=by)
        await self._change(interaction, "champions", asked or None)

    def _defaults_command(self, spec: GameSpec[Any]) -> app_commands.Command[Any, Any, None]:
        @with_options(spec.options)
        async def save(interaction: discord.Interaction, **chosen: Value | None) -> None:
            await self._change(interaction, spec.name, given(**chosen))

        return app_commands.Command(
            name=spec.name,
            description=filled(translatable("This server's defaults for {title}"), title=spec.title),
            callback=save,
        )

    async def _change(self, interaction: discord.Interaction, name: str, asked: Asked | None) -> None:
        await replies.tell(interaction, await self._editor.change(interaction, name, asked))


def _id(thing: discord.abc.Snowflake | None) -> int | None:
    return thing.id if thing else None

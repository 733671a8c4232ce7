"""/play: the one command that a newcomer needs. Its private card starts any game, in any mode."""

import discord
from discord import ButtonStyle, app_commands

from cogs.core import replies
from cogs.core.controls import control, entered
from cogs.rounds.cog import Cog
from cogs.rounds.spec import Games
from cogs.ui.reasons import sentence
from cogs.ui.screen import Button, Menu, Screen, control_id, in_rows, lines, paragraphs
from engine.messages import tr
from engine.options import given
from engine.race.modes import PARTS, Mode


class PlayCog(Cog):
    @app_commands.command(description="Start a game, or play today's puzzles")
    async def play(self, interaction: discord.Interaction) -> None:
        await self.open_card(interaction)

    @control("play.open")
    async def open_card(self, interaction: discord.Interaction) -> None:
        await replies.tell(interaction, play_card(self.games))

    @control("play.mode")
    async def choose_mode(self, interaction: discord.Interaction) -> None:
        await replies.update(interaction, play_card(self.games, entered(interaction)))

    @control("play.start")
    async def start(self, interaction: discord.Interaction, game: str, mode: str) -> None:
        await self.rounds.start(interaction, self.games[game].game, given(mode=mode or None))


def play_card(games: Games, mode: str = "") -> Screen:
    """The card, with the games that can be played in a mode. Every game is offered in the usual mode."""
    offered = [spec for spec in games.values() if mode in ("", Mode.RACE, *spec.modes)]
    starts = [
        Button(
            spec.title,
            control_id(spec.start_action, spec.name, mode if mode in spec.modes else ""),
            ButtonStyle.primary,
        )
        for spec in offered
    ]
    others = (
        Button(tr("Today's dailies"), "daily.menu", ButtonStyle.success),
        Button(tr("Help"), "help.open"),
    )
    text = paragraphs(
        f"**{tr(PARTS[mode].name)}** · {tr(PARTS[mode].meaning)}" if mode else "",
        lines(*(f"**{spec.title}** · {tr(spec.blurb)}" for spec in offered)),
        tr("Press a game to start it here."),
        tr("-# The other games can't be played this way.") if len(offered) < len(games) else "",
    )
    return Screen(text, tr("Play"), rows=(*in_rows(starts), others, (_mode_menu(games, mode),)))


def _mode_menu(games: Games, chosen: str) -> Menu:
    modes = tuple(dict.fromkeys(mode for spec in games.values() for mode in spec.modes))
    return Menu(
        tr("Other ways to play"),
        "play.mode",
        tuple(tr(PARTS[mode].name) for mode in modes),
        modes,
        tuple(sentence(tr(PARTS[mode].meaning)) for mode in modes),
        chosen,
    )

"""What a player can do to a duel, other than guess."""

import discord
from discord import ButtonStyle

from cogs.games.jotto.driver import side_of
from cogs.rounds.aids import Aid
from cogs.ui.scene import Scene
from engine.games.jotto.duel import Duel
from engine.messages import translatable


def _check_is_playing(scene: Scene[Duel], interaction: discord.Interaction) -> None:
    side_of(scene.game, interaction.user.id)


NOTES = Aid[Duel](
    label=translatable("Notes"),
    about=translatable("See your secret, all your guesses, and which letters they rule in or out"),
    action="jotto.notes",
    check=_check_is_playing,
)
RESIGN = Aid[Duel](
    label=translatable("Resign"),
    about=translatable("Give up, and show the secret words"),
    action="jotto.resign",
    style=ButtonStyle.danger,
    check=_check_is_playing,
)

AIDS = (NOTES, RESIGN)

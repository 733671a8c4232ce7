"""What a player can do to a round of TextTwist, and who may."""

from dataclasses import replace

import discord
from discord import ButtonStyle

from cogs.games.race.aids import ALL_WORDS, MY_BOARD, SHUFFLE, SPELL, hint_aid, stop_aid
from cogs.rounds.aids import Aid, check_in_charge, refuse_in_contest
from cogs.ui.scene import Scene
from engine.errors import InputError
from engine.games.twist.game import Twist
from engine.messages import tr, translatable


def _check_next(scene: Scene[Twist], interaction: discord.Interaction) -> None:
    if interaction.user.id not in scene.game.totals:
        check_in_charge(scene, interaction, or_idle=False)


def _check_cheat(scene: Scene[Twist], interaction: discord.Interaction) -> None:
    refuse_in_contest(scene)
    if not scene.allows_cheat:
        raise InputError(tr("This server has turned Cheat off. The words are shown when the round ends."))
    check_in_charge(scene, interaction, or_idle=False)


HINT = hint_aid(translatable("Show a missing word's first letter and meaning. It then scores half"))
TWIST = replace(SHUFFLE, label=translatable("Twist"))
NEXT = Aid[Twist](
    label=translatable("Next"),
    about=translatable("In a marathon, go on to the next round now"),
    action="twist.next",
    style=ButtonStyle.success,
    applies=lambda scene: scene.game.series.why_not_move_on(scene.game) is None,
    check=_check_next,
)
CHEAT = Aid[Twist](
    label=translatable("Cheat"),
    about=translatable("Show everyone all the words. New words then earn no leaderboard points"),
    action="twist.cheat",
    applies=lambda scene: not (scene.game.cheater or scene.game.hides_finds),
    check=_check_cheat,
)
STOP = stop_aid(translatable("Stop"), translatable("End the game now"))

AIDS = (SPELL, HINT, TWIST, MY_BOARD, ALL_WORDS, NEXT, CHEAT, STOP)

"""The aids that races share, and the moves behind those that each game also has a command for."""

import random
from typing import Any

import discord
from discord import ButtonStyle

from cogs.rounds import answers
from cogs.rounds.aids import Aid, check_in_charge
from cogs.rounds.round import Round
from cogs.ui.scene import Scene
from engine.errors import InputError
from engine.messages import tr, translatable
from engine.race.hints import HintedRace
from engine.race.rules import Race


def _check_has_words(scene: Scene[Race], interaction: discord.Interaction) -> None:
    if not scene.game.sheet_of(interaction.user.id).finds:
        raise InputError(tr("No word has been found yet."))


SPELL = Aid[Any](
    label=translatable("Spell"), about=translatable("Tap the letters instead of typing"), action="race.spell"
)
SHUFFLE = Aid[Any](
    label=translatable("Shuffle"),
    about=translatable("Show the same letters in a new order"),
    action="race.shuffle",
)
MY_BOARD = Aid[Any](
    label=translatable("My board"),
    about=translatable("When everyone can score every word, see the ones that you have found"),
    action="race.mine",
    applies=lambda scene: scene.game.hides_finds,
)
ALL_WORDS = Aid[Any](
    label=translatable("All words"),
    about=translatable("See every word found so far, and every score"),
    action="race.page",
    arguments=lambda race: (0,),
    check=_check_has_words,
)


def hint_aid(about: str) -> Aid[Any]:
    return Aid(label=translatable("Hint"), about=about, action="race.hint")


def stop_aid(label: str, about: str) -> Aid[Any]:
    return Aid(label=label, about=about, action="race.stop", style=ButtonStyle.danger, check=check_in_charge)


async def hint(interaction: discord.Interaction, round: Round[HintedRace], rng: random.Random) -> None:
    is_starter = interaction.user.id == round.record.starter_id
    answers.make_move(interaction, round, lambda race, act: race.hint(act, rng, is_starter=is_starter))
    latest = round.driver.hints(round.game, interaction.user.id)[0]
    await answers.confirm(interaction, round, tr("The hint is on the board."), latest)


async def shuffle(interaction: discord.Interaction, round: Round[Race], rng: random.Random) -> None:
    await answers.move(interaction, round, lambda race, act: race.shuffle(act, rng), tr("Shuffled."))

"""The aids that races share, for both their buttons and each game's commands."""

import random

import discord

from cogs.rounds import answers
from cogs.rounds.round import Round
from engine.messages import tr
from engine.race.hints import HintedRace
from engine.race.rules import Race


async def hint(interaction: discord.Interaction, round: Round[HintedRace], rng: random.Random) -> None:
    is_starter = interaction.user.id == round.record.starter_id
    await answers.move(
        interaction,
        round,
        lambda race, act: race.hint(act, rng, is_starter=is_starter),
        tr("The hint is on the board."),
    )


async def shuffle(interaction: discord.Interaction, round: Round[Race], rng: random.Random) -> None:
    await answers.move(interaction, round, lambda race, act: race.shuffle(act, rng), tr("Shuffled."))

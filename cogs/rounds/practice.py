"""Practice that only its player sees, such as an earlier day's daily, or the words that they missed."""

from dataclasses import replace
from typing import Any

import discord

from cogs.rounds.round import Round
from cogs.rounds.rounds import Rounds
from cogs.rounds.spec import RoundSpec
from engine.game import Ending, Game, Puzzle
from engine.lexicon import Lexicon


async def open_practice(
    rounds: Rounds,
    interaction: discord.Interaction,
    spec: RoundSpec[Any],
    puzzle: Puzzle,
    lexicon: Lexicon,
    *,
    daily: str = "",
    home_id: int | None = None,
) -> None:
    game = await rounds.private_game(spec, replace(puzzle, practice=True), lexicon, interaction.user.id)
    round = rounds.new_for(interaction, game, is_private=True, daily=daily, home_id=home_id)
    end_practice_before(rounds, round)
    await rounds.open(round, interaction)


def end_practice_before(rounds: Rounds, new: Round[Game]) -> None:
    """End a player's own practice if it is in the way of their new round, or is a private one of its game."""
    player = new.record.starter_id
    same_game = (each for each in rounds.registry.private_rounds(player) if each.spec is new.spec)
    for other in filter(None, (rounds.registry.in_the_way_of(new), *same_game)):
        if other.game.puzzle.practice and (other.is_solo or other.record.is_private):
            other.end(Ending.ABANDONED)

"""Opens practice that only its player sees, such as an earlier day's daily, or the words that they missed."""

from dataclasses import replace

import discord

from cogs.rounds.rounds import Rounds
from cogs.rounds.spec import GameSpec
from engine.game import Ending, Game, Puzzle
from engine.lexicon import Lexicon


async def open_practice(
    rounds: Rounds,
    interaction: discord.Interaction,
    spec: GameSpec[Game],
    puzzle: Puzzle,
    lexicon: Lexicon,
    *,
    daily: str = "",
    home_id: int | None = None,
) -> None:
    """A player has one such private board at a time, so this ends any that they had."""
    player = interaction.user.id
    game = await rounds.private_game(spec, replace(puzzle, practice=True), lexicon, player)
    for earlier in rounds.registry.private_rounds(player):
        if earlier.game.puzzle.practice:
            earlier.end(Ending.STOPPED, player)
    round = rounds.new_for(interaction, game, is_private=True, daily=daily, home_id=home_id)
    await rounds.open(round, interaction)

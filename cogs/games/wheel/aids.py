"""What a player can do to a wheel, and who may."""

import discord

from cogs.games.race.aids import ALL_WORDS, MY_BOARD, SHUFFLE, SPELL, hint_aid, stop_aid
from cogs.rounds.aids import Aid, check_in_charge, refuse_in_contest
from cogs.ui.scene import Scene
from engine.games.wheel.game import Wheel
from engine.messages import translatable


def _check_rescramble(scene: Scene[Wheel], interaction: discord.Interaction) -> None:
    refuse_in_contest(scene)
    check_in_charge(scene, interaction)


HINT = hint_aid(translatable("Show one more letter of the nine-letter word. It then scores 2 less"))
SHADING = Aid[Wheel](
    label=translatable("Shading"),
    about=translatable("Show or hide how many words are left, by first letter and by length"),
    action="wheel.shading",
    applies=lambda scene: not scene.game.puzzle.nine_only,
)
RESCRAMBLE = Aid[Wheel](
    label=translatable("Rescramble"),
    about=translatable("Change the centre, and so the words. New words then earn no leaderboard points"),
    action="wheel.rescramble",
    applies=lambda scene: not scene.game.hides_finds,
    check=_check_rescramble,
)
SOLUTION = stop_aid(translatable("Solution"), translatable("End the round and show the missed words"))

AIDS = (SPELL, HINT, SHUFFLE, MY_BOARD, SHADING, ALL_WORDS, RESCRAMBLE, SOLUTION)

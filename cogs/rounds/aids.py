"""Aids: all that a player can do to a round, other than guess. A game lists its own in its spec.

A board has buttons for the few that are used all the time. The rest are behind **More**, and /help explains
them all. An aid's handler and the More card use the same `check`, so the card offers nothing that is refused.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

import discord
from discord import ButtonStyle

from cogs.ui.scene import G, Scene
from cogs.ui.screen import Button
from engine.errors import InputError
from engine.game import Game
from engine.messages import tr


@dataclass(frozen=True, kw_only=True)
class Aid(Generic[G]):
    label: str  # translatable
    about: str  # one translatable line
    action: str  # of its control
    style: ButtonStyle = ButtonStyle.secondary
    # What its control is given after the round's id.
    arguments: Callable[[G], Sequence[object]] = lambda game: ()
    # Whether it would do anything in a round as it stands.
    applies: Callable[[Scene[G]], bool] = lambda scene: True
    # Raises InputError, with the reason, if an interaction's user may not use it.
    check: Callable[[Scene[G], discord.Interaction], object] = lambda scene, interaction: None

    def button(self, scene: Scene[G]) -> Button:
        return scene.button(tr(self.label), self.action, *self.arguments(scene.game), style=self.style)

    def line(self) -> str:
        return f"**{tr(self.label)}** · {tr(self.about)}"

    def is_offered(self, scene: Scene[G], interaction: discord.Interaction) -> bool:
        try:
            self.check(scene, interaction)
        except InputError:
            return False
        return self.applies(scene)


def check_in_charge(scene: Scene[Game], interaction: discord.Interaction, *, or_idle: bool = True) -> None:
    """Raise unless the user started the round or is a moderator, or with `or_idle`, play has stalled."""
    if interaction.user.id == scene.record.starter_id or interaction.permissions.manage_messages:
        return
    if not scene.record.starter_id:
        raise InputError(tr("The server runs this round, so only a moderator can do that."))
    if not or_idle:
        raise InputError(tr("Only whoever started this round, or a moderator, can do that."))
    if not scene.game.is_idle(scene.now):
        raise InputError(
            tr(
                "Only whoever started this round, or a moderator, can do that. "
                "After 3 minutes with no find, anyone can."
            )
        )


def refuse_in_contest(scene: Scene[Game]) -> None:
    if scene.record.contest_id or scene.record.daily:
        raise InputError(tr("This is the same puzzle for everyone, so that isn't allowed in it."))

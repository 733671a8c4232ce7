"""All that a board is drawn from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from discord import ButtonStyle

from cogs.ui.names import UNKNOWN, escaped
from cogs.ui.screen import Button, control_id
from db.rounds import RoundRecord
from engine.game import Game

G = TypeVar("G", bound=Game)
G_co = TypeVar("G_co", bound=Game, covariant=True)


@dataclass(frozen=True, slots=True)
class Scene(Generic[G_co]):
    game: G_co
    record: RoundRecord
    names: Mapping[int, str]
    now: int
    hears_typing: bool = True
    can_attach: bool = True

    @property
    def how_to_guess(self) -> str:
        return "Type" if self.hears_typing else "Press **Guess** or use `/guess` for"

    @property
    def daily_label(self) -> str:
        return self.record.daily and f"Daily, {self.record.daily}"

    def plain_name(self, player: int) -> str:
        return self.names.get(player) or UNKNOWN

    def name(self, player: int) -> str:
        return escaped(self.plain_name(player))

    def button(
        self, label: str, action: str, *arguments: object, style: ButtonStyle = ButtonStyle.secondary
    ) -> Button:
        """Every control on a board names its round first. That is also how a stray board is known."""
        return Button(label, control_id(action, self.record.id, *arguments), style)

    def guess_button(self) -> Button:
        return self.button("Guess", "guess.ask", style=ButtonStyle.primary)

    def again_button(self, *options: object) -> Button:
        """A daily can't be played again, but it can be shared."""
        if self.record.daily:
            return self.button("Share", "daily.share", style=ButtonStyle.success)
        return self.button("Play again", f"{self.game.name}.again", *options, style=ButtonStyle.success)

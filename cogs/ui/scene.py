"""All that a board is drawn from."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Generic, TypeVar

from discord import ButtonStyle

from cogs.ui.names import plain_name, shown_name
from cogs.ui.placing import Placing
from cogs.ui.screen import Button, control_id
from db.rounds import RoundRecord
from engine.game import Game
from engine.messages import full_date, tr

G = TypeVar("G", bound=Game)
G_co = TypeVar("G_co", bound=Game, covariant=True)


@dataclass(frozen=True, slots=True)
class Scene(Generic[G_co]):
    game: G_co
    record: RoundRecord
    names: Mapping[int, str]
    now: int
    hears_typing: bool = True  # the bot can read typed words here
    can_attach: bool = True  # the bot may upload a picture here
    allows_cheat: bool = True
    is_private_board: bool = False  # it is one player's private board, and `game` is their sheet
    placing: Placing | None = None  # once it is a finished try at a contest

    @property
    def daily_label(self) -> str:
        return self.record.daily and tr("Daily, {day}", day=full_date(date.fromisoformat(self.record.daily)))

    def plain_name(self, player: int) -> str:
        return plain_name(self.names.get(player))

    def name(self, player: int) -> str:
        return shown_name(self.names.get(player))

    def button(
        self, label: str, action: str, *arguments: object, style: ButtonStyle = ButtonStyle.secondary
    ) -> Button:
        """A button for this round. Its id holds the round's, which is also how a board is recognised."""
        if not arguments:
            return _plain_button(label, style, action, self.record.id)
        return Button(label, control_id(action, self.record.id, *arguments), style)

    def guess_button(self) -> Button:
        return self.button(tr("Guess"), "guess.ask", style=ButtonStyle.primary)

    def more_button(self) -> Button:
        return self.button(tr("More"), "more.open")

    def again_button(self, *options: object) -> Button:
        """Play again with these options and this language.

        In its place a daily has Share, a challenge has Places, and private practice leads to the dailies.
        """
        record = self.record
        if record.daily and record.contest_id:
            return self.button(tr("Share"), "daily.share", style=ButtonStyle.success)
        if record.daily or (record.is_private and self.game.puzzle.practice):
            return Button(tr("Today's dailies"), "daily.menu", ButtonStyle.success)
        if record.contest_id:
            return Button(
                tr("Places"), control_id("challenge.places", record.contest_id), ButtonStyle.success
            )
        return self.button(
            tr("Play again"), f"{self.game.name}.again", *options, record.language, style=ButtonStyle.success
        )

    def final_buttons(self, *again: Button) -> tuple[Button, ...]:
        """The buttons that every final board begins with: what to play next, and Review."""
        has_next = self.placing and self.placing.next_title
        first = (self.button(tr("Next"), "daily.next", style=ButtonStyle.primary),) if has_next else ()
        return *first, *again, self.button(tr("Review"), "review.open")


@lru_cache(maxsize=8192)  # a board has the same buttons at nearly every redraw
def _plain_button(label: str, style: ButtonStyle, action: str, round_id: int) -> Button:
    return Button(label, control_id(action, round_id), style)

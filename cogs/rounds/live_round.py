"""A round together with the writer of its board."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import cached_property

from cogs.rounds.board_writer import BoardWriter
from cogs.rounds.own_boards import OwnBoards
from cogs.rounds.round import Round
from cogs.ui.scene import G_co
from cogs.ui.screen import DONE, Screen, lines
from data.translations import use_language
from engine.messages import full_date, tr


class LiveRound(Round[G_co]):
    board: BoardWriter  # set by the lifecycle, since the writer needs the round
    wake: Callable[[], None] | None = None  # while it is held, starts the search for missed guesses
    is_awaited = False  # someone has touched it while it was held

    @cached_property
    def own_boards(self) -> OwnBoards:
        return OwnBoards()

    def own_screen(self, player: int, now: int, news: str = "") -> Screen | None:
        """A player's private board, with any news at its foot. None if there is none to show."""
        if now < self.game.starts_at:  # in a match's pause the letters are still a secret
            return None
        if not (own := self.driver.own_game(self.game, player)):
            return None
        scene = replace(self.scene(now), game=own, hears_typing=False, can_attach=False)
        screen = self.spec.board(scene)
        return replace(screen, foot=lines(news, self.driver.reminder(scene))) if news else screen

    async def close_own_boards(self, now: int) -> None:
        """Turn each private board into its player's result, lest it go on showing a clock and buttons."""
        use_language(self.record.language)
        scene = self.scene(now)
        link = tr("The final board: {link}", link=self.board.link) if self.board.message.id else ""
        await self.own_boards.replace_all(
            lambda player: Screen(
                lines(self.driver.own_result(scene, player), link), tr("The round is over."), colour=DONE
            )
        )

    async def catch_up(self) -> None:
        """Wait until any guesses that were missed have been played."""
        self.is_awaited = True
        if self.wake:
            self.wake()
        await self.caught_up.wait()
        self.is_awaited = False

    def why_in_the_way(self) -> str:
        """Why another round can't start while this one is on."""
        if self.record.daily:
            return tr(
                "First finish your daily of {day}: {link}",
                day=full_date(date.fromisoformat(self.record.daily)),
                link=self.board.link,
            )
        if self.is_shared and self.board.is_missing:
            return tr(
                "A round is on here, but I couldn't post its board. Check that I may send messages here."
            )
        if self.is_shared and not self.board.message.id:
            return tr("A match is on here, and its next round is about to start.")
        return self.driver.why_in_the_way(self.game, self.board.link)

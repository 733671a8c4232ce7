"""A round together with the writer of its board."""

from collections.abc import Callable

from cogs.rounds.board_writer import BoardWriter
from cogs.rounds.round import Round
from cogs.ui.scene import G_co
from engine.messages import tr


class LiveRound(Round[G_co]):
    board: BoardWriter  # set by the lifecycle, since the writer needs the round
    wake: Callable[[], None] | None = None  # while it is held, starts the search for missed guesses
    is_awaited = False  # someone has touched it while it was held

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
            return tr("First finish your daily of {day}: {link}", day=self.record.daily, link=self.board.link)
        if self.is_shared and not self.board.message.id:
            return tr("A match is on here, and its next round is about to start.")
        return self.driver.why_in_the_way(self.game, self.board.link)

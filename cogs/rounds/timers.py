"""Wakes each round when its time comes, by Discord's clock."""

import asyncio
from collections.abc import Callable

from cogs.core.services import Services
from cogs.rounds.live_round import LiveRound
from engine.game import NEVER, SECOND, Game


class Timers:
    def __init__(self, services: Services, on_due: Callable[[LiveRound[Game]], None]) -> None:
        self._services, self._on_due = services, on_due
        self._running: dict[int, tuple[int, asyncio.Task[None]]] = {}

    def start(self, round: LiveRound[Game]) -> None:
        """Set a round's timer, unless it is set early enough already or the round needs none."""
        due, running = round.game.wakes_at, self._running.get(round.id)
        if due >= NEVER:
            self.stop(round)
        elif not round.game.ending and due < (running[0] if running else NEVER):
            self.stop(round)
            self._running[round.id] = due, self._services.tasks.start(self._wait(round), f"timer {round.id}")

    def stop(self, round: LiveRound[Game]) -> None:
        if running := self._running.pop(round.id, None):
            running[1].cancel()

    def _wake_time(self, game: Game) -> int:
        """When to pass time. A busy gateway is late with the last guesses, so closing waits for them."""
        grace = int(self._services.pace.grace * SECOND) + self._services.clock.lag
        return game.wakes_at + grace if game.wakes_to_close else game.wakes_at

    async def _wait(self, round: LiveRound[Game]) -> None:
        clock = self._services.clock
        await clock.is_known.wait()
        # A move may put the time back.
        while (end := self._wake_time(round.game)) > clock.now():
            self._running[round.id] = round.game.wakes_at, self._running[round.id][1]
            await clock.sleep_until(end)
        del self._running[round.id]
        self._on_due(round)

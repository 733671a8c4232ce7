"""The parts that run live rounds, wired together."""

from collections.abc import Mapping
from typing import Any

from cogs.core.places import Place
from cogs.core.services import Services
from cogs.rounds.dealer import Dealer, keep_deal
from cogs.rounds.guesses import Guesses
from cogs.rounds.journal import Journal
from cogs.rounds.lifecycle import RoundLifecycle
from cogs.rounds.live_round import LiveRound
from cogs.rounds.recovery import Recovery
from cogs.rounds.registry import Registry
from cogs.rounds.spec import Games
from engine.game import NOBODY, Act, Ending, Game
from engine.options import Value


class Rounds:
    def __init__(self, services: Services, games: Games) -> None:
        self.games, self._services = games, services
        self.registry = Registry()
        self.journal = Journal(services, lambda round, error: self.lifecycle.set_aside(round.id, error))
        self.dealer = Dealer(services, games)
        self.lifecycle = RoundLifecycle(services, games, self.registry, self.journal, self.dealer)
        self.guesses = Guesses(services, self.registry, self.journal, self.lifecycle)
        self.recovery = Recovery(services, self.registry, self.lifecycle, self.guesses)

    @property
    def is_online(self) -> bool:
        return self.recovery.is_online

    @property
    def is_storing(self) -> bool:
        return self.journal.is_storing

    async def host(
        self,
        game: str,
        place: Place,
        chosen: Mapping[str, Value],
        *,
        nonstop: bool = False,
        starts_at: int = 0,
    ) -> LiveRound[Game] | None:
        """Start a round with a server's defaults, for no player. Returns None if the channel has one.

        A nonstop round gives way to one that isn't.
        """
        spec, setup = self.games[game], await self.dealer.load_setup(game, place, NOBODY)
        deal = await self.dealer.new_deal(setup, place, setup.language(chosen))
        deal.is_nonstop = nonstop
        puzzle = await self.dealer.draw(spec, setup, deal, chosen, NOBODY)
        while not nonstop and (other := self.registry.shared(place.channel_id)) and other.game.is_nonstop:
            await other.catch_up()
            other.game.end(Act(NOBODY, self._services.clock.now()), Ending.STOPPED)
            self.lifecycle.changed(other)
        if self.registry.shared(place.channel_id):
            return None
        dealt = spec.game(puzzle, deal.lexicon, max(starts_at, self._services.clock.now()))
        round = self.lifecycle.open_unasked(dealt, place, reactions=setup.server.reactions)
        keep_deal(round, deal)
        return round

    async def resume(self) -> None:
        await self._services.fair_play.load(self._services.database, self._services.shards)
        await self.lifecycle.resume_all()

    def receive(self, data: Mapping[str, Any]) -> None:
        self.guesses.receive(data)

    async def flush(self) -> None:
        await self.journal.flush()

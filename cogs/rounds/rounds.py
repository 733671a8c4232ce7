"""The parts that run live rounds, wired together."""

import discord

from cogs.core.services import Services
from cogs.rounds.guesses import Guesses
from cogs.rounds.journal import Journal
from cogs.rounds.lifecycle import RoundLifecycle
from cogs.rounds.recovery import Recovery
from cogs.rounds.registry import Registry
from cogs.rounds.spec import Games


class Rounds:
    def __init__(self, services: Services, games: Games) -> None:
        self.games = games
        self.registry = Registry()
        self.journal = Journal(services, lambda round, error: self.lifecycle.set_aside(round.id, error))
        self.lifecycle = RoundLifecycle(services, games, self.registry, self.journal)
        self.guesses = Guesses(services, self.registry, self.journal, self.lifecycle)
        self.recovery = Recovery(services, self.registry, self.lifecycle, self.guesses)

    @property
    def is_online(self) -> bool:
        return self.recovery.is_online

    @property
    def is_storing(self) -> bool:
        return self.journal.is_storing

    async def resume(self) -> None:
        await self.lifecycle.resume_all()

    async def receive(self, message: discord.Message) -> None:
        await self.guesses.receive(message)

    async def flush(self) -> None:
        await self.journal.flush()

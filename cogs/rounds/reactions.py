"""Ticks the messages that found a word, in the rounds that were granted ticks at their start."""

import asyncio
from weakref import WeakKeyDictionary

import discord

from cogs.core.http_errors import REQUEST_ERRORS
from cogs.core.services import Services
from cogs.rounds.journal import Journal
from cogs.rounds.live_round import LiveRound
from engine.game import Game

TICK = "✅"
BLOCKED_BY_AUTHOR = 90001


class Reactions:
    def __init__(self, services: Services, journal: Journal) -> None:
        self._services, self._journal = services, journal
        self._turns: WeakKeyDictionary[LiveRound[Game], asyncio.Lock] = WeakKeyDictionary()

    def tick(self, round: LiveRound[Game], message: discord.Message) -> None:
        if round.record.reacts:
            round.board.note_reaction()
            self._services.tasks.start(self._tick(round, message), "reaction")

    async def _tick(self, round: LiveRound[Game], message: discord.Message) -> None:
        async with self._turns.setdefault(round, asyncio.Lock()):
            if not round.permissions.add_reactions or not await self._journal.stored(round):
                return
            await self._services.limiter.wait_turn()
            try:
                await message.add_reaction(TICK)
            except REQUEST_ERRORS as error:
                self._services.metrics.count_refusal(error)
                # The word counts all the same, and the board shows it.
                if isinstance(error, discord.Forbidden) and error.code != BLOCKED_BY_AUTHOR:
                    round.permissions.update(add_reactions=False)

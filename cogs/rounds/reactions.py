"""Marks the messages that had a good word, in the rounds that were granted reactions at their start."""

import asyncio
from weakref import WeakKeyDictionary

import discord

from cogs.core.heard import Heard
from cogs.core.http_errors import REQUEST_ERRORS
from cogs.core.services import Services
from cogs.rounds.driver import Verdicts
from cogs.rounds.journal import Journal
from cogs.rounds.live_round import LiveRound
from engine.game import Game, Reason, Refused

FOUND, BEATEN_TO_IT = "✅", "🥈"
BLOCKED_BY_AUTHOR = 90001


class Reactions:
    def __init__(self, services: Services, journal: Journal) -> None:
        self._services, self._journal = services, journal
        self._turns: WeakKeyDictionary[LiveRound[Game], asyncio.Lock] = WeakKeyDictionary()

    def react(self, round: LiveRound[Game], message: Heard, verdicts: Verdicts) -> None:
        if round.record.reacts and (emoji := _emoji_for(verdicts)):
            round.board.note_reaction()
            self._services.tasks.start(self._add(round, message, emoji), "reaction")

    async def _add(self, round: LiveRound[Game], message: Heard, emoji: str) -> None:
        async with self._turns.setdefault(round, asyncio.Lock()):
            if not round.permissions.add_reactions or not await self._journal.stored(round):
                return
            await self._services.limiter.wait_turn()
            try:
                await round.board.message.channel.get_partial_message(message.id).add_reaction(emoji)
            except REQUEST_ERRORS as error:
                self._services.metrics.count_refusal(error)
                # The word counts all the same, and the board shows it.
                if isinstance(error, discord.Forbidden) and error.code != BLOCKED_BY_AUTHOR:
                    round.permissions.update(add_reactions=False)


def _emoji_for(verdicts: Verdicts) -> str:
    """Every good word gets a reaction, so that silence always means no."""
    refusals = [verdict for verdict in verdicts if isinstance(verdict, Refused)]
    if len(refusals) < len(verdicts):
        return FOUND
    is_second = any(
        refused.reason is Reason.TAKEN and refused.finder != refused.player for refused in refusals
    )
    return BEATEN_TO_IT if is_second else ""

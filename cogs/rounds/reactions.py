"""Marks the messages that had a good word, in the rounds that were granted reactions at their start."""

import asyncio
from dataclasses import replace
from weakref import WeakKeyDictionary

import discord

from cogs.core.heard import Heard
from cogs.core.http_errors import REQUEST_ERRORS
from cogs.core.rate_limiter import RateLimiter
from cogs.core.services import Services
from cogs.rounds.driver import Verdicts
from cogs.rounds.journal import Journal
from cogs.rounds.live_round import LiveRound
from engine.game import Game, Reason, Refused

FOUND, BEATEN_TO_IT = "✅", "🥈"
BLOCKED_BY_AUTHOR = 90001
# A round's reactions take about one request a second, and all together may have this much of the limit.
REACTION_SHARE = 0.35


class ReactionQuota:
    """Chooses which rounds get reactions: from the start or not at all, as a missing one reads as no."""

    def __init__(self, limiter: RateLimiter) -> None:
        self._limiter = limiter
        self._busy_rounds: set[int] = set()

    def grant(self, round: LiveRound[Game], *, is_wanted: bool) -> None:
        """Give a new round reactions if they are wanted, permitted and affordable."""
        limiter, permissions = self._limiter, round.permissions
        may_react = round.hears_typing and permissions.add_reactions and permissions.read_message_history
        has_room = limiter.is_idle and len(self._busy_rounds) + 1 <= limiter.per_second * REACTION_SHARE
        round.record = replace(round.record, reacts=is_wanted and may_react and has_room)

    def note_start(self, round: LiveRound[Game]) -> None:
        # A round with no clock is mostly quiet, and mustn't keep the others from having reactions.
        if round.record.reacts and round.driver.ticks(round.game):
            self._busy_rounds.add(round.id)

    def note_end(self, round: LiveRound[Game]) -> None:
        self._busy_rounds.discard(round.id)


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

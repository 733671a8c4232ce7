"""Puts a tick on each message that had a good word, in the rounds that have reactions."""

import asyncio
from weakref import WeakKeyDictionary

import discord

from cogs.boards.channel import BoardChannel
from cogs.core.http_errors import REQUEST_ERRORS
from cogs.core.incoming import IncomingMessage
from cogs.core.metrics import Metrics
from cogs.core.rate_limiter import RateLimiter
from cogs.core.tasks import Tasks
from cogs.rounds.driver import Verdicts
from cogs.rounds.round import Round
from engine.game import Game, Reason, Refused

FOUND, BEATEN_TO_IT = "✅", "🥈"
BLOCKED_BY_AUTHOR = 90001  # Discord's error code when the message's author has blocked the bot
# A round's reactions take about one request a second. All rounds together may use this much of the limit.
REACTION_SHARE = 0.35


class Reactions:
    def __init__(self, limiter: RateLimiter, tasks: Tasks, metrics: Metrics) -> None:
        self._limiter, self._tasks, self._metrics = limiter, tasks, metrics
        self._busy_rounds: set[int] = set()
        self._turns: WeakKeyDictionary[Round[Game], asyncio.Lock] = WeakKeyDictionary()

    def are_possible_in(self, channel: BoardChannel) -> bool:
        """Whether a new round can have reactions: the bot may add them, and the rate limit has room.

        This is decided once a round. If ticks stopped midway, players would think good words were refused.
        """
        limiter, permissions = self._limiter, channel.permissions
        may_react = channel.hears_typing and permissions.add_reactions and permissions.read_message_history
        has_room = limiter.is_idle and len(self._busy_rounds) + 1 <= limiter.per_second * REACTION_SHARE
        return may_react and has_room

    def note_start(self, round: Round[Game]) -> None:
        # A round with no countdown is mostly quiet, and mustn't keep the others from having reactions.
        if round.record.reacts and round.has_countdown:
            self._busy_rounds.add(round.id)

    def note_end(self, round: Round[Game]) -> None:
        self._busy_rounds.discard(round.id)

    def react(self, round: Round[Game], message: IncomingMessage, verdicts: Verdicts) -> None:
        if round.record.reacts and (emoji := _emoji_for(verdicts)):
            round.board.note_reaction()
            self._tasks.start(self._add(round, message, emoji), "reaction")

    async def _add(self, round: Round[Game], message: IncomingMessage, emoji: str) -> None:
        channel = round.board.channel
        async with self._turns.setdefault(round, asyncio.Lock()):
            if not channel.permissions.add_reactions or not await round.try_save():
                return
            await self._limiter.wait_turn()
            try:
                await channel.messages.get_partial_message(message.id).add_reaction(emoji)
            except REQUEST_ERRORS as error:
                self._metrics.count_refusal(error)
                # The word counts all the same, and the board shows it.
                if isinstance(error, discord.Forbidden) and error.code != BLOCKED_BY_AUTHOR:
                    channel.permissions.update(add_reactions=False)


def _emoji_for(verdicts: Verdicts) -> str:
    """A tick if any word was good, a silver medal if another player had found one first, and else nothing."""
    refusals = [verdict for verdict in verdicts if isinstance(verdict, Refused)]
    if len(refusals) < len(verdicts):
        return FOUND
    is_second = any(
        refused.reason is Reason.TAKEN and refused.finder != refused.player for refused in refusals
    )
    return BEATEN_TO_IT if is_second else ""

"""Lets each interaction in once, since Discord may repeat an event, and none while the bot is stopping."""

import asyncio
from weakref import WeakKeyDictionary

import discord
from cachetools import FIFOCache

from cogs.core import replies
from cogs.core.clock import Clock, time_of
from cogs.core.languages import Languages
from cogs.core.tasks import Tasks
from engine.game import SECOND
from engine.messages import use_translation

# Discord allows three seconds for an answer. A handler gets this many, less the gateway's lag, before the
# interaction is deferred for it.
DEFER_AFTER, MIN_DEFER_AFTER = 1.8, 0.3
REMEMBERED = 5000


class InteractionGate:
    def __init__(self, clock: Clock, tasks: Tasks, languages: Languages) -> None:
        self._clock, self._tasks, self._languages = clock, tasks, languages
        self._seen: FIFOCache[int, None] = FIFOCache(REMEMBERED)
        # For each running handler, its user and its interaction's id.
        self._handlers: WeakKeyDictionary[asyncio.Task[None], tuple[int, int]] = WeakKeyDictionary()

    async def admit(self, interaction: discord.Interaction) -> bool:
        """Whether to handle an interaction. If so, it will be deferred should its handler be slow.

        Call this from the handler's own task. That task then writes in the user's language, and is
        cancelled if the bot stops.
        """
        if interaction.id in self._seen or self._tasks.is_closed:
            return False
        self._seen[interaction.id] = None
        if handler := asyncio.current_task():
            self._tasks.keep(handler)
            self._handlers[handler] = interaction.user.id, interaction.id
        self._clock.observe(time_of(interaction.id))
        if interaction.type is not discord.InteractionType.autocomplete:
            seconds = max(MIN_DEFER_AFTER, DEFER_AFTER - self._clock.lag / SECOND)
            replies.defer_after(interaction, seconds, self._tasks)
        use_translation(await self._languages.private_translation(interaction))
        return True

    async def wait_for_earlier(self, interaction: discord.Interaction) -> None:
        """Wait until every command and press that the same user made before this one has been handled."""
        earlier = [
            handler
            for handler, (user_id, interaction_id) in self._handlers.items()
            if user_id == interaction.user.id and interaction_id < interaction.id
        ]
        if earlier:
            await asyncio.wait(earlier)

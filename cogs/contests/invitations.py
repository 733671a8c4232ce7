"""Sends the DMs that hold a contest's Start button: each once, paced, and only so many to one player."""

import asyncio
from collections.abc import Hashable

import discord
from cachetools import LRUCache

from cogs.core import replies
from cogs.core.clock import Clock
from cogs.core.http_errors import REQUEST_ERRORS
from cogs.core.quota import Quota
from cogs.core.rate_limiter import RateLimiter
from cogs.ui.screen import Screen
from cogs.ui.text import timestamp
from engine.errors import InputError
from engine.game import MINUTE, SECOND
from engine.messages import tr

MAX_PER_HOUR = 12
LINK_CACHE_SIZE = 10_000


class Invitations:
    def __init__(self, clock: Clock, limiter: RateLimiter) -> None:
        self._clock, self._limiter = clock, limiter
        self._quota = Quota(MAX_PER_HOUR, 60 * MINUTE)
        self._links: LRUCache[Hashable, asyncio.Future[str | None]] = LRUCache(LINK_CACHE_SIZE)

    async def link_to(
        self, user: discord.User | discord.Member, puzzle: object, screen: Screen
    ) -> str | None:
        """The link to a player's invitation to a puzzle, which is sent unless it has been already.

        Returns None if their DMs are closed. Raises InputError if they have had too many.
        """
        key = (user.id, puzzle)
        if earlier := self._links.get(key):
            return await asyncio.shield(earlier)
        self._check_quota(user.id)
        link, sending = None, asyncio.get_running_loop().create_future()
        self._links[key] = sending
        try:
            link = await self._send(user, screen)
        finally:
            sending.set_result(link)
            if not link:
                self._links.pop(key, None)
        return link

    def _check_quota(self, player: int) -> None:
        now = self._clock.now()
        if wait := self._quota.take(player, now):
            raise InputError(
                tr(
                    "That's a lot of invitations for one hour. Press **Start** on one that you have, "
                    "use `/daily` in our DM, or ask here again {when}.",
                    when=timestamp(now + wait + SECOND, "R"),
                )
            )

    async def _send(self, user: discord.User | discord.Member, screen: Screen) -> str | None:
        limiter = self._limiter
        try:
            if not (channel := user.dm_channel):
                await limiter.wait_background_turn()
                channel = await user.create_dm()
            await limiter.wait_background_turn()
            return (await channel.send(**replies.new_message(screen))).jump_url
        except REQUEST_ERRORS:
            return None

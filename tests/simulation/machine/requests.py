"""The bot's requests to SimCord. Each takes time, and fails or is slow when the timeline says so."""

import asyncio
from functools import partial
from types import SimpleNamespace

import aiohttp
import discord
from simcord.http import FakeHTTPClient, FakeWebhookAdapter

from tests.simulation.timeline import Condition

TIMEOUT_SECONDS = 5  # after which the bot gives up on a silent socket
WHOLE_HISTORY = 10**6


class Network:
    def __init__(self, timeline, rng):
        self._timeline, self._rng = timeline, rng
        self.is_cut_off = False  # its process has been killed

    async def carry(self, request):
        failure = None
        if self._timeline.holds(Condition.REQUESTS_FAIL):
            failure = self._rng.choice(["refused", "refused", "request lost", "answer lost", None])
        await self._travel()
        if self.is_cut_off:
            raise aiohttp.ClientConnectionError
        if failure == "refused":
            raise discord.DiscordServerError(SimpleNamespace(status=503, reason="Unavailable"), "")
        answer = None if failure == "request lost" else await request()
        if failure:
            await asyncio.sleep(TIMEOUT_SECONDS)
            raise aiohttp.SocketTimeoutError
        await self._travel()
        return answer

    async def _travel(self):
        await asyncio.sleep(
            self._rng.uniform(0.01, 2 if self._timeline.holds(Condition.REQUESTS_SLOW) else 0.05)
        )


class BotRequests(FakeHTTPClient):
    """Requests made with the bot's own token."""

    def __init__(self, backend, network):
        super().__init__(backend, asyncio.get_running_loop())
        self._network = network

    async def request(self, route, **options):
        send, query = partial(super().request, route), options.get("params") or {}
        if route.path.endswith("/messages") and "after" in query:
            # Discord gives the oldest messages after an id, where SimCord would give the newest.
            history = await self._network.carry(partial(send, params=query | {"limit": WHOLE_HISTORY}))
            return history[-query["limit"] :]
        return await self._network.carry(partial(send, **options))


class InteractionRequests(FakeWebhookAdapter):
    """Requests made with an interaction's token."""

    def __init__(self, backend, network):
        super().__init__(backend)
        self._network = network

    async def request(self, *arguments, **options):
        return await self._network.carry(partial(super().request, *arguments, **options))

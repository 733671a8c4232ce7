"""Waits at boot for a network, a Discord or a database that is late. Only a wrong setting is fatal."""

import asyncio
import itertools
import logging
from collections.abc import Awaitable, Callable

import aiohttp
import discord

from cogs.core import discord_internals
from cogs.core.client import TwistBot
from cogs.core.http_errors import REQUEST_ERRORS, TryLater, describe, refusal_in, status_of, wait_asked_by
from db.connection import Unavailable

log = logging.getLogger(__name__)

WAITS = (1, 2, 4, 8, 15, 30)  # seconds, and then the last again


async def start_with_retries(bot: TwistBot, token: str) -> None:
    """Log in and run the bot, trying again for as long as it takes."""

    async def log_in() -> None:
        await discord_internals.watch_next_login(bot, _raise_if_unwell)
        await bot.login(token)

    await _insist(bot, log_in)
    await _insist(bot, bot.connect)


async def _insist(bot: TwistBot, step: Callable[[], Awaitable[None]]) -> None:
    for wait in itertools.chain(WAITS, itertools.repeat(WAITS[-1])):
        try:
            return await step()
        except Unavailable as error:
            trouble, asked = str(error), 0.0
        except (*REQUEST_ERRORS, discord.GatewayNotFound) as error:
            cause = error.__cause__ or error if isinstance(error, discord.GatewayNotFound) else error
            if status_of(cause) == 401:
                raise discord.LoginFailure from None
            if bot.is_closed():
                raise
            trouble, asked = f"Can't reach Discord: {describe(cause)}.", wait_asked_by(cause)
        log.warning("%s Trying again in %.0f s.", trouble, max(wait, asked))
        await asyncio.sleep(max(wait, asked))
    raise AssertionError("the waits ran out")


async def _raise_if_unwell(response: aiohttp.ClientResponse) -> None:
    """Take a 5xx or a proxy's 429 out of discord.py's hands, since it ignores their Retry-After."""
    if response.status == 429 or response.status >= 500:
        refusal = await refusal_in(response)
        if refusal or response.status != 429:
            response.release()
            raise refusal or TryLater(response.status, 0)

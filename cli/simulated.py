"""The real bot inside SimCord, a simulated Discord. Nothing leaves this machine."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import simcord

from cogs.core.client import TwistBot
from cogs.core.clock import Sleep


def create_env(build: Callable[[Sleep], TwistBot]) -> simcord.Env:
    """Make a Discord whose bot has yet to log in. The bot's timers move only with `advance_time`."""

    async def sleep(seconds: float) -> None:
        await env.external_wait(asyncio.sleep(seconds), reason="a timer")

    # Unchecked, because SimCord would count a player's mistake as the bot's error.
    env = simcord.Env(build(sleep), check_errors=False, settle_timeout=30)
    env.backend.bot_user.name = env.backend.bot_user.global_name = "twistbot"
    return env


@asynccontextmanager
async def running(env: simcord.Env) -> AsyncIterator[simcord.Env]:
    """Log the bot in, and close it afterwards."""
    try:
        await env.start()
        yield env
    finally:
        await env.shutdown()
        await env.bot.close()

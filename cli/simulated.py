"""The real bot and a real SQLite file inside SimCord, a simulated Discord. Nothing leaves this machine."""

import asyncio
import os
import sys
import time
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord
from simcord.preview import Preview

from cli.serve import stop_signal
from cogs.core.client import Builder, Simulation, TwistBot
from cogs.core.clock import Sleep
from db.shards import Shards
from db.sqlite import Sqlite
from engine.errors import InputError

CANNOT_DM = 50007


@asynccontextmanager
async def simulated(build: Callable[[Sleep], TwistBot]) -> AsyncIterator[simcord.Env]:
    """The bot's timers run on SimCord's clock, which moves only with `advance_time`."""

    async def sleep(seconds: float) -> None:
        await env.external_wait(asyncio.sleep(seconds), reason="a timer")

    # Unchecked, because SimCord would count a player's mistake as the bot's error.
    env = simcord.Env(build(sleep), check_errors=False, settle_timeout=30)
    env.backend.bot_user.name = env.backend.bot_user.global_name = "twistbot"
    try:
        await env.start()
        yield env
    finally:
        await env.shutdown()
        await env.bot.close()


async def play_in_browser(build_bot: Builder, port: int) -> None:
    with TemporaryDirectory(prefix="twistbot-demo-") as folder:
        database = Sqlite(Path(folder, "demo.db"))
        async with simulated(lambda sleep: build_bot(database, Shards(), Simulation(sleep))) as env:
            env.backend.advance_clock(max(0, time.time() - env.now().timestamp()))
            # The preview shows one channel and no DMs, so dailies are played as if DMs were closed.
            env.inject_error("POST", "/users/@me/channels", status=403, code=CANNOT_DM, times=None)
            owner = env.create_user("Player 1")
            guild = env.create_guild("Word games", owner=owner)
            players = [guild.add_member(owner), guild.add_member(env.create_user("Player 2"))]
            # The channel starts empty: the preview would stay scrolled to any message that it opened on.
            channel = guild.create_text_channel("games", topic="Type /twist start, or /help")
            try:
                async with env.preview(
                    channel, viewers=players, layout="channel", port=port or None
                ) as preview:
                    await _keep_time(env, preview)
            except simcord.SetupError as error:
                raise InputError(f"The demo can't start: {error}") from None


async def _keep_time(env: simcord.Env, preview: Preview) -> None:
    print(f"Open {preview.url}")
    print("Type /twist start. Enter picks the command, Esc skips its options, and Enter sends it.")
    print("Ctrl-C ends the demo, and its scores with it.", flush=True)
    if sys.stdout.isatty() and (sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)):
        webbrowser.open(preview.url)
    ends = [asyncio.create_task(stop_signal().wait()), asyncio.create_task(preview.wait_closed())]
    while not any(end.done() for end in ends):
        # A thread's sleep, since the simulator stands in for the event loop's own clock.
        await asyncio.to_thread(time.sleep, 0.5)
        with suppress(simcord.SetupError):  # the player is in mid-action: catch up next time
            requests_before = len(env.http_requests)
            await env.advance_time(max(0, time.time() - env.now().timestamp()))
            # Only when a timer has changed something: input sent across a refresh is rejected.
            if len(env.http_requests) > requests_before:
                await preview.refresh()
    for end in ends:
        end.cancel()

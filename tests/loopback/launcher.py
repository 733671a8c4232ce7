"""Runs a bot's script, unchanged, with discord.py pointed at the loopback server.

    python launcher.py URL READY_FILE SCRIPT [ARGUMENT...]

Two of the library's waits are cut, so that a test can restart a bot many times: 5 seconds between
identifies, and 2 seconds for further servers before `on_ready`. LOOPBACK_CLOCK_SKEW puts the wall
clock so many seconds ahead, and leaves the monotonic clock alone.
"""

import os
import runpy
import socket
import sys
import time
from pathlib import Path
from typing import Any

import aiohttp
import discord
import yarl

GUILD_WAIT = 0.3


def redirect(url: str) -> None:
    discord.http.Route.BASE = f"{url}/api/v10"
    discord.Asset.BASE = url
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url).with_scheme("ws") / "gateway"
    resolve = socket.getaddrinfo

    def resolve_loopback(host: Any, *args: Any, **kwargs: Any) -> Any:
        if host != "127.0.0.1":
            raise socket.gaierror(socket.EAI_NONAME, f"a bot under test may not look up {host}")
        return resolve(host, *args, **kwargs)

    socket.getaddrinfo = resolve_loopback
    look_up = aiohttp.ThreadedResolver.resolve

    # uvloop looks names up by itself, so aiohttp must refuse them too.
    async def look_up_loopback(resolver: Any, host: str, *args: Any, **kwargs: Any) -> Any:
        resolve_loopback(host, None)
        return await look_up(resolver, host, *args, **kwargs)

    aiohttp.ThreadedResolver.resolve = look_up_loopback


def watch_clients(ready: Path) -> None:
    """Only the process knows which shards it runs, so it leaves a file when all of them are ready."""
    create, dispatch = discord.Client.__init__, discord.Client.dispatch

    def create_hasty(client: discord.Client, **options: Any) -> None:
        create(client, **{"guild_ready_timeout": GUILD_WAIT, **options})

    async def identify_at_once(*args: Any, **kwargs: Any) -> None:
        pass

    def dispatch_and_tell(client: discord.Client, event: str, /, *args: Any, **kwargs: Any) -> None:
        dispatch(client, event, *args, **kwargs)
        if event == "ready":
            ready.touch()

    patches = {
        "__init__": create_hasty,
        "before_identify_hook": identify_at_once,
        "dispatch": dispatch_and_tell,
    }
    for name, patch in patches.items():
        setattr(discord.Client, name, patch)


def watch_logins(tried: Path) -> None:
    """Leave a file at the first attempt to reach the API, which a closed port can't report."""
    log_in = discord.http.HTTPClient.static_login

    async def tell_and_log_in(client: discord.http.HTTPClient, token: str) -> Any:
        tried.touch()
        return await log_in(client, token)

    discord.http.HTTPClient.static_login = tell_and_log_in  # type: ignore[method-assign, assignment]


def skew_clock(seconds: float) -> None:
    import time_machine  # here, since the tests of an installed bot run this file without it

    time_machine.travel(time.time() + seconds, tick=True).start()
    time.time()  # it ticks from its first reading


if __name__ == "__main__":
    _, url, ready, *sys.argv = sys.argv
    redirect(url)
    watch_clients(Path(ready))
    watch_logins(Path(ready).with_suffix(".tried"))
    if skew := float(os.environ.get("LOOPBACK_CLOCK_SKEW", 0)):
        skew_clock(skew)
    sys.path[0] = str(Path(sys.argv[0]).parent)
    runpy.run_path(sys.argv[0], run_name="__main__")

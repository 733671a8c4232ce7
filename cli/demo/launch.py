"""Starts the demo's bot and web server, then runs the simulated clock and the rival until Ctrl-C."""

import asyncio
import logging
import os
import random
import socket
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from cli.demo.downtime import restore_boards
from cli.demo.rival import Rival
from cli.demo.web import serving
from cli.demo.world import World
from cli.serve import stop_signal
from cli.settings import data_folder
from cli.simulated import create_env, running
from cogs.core.client import Builder, Simulation
from data.lists import load_lexicon
from db.shards import Shards
from db.sqlite import Sqlite
from engine.errors import InputError

log = logging.getLogger(__name__)

TICK_SECONDS = 0.2


async def play_in_browser(build_bot: Builder, port: int, *, fresh: bool) -> None:
    stop = stop_signal()
    # The port comes first, so that a demo which can't start deletes no scores.
    with _listen(port) as listener:
        async with _demo_database(fresh) as database:
            world = World(create_env(lambda sleep: build_bot(database, Shards(), Simulation(sleep))))
            rival = Rival(world, load_lexicon(), random.Random())
            async with running(world.env):
                await restore_boards(world)
                async with serving(world, listener):
                    _open_page(f"http://127.0.0.1:{listener.getsockname()[1]}/")
                    await _run_clock_and_rival(world, rival, stop)


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise InputError(f"The demo can't use port {port}: {cause}. Choose another with --port.") from None


@asynccontextmanager
async def _demo_database(fresh: bool) -> AsyncIterator[Sqlite]:
    """The demo's permanent database, or a temporary one if another demo is using that."""
    path = data_folder() / "demo" / "demo.db"
    probe = Sqlite(path)
    try:
        is_free = await probe.try_claim(Shards())
        if is_free and fresh:
            _delete(path)
    finally:
        await probe.aclose()
    if is_free:
        print(f"The demo keeps its scores in {path}. To start empty, run `demo --fresh`.")
        yield Sqlite(path)
    else:
        print("Another demo is running, so this one starts empty, and its scores end with it.")
        with TemporaryDirectory(prefix="twistbot-demo-") as folder:
            yield Sqlite(Path(folder, path.name))


def _delete(database: Path) -> None:
    try:
        for suffix in ("-wal", "-shm", ""):
            Path(f"{database}{suffix}").unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Can't delete {error.filename}: {error.strerror}.") from None


def _open_page(url: str) -> None:
    """Print the demo's address, and open it in a browser if there is a desktop."""
    print(f"Open {url}")
    print("Ctrl-C ends the demo.", flush=True)
    # With no desktop, Python would start a text browser in this terminal.
    if sys.stdout.isatty() and (sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)):
        webbrowser.open(url)


async def _run_clock_and_rival(world: World, rival: Rival, stop: asyncio.Event) -> None:
    """Until `stop` is set, keep the simulated clock in step with real time and let the rival play."""
    while not stop.is_set():
        try:
            async with world.turn():
                await rival.play()
        except TimeoutError:
            log.warning("The bot is slow, so the demo's clock is behind")
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), TICK_SECONDS)

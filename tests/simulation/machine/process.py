"""One run of the real bot, from its start until it is stopped or killed."""

import asyncio
import contextvars
import random

from simcord import _dpy_internals

from bot import build_bot
from cli.retry_start import start_with_retries
from cogs.core.client import Simulation
from cogs.core.pace import Pace
from db.shards import Shards
from tests.simulation.machine.database import UnreliableDatabase
from tests.simulation.machine.gateway import Gateway
from tests.simulation.machine.requests import BotRequests, InteractionRequests, Network
from tests.simulation.machine.virtual_time import owned_tasks


class Process:
    def __init__(self, env, path, timeline, rng):
        self._backend, self._tasks = env.backend, set()
        self._network = Network(timeline, random.Random(rng.random()))
        self.database = UnreliableDatabase(path, timeline, random.Random(rng.random()))
        simulation = Simulation(asyncio.sleep, Pace(), random.Random(rng.random()))
        self._bot = env.bot = bot = build_bot(self.database, Shards(), simulation)
        self.gateway = Gateway(env.backend, bot)
        bot.connect = self.gateway.connect
        _dpy_internals.install_http(bot, BotRequests(env.backend, self._network))
        self.context = contextvars.Context()
        self.context.run(owned_tasks.set, self._tasks)
        self.context.run(_dpy_internals.set_webhook_adapter, InteractionRequests(env.backend, self._network))

    @property
    def is_dead(self):
        return self._network.is_cut_off

    async def start(self):
        """Start as the command line does, with its retries, and wait until the bot is ready."""
        self._backend.subscribers.append(self.gateway.hear)
        running = self._spawn(start_with_retries(self._bot, "simulated"))
        while not self._bot.is_ready():
            if running.done():
                running.result()
            await asyncio.sleep(0.25)

    async def stop(self):
        """Stop as for SIGTERM."""
        await self._spawn(self._bot.close())
        await self.kill()

    async def kill(self):
        """Stop as for SIGKILL. Tasks do unwind, but by then nothing that they do can reach the outside."""
        if self.is_dead:
            return
        self._network.is_cut_off = self.database.is_cut_off = True
        self._backend.subscribers.remove(self.gateway.hear)
        await self._cancel_tasks()
        await self._spawn(self._bot.close())
        await self._cancel_tasks()
        await self.database.aclose()

    def _spawn(self, work):
        return self.context.run(asyncio.create_task, work)

    async def _cancel_tasks(self):
        while self._tasks:
            for task in list(self._tasks):
                task.cancel()
            await asyncio.sleep(0)

"""The demo's server without its page, for tests that act in it directly."""

from itertools import count

from bot import build_bot
from cli.demo.actions import Actions
from cli.demo.views import channel_view
from cli.demo.world import World
from cli.simulated import create_env
from cogs.core.client import Simulation
from db.shards import Shards
from db.sqlite import Sqlite


class Table:
    """The demo's server, on a clock that the test moves."""

    def __init__(self, path, time=1_800_000_000):
        self.time, self._ids = time, count()
        env = create_env(lambda sleep: build_bot(Sqlite(path), Shards(), Simulation(sleep)))
        self.world = World(env, lambda: self.time)
        self.actions, self.seat = Actions(self.world), self.world.seat("Ann", "games")

    async def ask(self, kind, **fields):
        request = {"kind": kind, "member": "Ann", "channel": "games"} | fields
        return await self.actions.perform(str(next(self._ids)), request)

    async def send(self, text, **fields):
        return await self.ask("line", text=text, **fields)

    def seen_by(self, member="Ann", channel="games"):
        return list(channel_view(self.world, self.world.seat(member, channel)).values())

    def button(self, label):
        """The newest button with a label, and its message."""
        return [
            (message, control)
            for message in self.seen_by()
            for row in message.get("rows", ())
            for control in row
            if control.get("label") == label
        ][-1]

    async def press(self, label):
        message, button = self.button(label)
        return await self.ask("press", message=message["id"], button=button["id"])

    async def wait(self, seconds, rival=None):
        for _ in range(seconds):
            self.time += 1
            async with self.world.turn():
                if rival:
                    await rival.play()

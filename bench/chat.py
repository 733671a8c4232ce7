"""The processor time of a chat message where no game is on: `python -m bench.chat [REVISION]`.

The bot hears nothing but chat. With a git revision, its bot hears the same at the same moment, so that
whatever else the machine does slows both alike. What each uses while idle is not taken off.
"""

import argparse
import asyncio
import itertools
import tempfile
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path

from discord import Intents

from bench.compare import export
from bench.races import positive
from bench.rig import Rig, open_rig, run_and_exit
from tests.loopback import Channel, User, payloads
from tests.loopback.gateway import Event

SERVERS, TICK = 100, 0.005
WARM_UP, OVERHEAD = 2, 90
LINES = (
    "lol",
    "good morning all",
    "has anyone seen the new episode yet? no spoilers please",
    "!rank",
    "I'll be there in ten minutes, start without me 🙂",
    "same",
    "https://example.com/a-picture-of-a-cat.png",
)


class Chatter:
    """Sends chat at a steady rate.

    To be cheap, each message is a prebuilt event with a new id, and isn't kept.
    """

    def __init__(self, channels: Sequence[Channel], rate: int) -> None:
        self.sent = 0
        self._gateway, self._rate = channels[0].world.gateway, rate
        self._messages = [
            payloads.blank_message(channel.id, payloads.user(f"chatter{number}"), 0)
            | {"content": line, "guild_id": channel.guild, "member": payloads.MEMBER}
            for number, (line, channel) in enumerate(itertools.product(LINES, channels))
        ]

    async def run(self) -> None:
        began, messages, intent = (
            time.monotonic(),
            itertools.cycle(self._messages),
            Intents.guild_messages.flag,
        )
        while True:
            due = int((time.monotonic() - began) * self._rate)
            for message in itertools.islice(messages, due - self.sent):
                message["id"] = payloads.snowflake()
                self._gateway.send_now(Event("MESSAGE_CREATE", message, message["guild_id"], intent))
            self.sent = due
            await asyncio.sleep(TICK)


async def time_chat(rig: Rig, rate: int, seconds: int) -> tuple[float, float, int]:
    """The CPU milliseconds for each message in the bot and in this process, and the bot's requests."""
    chatter = Chatter(rig.world.channels, rate)
    chatting = asyncio.create_task(chatter.run())
    await asyncio.sleep(WARM_UP)
    sent_before, requests_before = chatter.sent, rig.world.requests.total()
    window = await rig.watch(seconds)
    chatting.cancel()
    sent = chatter.sent - sent_before
    # A bot that had fallen behind would look cheap. This is answered in time only if it has read them all.
    await User(rig.world.channels[0], "reader").slash("help")
    requests = rig.world.requests.total() - rig.world.requests["callback"] - requests_before
    return 1000 * window.bot_cpu / sent, 1000 * window.rig_cpu / sent, requests


async def measure(revision: str | None, rate: int, seconds: int) -> bool:
    async with AsyncExitStack() as stack:
        trees: dict[str, Path | None] = {"the working tree": None}
        if revision:
            trees[revision] = tree = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            export(revision, tree)
        rigs = [await stack.enter_async_context(open_rig(SERVERS, tree=tree)) for tree in trees.values()]
        runs = await asyncio.gather(*(time_chat(rig, rate, seconds) for rig in rigs))
        for name, (cost, _, requests) in zip(trees, runs, strict=True):
            print(f"A chat message costs {cost:.3f} ms in {name}. Requests made: {requests}")
        print(f"Sending one costs the rig {runs[0][1] / len(rigs):.3f} ms.")
        if revision and runs[0][0]:
            print(f"It is {runs[1][0] / runs[0][0]:.2f} times as cheap in the working tree as in {revision}.")
        return not any("Traceback" in rig.bot.log for rig in rigs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("revision", nargs="?")
    parser.add_argument("--chat", type=positive, default=2000, help="messages a second for each bot (2000)")
    parser.add_argument("--seconds", type=positive, default=15, help="how long to measure (15)")
    options = parser.parse_args()
    run_and_exit(measure(options.revision, options.chat, options.seconds), options.seconds + OVERHEAD)


if __name__ == "__main__":
    main()

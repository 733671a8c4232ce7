"""What the soak does to the bot besides killing it: stalls, and players who erase their data in mid-round."""

import asyncio
import itertools
import random
import sqlite3
import time
from collections import Counter
from contextlib import suppress

from db.schema import TABLES
from tests.loopback import User, until
from tests.wire.disks import locked
from tests.wire.sittings import FORMER, SECRETS, Jotto, Sitting
from tests.wire.stage import Stage

PATIENCE = 120
STALL_GAP, MAX_LOCK_SECONDS = 3.0, 3.0  # seconds between stalls on average, and of a locked database at most
HUNG_ROUTES = ("token_edit", "edit", "send follow_up", "history", "delete token_delete", "react")
VISITOR = "visitor"

_serial = itertools.count()


async def retry_until(stage: Stage, act, has_worked) -> None:
    """Repeat a command or a press until `has_worked()`, since it is lost if the bot is killed meanwhile."""
    give_up = time.monotonic() + PATIENCE
    while not has_worked():
        assert time.monotonic() < give_up, "the bot takes no notice of a command or a press"
        with suppress(TimeoutError, LookupError):
            await until(lambda: stage.world.gateway.connected)
            await act()
        with suppress(TimeoutError):
            await until(has_worked, 0.5)


async def stall_repeatedly(stage: Stage, rng: random.Random, done: asyncio.Event) -> Counter[str]:
    """Leave requests unanswered for good, and lock the database. Returns how often each happened."""
    hangs, locks = [], 0
    while not done.is_set():
        await asyncio.sleep(rng.expovariate(1 / STALL_GAP))
        hangs.append(stage.world.faults.hang(rng.choice(HUNG_ROUTES)))
        if rng.random() < 0.25:
            with suppress(sqlite3.OperationalError), locked(stage.bot):
                locks += 1
                await asyncio.sleep(rng.uniform(0.5, MAX_LOCK_SECONDS))
    stage.world.faults.clear()
    return Counter({"hung requests": sum(hang.hits for hang in hangs), "locks": locks})


class Visitor:
    """Someone new, who plays a little at a table and then erases their data."""

    def __init__(self, stage: Stage, sitting: Sitting) -> None:
        self._stage, self._sitting = stage, sitting
        self.user = User(sitting.channel, f"{VISITOR}{next(_serial)}")

    async def visit(self) -> None:
        await (self._leave_a_duel() if isinstance(self._sitting, Jotto) else self._leave_a_race())

    async def _leave_a_race(self) -> None:
        """Play a word and erase at once, without waiting for it to be shown.

        It must stay, with its points.
        """
        _, word = self._sitting.take_word()
        self._sitting.played[word] = FORMER
        self.user.say(word)
        await self._erase()

    async def _leave_a_duel(self) -> None:
        """Accept a challenge from Bob in another channel and then erase, while his duel with Ann goes on."""
        side = Jotto(self._sitting.channel.sibling())
        visitor = User(side.channel, self.user.name)

        async def challenge() -> None:
            await side.bob.submit(await side.bob.slash("jotto start", opponent=visitor.name), SECRETS["bob"])

        async def accept() -> None:
            await visitor.submit(await visitor.click(side.challenge, "Accept"), SECRETS["ann"])

        await retry_until(self._stage, challenge, lambda: side.challenge)
        await retry_until(self._stage, accept, lambda: side.live_boards)
        side.sit_at(side.live_boards[-1])
        await self._erase()
        await until(lambda: side.is_over, PATIENCE, "the end of an erased player's duel")
        shown = side.board.text.lower()
        assert VISITOR not in shown and SECRETS["ann"] not in shown, f"an erased player is shown: {side}"

    async def _erase(self) -> None:
        prompts = []

        async def ask() -> None:
            asked = await self.user.slash("privacy delete")
            prompts.append(await until(lambda: asked.reply.buttons and asked.reply, 3))
            await self.user.click(prompts[-1], "Delete")

        await retry_until(self._stage, ask, lambda: any("is erased" in prompt.text for prompt in prompts))


def traces_of(stage: Stage, visitors: list[Visitor]) -> list[str]:
    """The tables that still hold a visitor's id or name."""
    marks = [mark for visitor in visitors for mark in (visitor.user.name, visitor.user.data["id"])]
    stored = {table: repr(stage.query(f"SELECT * FROM {table}")) for table in TABLES}
    return [table for table, rows in stored.items() if any(mark in rows for mark in marks)]

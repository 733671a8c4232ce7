"""One bot process on which many test scenarios run at once, each in a server of its own."""

import asyncio
import re
import sqlite3
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from functools import partial

from data.lists import load_lexicon
from tests.loopback import Bot, World, run_bot, serve
from tests.loopback.payloads import BOT_TOKEN
from tests.wire.sittings import CHAT, GAMES, PATIENCE, SECRETS, Unscramble

AT_ONCE = 3  # starts: more could keep an interaction waiting too long on a busy machine

# discord.py logs a traceback of its own when a gateway that is held shut times out.
_RECONNECTING = re.compile(
    r"discord\.\w+: (Attempting a reconnect|Failed to connect).*?(?=^\d{4}-|\Z)", re.S | re.M
)


@dataclass
class Stage:
    world: World
    bot: Bot

    def __post_init__(self):
        self._free = iter(self.world.channels)
        self._starting = asyncio.Semaphore(AT_ONCE)

    @property
    def every_game(self):
        """Every game's sitting: those in `GAMES`, and Unscramble's, which needs this stage's database."""
        return (*GAMES, partial(Unscramble, query=self.query))

    def channel(self):
        return next(self._free)

    async def start(self, game, channel=None, **options):
        async with self._starting:
            return await game(channel or self.channel()).start(**options)

    async def start_all(self, games=GAMES, words=2):
        """A round of each game, with some words on its board."""
        sittings = await together(self.start(game) for game in games)
        await together(sitting.play(words) for sitting in sittings)
        return sittings

    def query(self, sql, *values):
        with closing(sqlite3.connect(f"file:{self.bot.database}?mode=ro", uri=True)) as database:
            return database.execute(sql, values).fetchall()

    def states(self, sitting):
        """The stored state of each round in a sitting's channel, for when no board is left to read."""
        sql = "SELECT state FROM rounds WHERE channel_id = ? ORDER BY id"
        return [state for (state,) in self.query(sql, int(sitting.channel.id))]

    async def retired(self, sitting):
        await sitting.expect(lambda: set(self.states(sitting)) == {"announced"}, "the round to be put away")

    def results(self, sitting):
        """Each player's (games, points) in a server."""
        sql = """
            SELECT name, games, points FROM totals JOIN names USING (guild_id, player_id)
            WHERE guild_id = ? AND period = 'all' AND game = 'all'
        """
        return {name: (games, points) for name, games, points in self.query(sql, int(sitting.channel.guild))}


@asynccontextmanager
async def staged(folder, servers=12, *, message_content=True, shards=1, **settings):
    """Start a loopback Discord and a bot, and yield their `Stage`.

    Afterwards, check that the log holds nothing private and no traceback, and that every request was
    modelled.
    """
    load_lexicon()  # now, since it would hold up the loopback server while an interaction waits
    async with (
        serve(servers, message_content=message_content, shards=shards) as world,
        run_bot(world, folder, **settings) as bot,
    ):
        world.answer_within = PATIENCE  # so that only a test about lateness can fail for a busy machine
        try:
            yield Stage(world, bot)
        except Exception as error:
            error.add_note(f"Refusals: {dict(world.refusals)}\nThe log ends:\n{bot.log[-3000:]}")
            raise
        private = [BOT_TOKEN, "loopbacktoken", CHAT, *SECRETS.values()]
        assert not [text for text in private if text.lower() in bot.log.lower()], bot.log
        assert "Traceback" not in _RECONNECTING.sub("", bot.log), bot.log
        assert not [reason for reason in world.refusals if "unmodelled" in reason]


async def together(scenes):
    """Like `gather`, but every scene runs to its end, and every failure is reported."""
    results = await asyncio.gather(*scenes, return_exceptions=True)
    if failures := [result for result in results if isinstance(result, Exception)]:
        raise ExceptionGroup(f"{len(failures)} of {len(results)} scenes failed", failures)
    return results

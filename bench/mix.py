"""All that a real bot does at once: `python -m bench.mix [DATABASE_URL]`.

Nonstop channels are dealt first, and then left alone. Races, wheels, duels and `everyone` rounds are then
played, each in a server of its own, while chat pours in where no game is on. A URL must name an empty
database, on 127.0.0.1 if it is PostgreSQL. The exit code is 1 if a guess, a round or a point was lost.
"""

import argparse
import asyncio
import itertools
import time
from collections.abc import Sequence

from bench.chat import SERVERS, Chatter
from bench.crowd import Crowd
from bench.load import play_until
from bench.other_tables import DuelTable, WheelTable
from bench.races import positive
from bench.rig import MAX_ROUNDS, Rig, open_rig, print_times, run_and_exit
from bench.table import PATIENCE, Table
from tests.loopback import Channel, User, until

RAMP, SETTLING, OVERHEAD = 4, 1, 120
DEALS_A_SECOND = 40  # each posts a board, within the global limit of 50
NONSTOP_GAMES = ("twist", "wheel", "unscramble")
SIZES = {
    "races": (200, "TextTwist races"),
    "wheels": (30, "wheels with pictures"),
    "duels": (50, "Jotto duels"),
    "crowds": (5, "`everyone` rounds"),
    "players": (20, "players in each `everyone` round"),
    "nonstop": (1000, "quiet nonstop channels"),
    "chat": (2000, "messages a second where no game is on"),
    "seconds": (25, "how long to measure"),
}


async def deal_nonstop(channels: Sequence[Channel]) -> None:
    began = time.monotonic()
    for number, (channel, game) in enumerate(zip(channels, itertools.cycle(NONSTOP_GAMES))):
        await asyncio.sleep(began + number / DEALS_A_SECOND - time.monotonic())
        User(channel, "manager", admin=True).slash("settings nonstop", game=game)
    await until(lambda: all(map(has_board, reversed(channels))), PATIENCE, "the nonstop boards")
    await asyncio.sleep(SETTLING)


def has_board(channel: Channel) -> bool:
    return any("Guess" in message.buttons for message in channel.from_bot)


def requests_of(channels: Sequence[Channel]) -> int:
    return sum(channel.requests for channel in channels)


def seat_players(rig: Rig, sizes: argparse.Namespace) -> dict[str, list[Table]]:
    """The tables of each kind, by what is timed at them, in the first of the rig's servers."""
    free = ((channel, seed) for seed, channel in enumerate(rig.world.channels))
    kinds: dict[str, list[Table]] = {
        "race: find to board": [Table(*next(free)) for _ in range(sizes.races)],
        "wheel: find to board": [WheelTable(*next(free)) for _ in range(sizes.wheels)],
        "duel: turn to board": [DuelTable(*next(free)) for _ in range(sizes.duels)],
        "everyone: guess to private verdict": [
            Crowd(*next(free), sizes.players) for _ in range(sizes.crowds)
        ],
    }
    rig.seat(itertools.chain(*kinds.values()))
    return kinds


async def play(table: Table, ends: float) -> None:
    await asyncio.sleep(table.rng.uniform(0, RAMP))
    await play_until(table, ends)


async def measure(sizes: argparse.Namespace, in_play: int) -> bool:
    async with open_rig(in_play + sizes.nonstop + SERVERS, sizes.url) as rig:
        quiet, chatty = rig.world.channels[in_play:-SERVERS], rig.world.channels[-SERVERS:]
        await deal_nonstop(quiet)
        dealt_at, dealing, files = time.monotonic(), requests_of(quiet), len(rig.world.files)

        kinds, chatter = seat_players(rig, sizes), Chatter(chatty, sizes.chat)
        tables = list(itertools.chain(*kinds.values()))
        chatting = asyncio.create_task(chatter.run())
        ends = time.monotonic() + RAMP + SETTLING + sizes.seconds
        playing = asyncio.gather(*(play(table, ends) for table in tables))
        await asyncio.sleep(RAMP + SETTLING)
        before = chatter.sent, sum(table.guesses for table in tables)
        window = await rig.watch(sizes.seconds)
        chat, guesses = chatter.sent - before[0], sum(table.guesses for table in tables) - before[1]
        chatting.cancel()
        await playing

        print(
            f"A second: {guesses / window.seconds:,.0f} guesses, {chat / window.seconds:,.0f} chat messages"
        )
        for label, group in kinds.items():
            print_times(label, (find.latency for table in group for find in window.select(table.finds)))
        print(f"{window.describe_load(tables)}. Peak memory: {rig.bot.usage().peak_mib:.0f} MiB")
        print(f"Pictures sent in play: {len(rig.world.files) - files:,}")
        print(
            f"Requests for {len(quiet):,} nonstop channels: {dealing:,} to set and deal them, and "
            f"{requests_of(quiet) - dealing:,} in the {time.monotonic() - dealt_at:.0f} s since. "
            f"For the chat: {requests_of(chatty):,}"
        )
        return await rig.audit(tables)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("url", nargs="?", default="", metavar="DATABASE_URL", help="(a scratch SQLite file)")
    for name, (usual, meaning) in SIZES.items():
        kind = positive if name in ("seconds", "players") else count
        parser.add_argument(f"--{name}", type=kind, default=usual, help=f"{meaning} ({usual})")
    sizes = parser.parse_args()
    in_play = sizes.races + sizes.wheels + sizes.duels + sizes.crowds
    if in_play + sizes.nonstop > MAX_ROUNDS:
        parser.error(f"that is more than {MAX_ROUNDS:,} rounds at once")
    run_and_exit(measure(sizes, in_play), sizes.nonstop / DEALS_A_SECOND + sizes.seconds + OVERHEAD)


def count(text: str) -> int:
    if int(text) < 0:
        raise argparse.ArgumentTypeError("must be 0 or more")
    return int(text)


if __name__ == "__main__":
    main()

"""Times the queries behind a daily's final board and card: `python -m bench.contests [URL] [--players N]`.

Every player of one server has played all four dailies on every day, and today is a Monday, when the card
also names those who played all week. It runs on a scratch SQLite file, or on the empty database at URL.
"""

import argparse
import asyncio
import random
import statistics
import time
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from datetime import UTC, date
from functools import partial
from tempfile import TemporaryDirectory

from bot import GAMES
from cogs.contests import daily_card
from cogs.rounds.placing import read_placing
from db import contest_cards, contest_tables, rounds, schedules, schema, servers, tries
from db.connection import Connection
from db.contest_cards import ContestCard
from db.contests import DAILY, daily_id
from db.database import Database
from db.rounds import RoundRecord
from db.sqlite import Sqlite
from db.urls import database_at
from engine.calendar import ONE_DAY, moment_of
from engine.game import Move

SERVER, FIRST_PLAYER = 10**18, 2 * 10**18  # ids are as long as Discord's
MONDAY = date(2026, 1, 5)
NOON = moment_of(MONDAY, 12, UTC)
GAME = next(iter(GAMES))
REPEATS, WORDS, FINDS = 51, 30, 15


async def fill(connection: Connection, players: range, days: int) -> list[RoundRecord]:
    """Store the tries, and return the rounds of today's first game, which are stored with their finds."""
    rng, round_ids = random.Random(1), iter(range(10**18, 2 * 10**18))
    await connection.insert("names", [(player, SERVER, f"Player {player % 10**6}") for player in players])
    for day in (MONDAY - back * ONE_DAY for back in reversed(range(days))):
        rows = [
            (player, daily_id(day, game), "en", str(day), game, SERVER, SERVER, next(round_ids))
            for player in players
            for game in GAMES
        ]
        await connection.insert(
            "tries", [(*row, rng.randrange(60), 0, int(rng.random() < 0.1)) for row in rows]
        )
        await connection.insert("server_days", [(SERVER, str(day))])
    records = [
        RoundRecord(round_id, game, "{}", NOON, 0, 1, SERVER, player, day, contest_id=contest_id)
        for player, contest_id, _, day, game, _, _, round_id in rows
        if game == GAME
    ]
    await rounds.save(connection, records)
    finds = [
        (record.id, number, Move("find", f"word{word}", record.starter_id, NOON))
        for record in records
        for number, word in enumerate(rng.sample(range(WORDS), FINDS))
    ]
    await rounds.add_moves(connection, finds)
    await contest_cards.add(connection, ContestCard(SERVER, str(MONDAY), DAILY, SERVER, 1, False, NOON))
    return records


async def measure(database: Database, players: range, days: int) -> None:
    async def final_board(record: RoundRecord) -> None:
        await database.write(tries.close, [(record, 30)])
        placing = await database.read(read_placing, record, GAMES, NOON)
        assert placing and placing.rank and (placing.rank.players, placing.streak) == (len(players), days)

    async def card(day: date, _: RoundRecord) -> None:
        await database.read(contest_cards.find, (SERVER, str(day)))
        await database.read(servers.load, SERVER)
        await database.read(schedules.load, SERVER, DAILY)
        news = await database.read(daily_card.read_news, SERVER, day)
        assert len(news.today.totals) == len(players)

    async def review(record: RoundRecord) -> None:
        others = await database.read(
            contest_tables.others_finds, SERVER, record.contest_id, "en", record.starter_id
        )
        assert others.players == len(players) - 1

    cases: dict[str, Callable[[RoundRecord], Awaitable[None]]] = {
        "A final board": final_board,
        "The card": partial(card, MONDAY - ONE_DAY),
        "Monday's card": partial(card, MONDAY),
        "Review's counts": review,
    }
    async with aclosing(database):
        if await schema.check_writable(database) < len(schema.migrations()):
            raise SystemExit(f"{database.name} has been used. Name an empty database.")
        await schema.migrate(database)
        records = await database.write(fill, players, days)
        if not isinstance(database, Sqlite):  # autovacuum would have done so by now
            await database.read(lambda connection: connection.execute("VACUUM ANALYZE"))
        print(f"{len(players):,} players, {days} days\n{'ms':<18}{'median':>8}{'worst':>8}")
        for name, case in cases.items():
            times = []
            for record in random.Random(1).choices(records, k=REPEATS):
                start = time.perf_counter()
                await case(record)
                times.append((time.perf_counter() - start) * 1000)
            print(f"{name:<18}{statistics.median(times):>8.1f}{max(times):>8.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", nargs="?")
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--days", type=int, default=365)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        database = database_at(options.url or f"sqlite:///{folder}/bench.db", "The URL")
        asyncio.run(measure(database, range(FIRST_PLAYER, FIRST_PLAYER + options.players), options.days))


if __name__ == "__main__":
    main()

"""Times /leaderboard, and weighs the database, as rounds pile up: `python -m bench.leaderboard [URL]`.

One installation is followed through its history, at a steady 2,500 rounds a day. A fifth of them are
played in one server, where every fourth round brings a new player. The rest are spread over 2,000
servers, a few busy and most quiet. Old rounds are made up in bulk, as pruning would leave them. The
latest are played by the engine, and stored as the bot stores them.
"""

import asyncio
import itertools
import random
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import aclosing
from datetime import UTC, date, datetime
from tempfile import TemporaryDirectory
from typing import get_args

from cogs.schedule.cog import KEPT
from data.lists import load_lexicon
from db import batch, leaderboards, schema, servers
from db.connection import Connection, Row
from db.contests import daily_id
from db.database import Database
from db.leaderboards import Measure, Ranking
from db.rounds import ID_TIME_SHIFT, RoundRecord
from db.settlement import ALL_GAMES, Settlement
from db.sqlite import Sqlite
from db.urls import database_at
from engine.calendar import Period, local_day, period_key
from engine.game import DAY, NOBODY, SECOND, Act, Ending, ranked
from engine.games.twist.game import Twist
from engine.games.twist.puzzles import new_puzzle
from engine.games.twist.racks import random_rack

SIZES = (100_000, 1_000_000)
SERVERS, PLAYED_IN_FULL, ROUNDS_PER_COMMIT, REPEATS = 2000, 1000, 10, 101
FIRST_SIZE_AT = int(datetime(2025, 8, 31, 23, tzinfo=UTC).timestamp()) * SECOND
ID = 10**18  # ids are as long as Discord's
LARGE_SERVER = ID

_FROM_RESULTS = (
    *(f"DELETE FROM {table}" for table in ("totals", "ratings", "names", "runs")),
    """INSERT INTO totals SELECT guild_id, period, game, player_id, SUM(points), COUNT(*), SUM(won),
       SUM(words), MAX(points), 'plate' FROM results JOIN periods USING (day) GROUP BY 1, 2, 3, 4""",
    """INSERT INTO totals SELECT guild_id, period, 'all', player_id, SUM(points), SUM(games), SUM(wins),
       SUM(words), MAX(best), 'plate' FROM totals GROUP BY 1, 2, 4""",
    """INSERT INTO ratings SELECT guild_id, game, player_id, 25, 4, 900 + points * 7 / games
       FROM totals WHERE period = 'all' AND games > 1""",
    """INSERT INTO names SELECT player_id, guild_id, 'A player''s name'
       FROM totals WHERE period = 'all' AND game = 'all'""",
    # One round of TextTwist in 19 ends a marathon. Rounds are evenly spaced and every fifth is in the large
    # server, so one in 20 would put all the marathons there.
    f"""INSERT INTO runs SELECT guild_id, game, player_id, day, MAX(points) FROM results
       WHERE game = 'twist' AND (round_id >> {ID_TIME_SHIFT}) % 19 = 0 GROUP BY 1, 2, 3, 4""",
    "DROP TABLE periods",
)


def time_of_round(number: int) -> int:
    """The time at which round `number` is played.

    The two `SIZES` are reached 52 weeks apart, each near the end of a day, a week and a month, when those
    leaderboards are at their largest.
    """
    return FIRST_SIZE_AT + (number - SIZES[0]) * 364 * DAY // (SIZES[1] - SIZES[0])


def table_of(number: int, rng: random.Random) -> tuple[int, set[int]]:
    """Where a round is played, and by whom. Regulars play most."""
    count = rng.choice((1, 1, 2, 2, 3, 3, 4, 5))
    if number % 5:
        server = 1 + int(SERVERS * rng.random() ** 3)
        return ID + server, {2 * ID + server * 100 + int(40 * rng.random() ** 2) for _ in range(count)}
    members = number // 20 + 1
    newcomer = [members] if number % 20 == 0 else []
    known = [1 + int(members * rng.random() ** 4) for _ in range(count - len(newcomer))]
    return LARGE_SERVER, {3 * ID + player for player in newcomer + known}


def old_results(numbers: range, rng: random.Random) -> Iterator[Row]:
    for number in numbers:
        (server, players), at = table_of(number, rng), time_of_round(number)
        game, day = rng.choice(("twist", "twist", "twist", "wheel", "jotto")), str(local_day(at, UTC))
        for place, player, points in ranked({player: 1 + int(rng.expovariate(1 / 12)) for player in players}):
            won = int(place == 1 and len(players) > 1)
            yield player, at << ID_TIME_SHIFT, server, game, day, points, place, won, 1 + points // 2


async def add_history(connection: Connection, numbers: range, rng: random.Random) -> None:
    results = old_results(numbers, rng)
    while rows := sorted(itertools.islice(results, 500_000)):
        await connection.insert("results", [(*row, 0, 0) for row in rows])
        dailies = (row for row in rows if rng.random() < 0.1)
        tries = [
            (player, daily_id(day, game), "en", day, game, server, server, round_id, points, 0, 0)
            for player, round_id, server, game, day, points, *_ in dailies
        ]
        await connection.insert("tries", tries)
    await connection.execute("CREATE TEMP TABLE periods (day TEXT, period TEXT, PRIMARY KEY (day, period))")
    oldest = local_day(time_of_round(numbers.stop) - KEPT - DAY, UTC)
    for day in {local_day(time_of_round(number), UTC) for number in range(0, numbers.stop, 100)}:
        kept = [span for span in get_args(Period) if period_key(span, day) >= period_key(span, oldest)]
        await connection.insert("periods", [(str(day), period_key(span, day)) for span in kept])
    for sql in _FROM_RESULTS:
        await connection.execute(sql)


def play(number: int, rng: random.Random, changes: batch.Batch) -> None:
    """A round of TextTwist in which most words are found, and as many guesses are wrong."""
    lexicon, at, (server, players) = load_lexicon(), time_of_round(number), table_of(number, rng)
    puzzle = new_puzzle([random_rack(6, lexicon, rng)], 60, lexicon, rng)
    game, seats = Twist(puzzle, lexicon, at), sorted(players)
    words = rng.sample(puzzle.words.board, len(puzzle.words.board) * 2 // 3)
    for turn, guess in enumerate(typed for word in words for typed in (word, word[::-1])):
        game.guess(Act(rng.choice(seats), at + turn * SECOND, ID + turn), guess)
    game.end(Act(NOBODY, game.deadline), Ending.TIME_UP)
    place = (server, ID, server, seats[0])
    record = RoundRecord(at << ID_TIME_SHIFT, game.name, puzzle.dump(), at, *place, message_id=ID)
    changes.records.append(record)
    changes.moves += [(record.id, *numbered) for numbered in enumerate(game.moves)]
    changes.settlements.append(Settlement(record, game.outcome(), game.ended_at))
    changes.announced.append(record.id)


async def add_latest(database: Database, numbers: range, rng: random.Random) -> str:
    spent, moves = 0.0, 0
    for first in numbers[::ROUNDS_PER_COMMIT]:
        changes = batch.Batch()
        for number in range(first, first + ROUNDS_PER_COMMIT):
            play(number, rng, changes)
        start = time.perf_counter()
        await database.write(batch.store, changes)
        spent, moves = spent + time.perf_counter() - start, moves + len(changes.moves)
    count = len(numbers)
    return f"storing and settling a round of {moves / count:.0f} moves: {spent / count * 1000:.2f} ms"


async def bytes_used(connection: Connection) -> int:
    sql = """
        SELECT (page_count - freelist_count) * page_size
        FROM pragma_page_count, pragma_freelist_count, pragma_page_size
    """
    return int(await connection.fetch_value(sql))


async def measure_storage(database: Sqlite, size: int) -> str:
    """Report the bytes stored for each round, before and after pruning. This deletes the rounds.

    Free pages aren't counted, because SQLite reuses them.
    """
    whole = await database.read(bytes_used)
    await database.write(lambda connection: connection.execute("DELETE FROM rounds"))
    pruned = await database.read(bytes_used)
    lasting, moves = pruned / size, (whole - pruned) / PLAYED_IN_FULL
    return f"bytes a round: {lasting + moves:,.0f} with its moves, {lasting:,.0f} once pruned"


async def time_request(database: Database, ranking: Ranking, asker: int) -> float:
    start = time.perf_counter()
    await database.read(servers.load, ranking.guild_id)
    await database.read(leaderboards.page, ranking, 0, asker)
    return (time.perf_counter() - start) * 1000


async def time_boards(database: Database, today: date, newest: int) -> dict[str, float]:
    """The median milliseconds to read each all-games leaderboard of the large server.

    Each figure is for the slower of two askers, one ranked on the first page and one on the last. A newcomer
    is timed separately, because their exact rank means counting nearly every player, and the server grows
    tenfold.
    """
    asked: dict[tuple[str, Ranking, int], list[float]] = {}
    for by, period in itertools.product(get_args(Measure), get_args(Period)):
        if by != "rating" or period == "all":  # a rating has no period
            ranking = Ranking(LARGE_SERVER, ALL_GAMES, period, by, today)
            top, foot = [await database.read(leaderboards.page, ranking, number) for number in (0, 10**9)]
            for asker in (top.standings[0].player, foot.standings[-1].player):
                asked[f"{by}, {period}", ranking, asker] = []
            asked[f"{by}, newcomer", ranking, newest] = []
    # In turns, so that a busy moment on the machine falls on all boards alike.
    for _, ((_, ranking, asker), taken) in itertools.product(range(REPEATS), asked.items()):
        taken.append(await time_request(database, ranking, asker))
    slowest: dict[str, float] = {}
    for (label, _, _), taken in sorted(asked.items(), key=lambda entry: entry[0][0]):
        slowest[label] = max(slowest.get(label, 0), statistics.median(taken))
    return slowest


async def measure(database: Database) -> None:
    rng, columns = random.Random(1), []
    async with aclosing(database):
        if await schema.check_writable(database) < len(schema.migrations()):
            raise SystemExit(f"{database.name} has been used. Name an empty database.")
        await schema.migrate(database)
        for done, size in itertools.pairwise([0, *SIZES]):
            latest = range(size - PLAYED_IN_FULL, size)
            print(f"{size:,} rounds, and {size // 20:,} players in the large server", flush=True)
            await database.write(add_history, range(done, latest.start), rng)
            if not isinstance(database, Sqlite):  # autovacuum would have done so by now
                await database.read(lambda connection: connection.execute("VACUUM ANALYZE"))
            print(f"  {await add_latest(database, latest, rng)}")
            columns.append(
                await time_boards(database, local_day(time_of_round(size), UTC), 3 * ID + size // 20)
            )
            if isinstance(database, Sqlite):
                print(f"  {await measure_storage(database, size)}")
    print(f"{'ms':<20}" + "".join(f"{size:>12,}" for size in SIZES) + f"{'ratio':>8}")
    for board in columns[0]:
        small, large = (column[board] for column in columns)
        print(f"{board:<20}{small:>12.2f}{large:>12.2f}{large / small:>8.1f}")


def main(url: str = "") -> None:
    """Run on a scratch SQLite file, or on the empty database at `url`."""
    with TemporaryDirectory() as folder:
        asyncio.run(measure(database_at(url or f"sqlite:///{folder}/bench.db", "The URL")))


if __name__ == "__main__":
    main(*sys.argv[1:])

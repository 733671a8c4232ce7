"""A month of a large server's play, stored and settled by the bot's own code."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC
from string import ascii_lowercase

from db import batch, ratings, tries
from db.connection import Connection
from db.contests import daily_id
from db.database import Database
from db.players import Name
from db.rounds import ID_TIME_SHIFT, RoundRecord
from db.settlement import ALL_GAMES, Settlement
from engine.calendar import local_day
from engine.game import DAY, NOBODY, Move, Outcome, Result, Run, ranked

RESULTS_EACH = 10  # one daily, and the rest in rated rounds
DAYS, PLAYERS_PER_ROUND, ROUNDS_PER_COMMIT = 28, 4, 1000
MARATHON_SHARE = 0.1
GAMES = ("twist", "wheel", "jotto", "unscramble")
NAME_ENDINGS = ("", "", "", "_99", " Müller", " 🎈", " さん")
CHANNEL = 10**18


async def fill(database: Database, guild_id: int, size: int, now: int) -> None:
    """Give `size` players a name and `RESULTS_EACH` results each, on days before `now`."""
    rng = random.Random(1)
    players = [rng.randrange(10**17, 14 * 10**17) for _ in range(size)]
    names = [Name(player, guild_id, _word(rng).title() + rng.choice(NAME_ENDINGS)) for player in players]
    await database.write(batch.store, batch.Batch(names=names))
    rounds = sorted(_rounds(rng, guild_id, players, now), key=lambda each: each.ended_at)
    for start in range(0, len(rounds), ROUNDS_PER_COMMIT):
        await database.write(_store, rounds[start : start + ROUNDS_PER_COMMIT])
    # Rating every round in one call gives the same ratings as settling would, in far less time.
    contests = [
        ratings.Finish(guild_id, game, {result.player: result.rank for result in each.outcome.results})
        for each in rounds
        if not each.record.daily
        for game in (each.record.game, ALL_GAMES)
    ]
    await database.write(ratings.rate, contests)


def _rounds(rng: random.Random, guild_id: int, players: Sequence[int], now: int) -> Iterator[Settlement]:
    tables = [[player] for player in players]
    for _ in range(RESULTS_EACH - 1):
        order = rng.sample(players, len(players))
        tables += [order[seat : seat + PLAYERS_PER_ROUND] for seat in range(0, len(order), PLAYERS_PER_ROUND)]
    for number, table in enumerate(tables):
        at, is_daily = now - rng.randrange(DAYS * DAY), number < len(players)
        round_id = at << ID_TIME_SHIFT | rng.getrandbits(ID_TIME_SHIFT)
        game, day = rng.choice(GAMES), local_day(at, UTC)
        record = RoundRecord(round_id, game, "{}", at, guild_id, CHANNEL, guild_id, table[0])
        if is_daily:
            record = replace(record, daily=str(day), contest_id=daily_id(day, game))
        results = tuple(
            Result(player, points, rank, rank == 1 and not is_daily, 1 + points // 4, _word(rng))
            for rank, player, points in ranked({player: rng.randint(1, 80) for player in table})
        )
        is_marathon = not is_daily and rng.random() < MARATHON_SHARE
        run = Run(rng.randint(50, 900), tuple(table)) if is_marathon else None
        yield Settlement(record, Outcome(results, standard=True, run=run), at)


async def _store(connection: Connection, settlements: Sequence[Settlement]) -> None:
    changes = batch.Batch(settlements=list(settlements))
    for settlement in settlements:
        record, at = settlement.record, settlement.ended_at
        if record.daily:
            await tries.begin(connection, record, [], CHANNEL)
        moves = [Move("find", each.longest, each.player, at) for each in settlement.outcome.results]
        moves.append(Move("end", "time_up", NOBODY, at))
        changes.records.append(record)
        changes.moves += [(record.id, *numbered) for numbered in enumerate(moves)]
        changes.announced.append(record.id)
    await batch.store(connection, changes)


def _word(rng: random.Random) -> str:
    return "".join(rng.choices(ascii_lowercase, k=rng.randint(4, 9)))

"""Rounds to store, and ways to look at what was stored."""

import itertools
from dataclasses import replace
from datetime import UTC, date, datetime

from db import (
    announcements,
    batch,
    champions,
    contests,
    erasure,
    exclusions,
    leaderboards,
    players,
    runs,
    schedules,
    servers,
    setting_changes,
    tries,
    word_imports,
    word_lists,
)
from db.aliases import random_alias
from db.announcements import Announcement
from db.champions import Holder
from db.contest_cards import ContestCard
from db.contests import CHALLENGE, DAILY, Contest, daily_id
from db.leaderboards import Ranking
from db.players import Name, Recent
from db.rounds import ID_TIME_SHIFT, RoundRecord
from db.schedules import Schedule
from db.schema import TABLES
from db.settlement import Settlement
from db.stored_list import StoredList
from engine.game import DAY, NOBODY, Move, Outcome, Result, ranked

# As long as Discord's ids, so that a column or a parameter of 32 bits would fail.
ANN, BOB, CAT, DAN, EVE = (900_000_000_000_000_000 + number for number in (11, 22, 33, 44, 55))
NAMES = {ANN: "Ännie 🎈", BOB: "Bobby'; --", CAT: "Catherine?"}
HOME, AWAY = 200_000_000_000 << 22, 200_000_000_001 << 22  # on shards 0 and 1 of 2
FAR = 200_000_000_002 << 22
CHANNEL = 800_000_000_000_000_000
TODAY = date(2025, 6, 18)

_serial = itertools.count()


def at(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()) * 1000


NOON = at(f"{TODAY} 12:00")


def new_record(guild=HOME, game="twist", when=NOON, starter=ANN, **fields):
    record = RoundRecord(
        when << ID_TIME_SHIFT | next(_serial), game, "{}", when, guild, CHANNEL, guild, starter
    )
    return replace(record, **fields)


def in_play(scorers, record=None):
    """A batch with a round in which each of them has found a word."""
    record = record or new_record()
    moves = [Move("find", "plate", player, record.starts_at, CHANNEL + next(_serial)) for player in scorers]
    return batch.Batch(
        [record],
        [(record.id, *numbered) for numbered in enumerate(moves)],
        [Name(player, record.guild_id, NAMES.get(player, "someone")) for player in scorers],
    )


def finished(scores, record=None, *, standard=True, longest="plate", announced=True, is_void=False):
    """A batch with a whole round, from its start to its settlement."""
    changes = in_play(scores, record)
    [record], contested = changes.records, len(scores) > 1
    changes.moves.append((record.id, len(scores), Move("end", "time_up", NOBODY, record.starts_at)))
    results = tuple(
        Result(player, points, rank, contested and rank == 1, 1, longest)
        for rank, player, points in ranked(scores)
    )
    outcome = Outcome(results, contested, standard)
    changes.settlements.append(Settlement(record, outcome, record.starts_at, is_void))
    changes.announced += [record.id] * announced
    return changes


def together(*batches):
    return batch.Batch(
        *([x for each in batches for x in getattr(each, part)] for part in batch.Batch.__slots__)
    )


async def store(database, *batches):
    await database.write(batch.store, together(*batches))


async def play_daily(database, player, points, game="twist", day=TODAY, guild=HOME, **options):
    """In a DM, for a server. With no points, the try is left open."""
    record = new_record(
        0, game, starter=player, home_id=guild, daily=str(day), contest_id=daily_id(day, game)
    )
    assert await database.write(tries.begin, record, [], CHANNEL)
    if points is not None:
        await store(database, finished({player: points} if points else {}, record, **options))
    return record


def daily_contest(game="twist", day=TODAY, puzzle="{}"):
    return Contest(daily_id(day, game), "en", DAILY, game, puzzle, str(day))


async def open_challenge(database, guild=HOME, starter=ANN, closes_at=NOON + DAY):
    contest = Contest(
        f"c{next(_serial)}", "en", CHALLENGE, "twist", "{}", "", guild, guild, starter, closes_at
    )
    card = ContestCard(guild, contest.id, CHALLENGE, guild, CHANNEL, False, closes_at, changes=0)
    return await database.write(contests.add, contest, card)


async def play_challenge(database, contest, player, points):
    record = new_record(0, starter=player, home_id=contest.home_id, contest_id=contest.id)
    assert await database.write(tries.begin, record, [], CHANNEL)
    if points is not None:
        await store(database, finished({player: points}, record))
    return record


async def fill_every_table(database):
    await store(database, finished({ANN: 8, BOB: 4, CAT: 4}), finished({ANN: 2}), in_play([ANN, BOB]))
    await store(database, finished({BOB: 5, ANN: 1}, new_record(AWAY, "wheel", starter=BOB)))
    await database.write(contests.add, daily_contest())
    for guild, starter in ((HOME, ANN), (AWAY, BOB)):
        await play_challenge(database, await open_challenge(database, guild, starter), starter, 2)
    for player in (ANN, BOB):
        await play_daily(database, player, 3)
        await database.write(runs.record, [(HOME, "twist", player, str(TODAY), 12)])
        await database.write(players.save_recent, [Recent(player, "jotto", 0, ["fish"])])
    for owner in (ANN, BOB, HOME, AWAY):
        await database.write(players.save_defaults, "twist", owner, {"seconds": 90})
    for guild in (HOME, AWAY):
        await database.write(players.save_recent, [Recent(guild + 1, "twist", guild, ["aelnpt"])])
        await database.write(servers.update, guild, zone="Europe/Paris")
        await database.write(
            word_lists.put, guild, "week 1", StoredList("planet river", "river\tthe\ta stream", "en")
        )
        record = word_imports.ImportRecord("week 1", "planet river", "")
        await database.write(word_imports.put, guild, guild, record, 0)
        await database.write(schedules.save, Schedule(guild, "daily", CHANNEL, 9), NOON)
        await database.write(champions.save, Holder(guild, ANN if guild == HOME else BOB, 7))
        await database.write(announcements.save, Announcement(guild, CHANNEL, NOON, NOON))
        await database.write(setting_changes.put, guild, "daily", 1, {})
    # An erasure that is under way, of someone who has a rating and is in mid-round.
    await store(database, finished({DAN: 3, EVE: 1}, new_record(FAR, starter=DAN)))
    await store(database, in_play([DAN, EVE], new_record(FAR, starter=DAN)))
    await database.write(exclusions.add, AWAY, ANN)
    await database.write(erasure.begin, DAN, random_alias(), NOON)


async def fetch(database, sql, *values):
    return await database.read(lambda connection: connection.fetch(sql, *values))


async def dump(database):
    return {table: sorted(await fetch(database, f"SELECT * FROM {table}"), key=repr) for table in TABLES}


async def board(database, by="points", period="all", game="all", guild=HOME, day=TODAY):
    """The first page, as each player's value."""
    page = await database.read(leaderboards.page, Ranking(guild, game, period, by, day))
    return {standing.player: standing.value for standing in page.standings}

"""What a released version stored still opens whole, and what it offered is still there."""

import json
import logging
import shutil
import sqlite3
from contextlib import aclosing, closing
from datetime import date

import pytest

from db import schema
from db.sqlite import Sqlite
from db.transfer import copy_all
from db.urls import database_at
from tests.club import labels_of, open_club, text_of, told
from tests.db.samples import fetch
from tests.postgres import BOTH_KINDS, empty_database
from tests.releases.record import FOLDER, options_offered, readings
from tests.releases.resumed import DUEL, RACE, WHEEL, resumed

# Tables that have rows only in the middle of an erasure, or that no copy has.
PASSING = ("erasures", "alias_ratings", *schema.UNCOPIED_TABLES)
MOVED = {"dailies": "contests", "daily_tries": "tries"}  # where the rows of former tables are now


@pytest.fixture(params=sorted(path.stem for path in FOLDER.glob("*.json")))
def release(request, tmp_path):
    copy = shutil.copy(FOLDER / f"{request.param}.db", tmp_path / "twist.db")
    return copy, json.loads((FOLDER / f"{request.param}.json").read_text())


def row_counts(path):
    with closing(sqlite3.connect(path)) as connection:
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            table: connection.execute(f"SELECT COUNT(*) FROM {table}").fetchone()[0] for (table,) in tables
        }


async def test_its_database_opens_whole(release):
    path, facts = release
    before = row_counts(path)
    assert all(count or table in PASSING for table, count in before.items())
    assert {name.split()[0] for name in facts["readings"]} >= {"twist", "wheel", "jotto", "leaderboard"}
    async with aclosing(Sqlite(path)) as database:
        await schema.migrate(database)
        seen = await readings(database, facts["guild_id"], date.fromisoformat(facts["day"]))
    assert seen == facts["readings"]
    after = row_counts(path)
    assert all(after[MOVED.get(table, table)] >= count for table, count in before.items())


async def test_the_bot_starts_on_it_and_keeps_its_commands_and_buttons(release):
    path, facts = release
    async with open_club(path) as club:
        bot = club.env.bot
        assert set(facts["options"]) <= set(options_offered(bot.tree))
        assert all(bot.services.controls.find(control_id) for control_id in facts["controls"])
        # Its servers aren't in this simulation, so their rounds are settled with the points that they had.
        assert club.rows("SELECT id FROM rounds WHERE state = 'open' AND guild_id <> 0") == []


@pytest.fixture
async def old(tmp_path, caplog):
    async with resumed(tmp_path / "twist.db") as old:
        yield old
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


async def test_its_race_wheel_and_duel_in_mid_play_go_on_and_are_settled(old):
    club, ann, bob, side = old.club, old.ann, old.bob, old.side
    await bob.say("float")
    await ann.say("fat", "loaf")  # Bob has had the first already
    await club.wait(65)
    assert "Round 2 of 3" in ann.sees
    assert await ann.leaderboard(game="twist") == [(1, "ann", 61 + 8 + 2), (2, r"Zoë \_b\_", 1 + 1 + 4)]

    await side.say("cob", "section")
    await club.wait(30 * 60)
    assert await ann.leaderboard(game="wheel") == [(1, "ann", 1 + 5)]

    await side.press("1", next(board for board in side.boards if "1" in labels_of(board)))
    await side.slash("guess", word="yard")
    assert await ann.leaderboard(game="jotto") == [(1, "ann", (21 - 2) * 2)]
    states = club.rows("SELECT state FROM rounds WHERE id IN (?, ?, ?)", RACE, WHEEL, DUEL)
    assert states == [("announced",)] * 3


async def test_its_buttons_make_their_moves_in_those_rounds(old):
    presses = [
        (old.ann, "twist.cheat", RACE, "cheat"),
        (old.side, "race.shuffle", WHEEL, "shuffle"),
        (old.side, "wheel.hint", WHEEL, "hint"),
        (old.side, "wheel.shading", WHEEL, "shading"),
        (old.side, "wheel.rescramble", WHEEL, "rescramble"),
        (old.side, "race.stop", WHEEL, "end"),
        (old.side, "jotto.report", DUEL, "report"),
    ]
    for player, action, round_id, kind in presses:
        game = old.game(round_id)
        before = len(game.moves)
        await old.press(player, action)
        assert (action, [move.kind for move in game.moves[before:]][:1]) == (action, [kind])

    bob = old.bob.dm
    await bob.fill(await old.press(bob, "guess.ask"), "lamp")
    assert "LAMP" in bob.sees and "WING" in bob.sees
    assert "still fit" in told(await old.press(bob, "jotto.notes"))
    await bob.press("Give up", (await old.press(bob, "jotto.resign")).response)
    assert "MOAT" in bob.sees


async def test_its_other_buttons_answer(old):
    ann, side = old.ann, old.side
    for action in ("wheel.spell", "wheel.key"):
        assert "Enter" in labels_of((await old.press(side, action)).response)
    assert "DUNE" in told(await ann.choose("dune", old.old_message(ann, "define.pick")))
    assert "DM" in told(await old.press(ann, "daily.play"))
    assert "53 points" in text_of((await old.press(ann, "daily.share")).response)
    for action in ("jotto.again", "jotto.ask"):
        assert (await old.press(old.bob, action)).modal
    for action, name in (("twist.again", "twist"), ("wheel.again", "wheel")):
        elsewhere = ann.at(old.club.guild.create_text_channel(name))
        await old.press(elsewhere, action)
        assert old.club.game(elsewhere).name == name
    await old.press(ann, "privacy.delete")
    assert "ann" not in [name for _, name, _ in await old.bob.leaderboard()]


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"], indirect=True)
async def test_its_dailies_are_contests_with_their_tries_rounds_and_the_servers_streak(release):
    path, _ = release
    with closing(sqlite3.connect(path)) as old:
        tried = set(
            old.execute("SELECT player_id, day, game, guild_id, round_id, points, shared FROM daily_tries")
        )
    async with aclosing(Sqlite(path)) as database:
        await schema.migrate(database)
        sql = """
            SELECT player_id, contests.day, contests.game, tries.guild_id, round_id, points, shared FROM tries
            JOIN contests ON contests.id = tries.contest_id AND contests.language = tries.language
            JOIN rounds ON rounds.id = round_id AND rounds.contest_id = contests.id
        """
        assert set(await fetch(database, sql)) == tried
        days = {(guild_id, day) for _, day, _, guild_id, *_ in tried if guild_id}
        assert days and set(await fetch(database, "SELECT * FROM server_days")) == days


async def test_its_daily_post_keeps_its_channel_hour_and_last_day(release):
    path, facts = release
    async with open_club(path) as club:
        [(channel_id, *rest)] = club.rows(
            "SELECT channel_id, kind, hour, day, step FROM schedules WHERE guild_id = ?", facts["guild_id"]
        )
    assert channel_id and rest == ["daily", 1, facts["day"], "done"]


@pytest.mark.parametrize("kind", BOTH_KINDS)
async def test_the_first_schema_migrates_with_every_value_and_can_then_be_copied(tmp_path, monkeypatch, kind):
    with closing(sqlite3.connect(shutil.copy(FOLDER / "1.0.0.db", tmp_path / "old.db"))) as old:
        names = {name for (name,) in old.execute("SELECT name FROM sqlite_master")}
        cursors = {
            table: old.execute(f"SELECT * FROM {table}") for table in schema.tables_at(1) if table in names
        }
        stored = {
            table: ([c[0] for c in rows.description], rows.fetchall()) for table, rows in cursors.items()
        }

    async with empty_database(kind, tmp_path) as url, aclosing(database_at(url)) as database:
        with monkeypatch.context() as patch:
            first = schema.migrations()[:1]
            patch.setattr(schema, "migrations", lambda: first)
            await schema.migrate(database)
        for table, (_, rows) in stored.items():
            await database.write(lambda connection, table=table, rows=rows: connection.insert(table, rows))
        await schema.migrate(database)
        async with aclosing(Sqlite(tmp_path / "copy.db")) as copy:
            await copy_all(database, copy, lambda *_: None)
            for table, (columns, rows) in stored.items():
                kept = await fetch(copy, f"SELECT {', '.join(columns)} FROM {MOVED.get(table, table)}")
                assert sorted(kept, key=repr) == sorted(rows, key=repr)
            assert await fetch(copy, "SELECT kind, hour FROM schedules") == [("daily", 1)]
    assert len(stored) == 12

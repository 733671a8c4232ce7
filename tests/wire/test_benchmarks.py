"""The benchmarks' players can still play the bot, and their checks notice a wrong total."""

import asyncio
from collections import Counter
from typing import get_args

import pytest

from bench import contests, erasure, leaderboard, marks, memory, review, sheets
from bench.crowd import Crowd
from bench.other_tables import DuelTable, WheelTable
from bench.overload import CLOCK_STARTS, Starter
from bench.rig import open_rig
from db.urls import database_at
from tests.loopback import until
from tests.postgres import BOTH_KINDS, empty_database
from tests.wire.sittings import PATIENCE


async def test_every_kind_of_table_plays_a_round_and_a_wrong_total_is_noticed(monkeypatch):
    monkeypatch.setattr("bench.other_tables.TURN_SECONDS", (0.1, 0.2))
    monkeypatch.setattr("bench.table.GUESSES_A_SECOND", 4)  # so that every table is sure to find a word
    async with open_rig(3) as rig:
        rig.world.answer_within = PATIENCE
        first, second, third = rig.world.channels
        tables = [WheelTable(first, 1), DuelTable(second, 2), Crowd(third, 3, size=8, gap=3)]
        rig.seat(tables)
        await asyncio.gather(*(table.play_round(10) for table in tables))

        assert await rig.audit(tables)
        for table in tables:
            assert table.finished == 1
            assert table.tally
            doubled, lost = table.tally + table.tally, Counter()
            tallies = [(table.channel, table.measure, tally) for tally in (table.tally, doubled, lost)]
            assert await rig.wrong_totals(tallies) == 2


async def test_the_time_that_a_late_board_gets_back_is_counted():
    async with open_rig(1) as rig:
        rig.world.answer_within, rig.world.latency = PATIENCE, 2.5
        starter = Starter(rig.world.channels[0])
        rig.seat([starter])
        starter.ask()
        await until(lambda: starter.tally, PATIENCE)

        [(_, began)] = await rig.fetch(CLOCK_STARTS)
        assert starter.board_wait > 2.5
        assert abs(began / 1000 - starter.appeared_at) < 0.5


async def test_the_sheets_benchmark_finds_every_row_in_each_commands_files(monkeypatch, capsys):
    monkeypatch.setattr("bench.sheets.IDLE_SECONDS", 0)
    assert await sheets.run(players=8, races=0)
    assert "| Workbook | 80 |" in capsys.readouterr().out


async def test_the_memory_benchmark_finishes_a_round_of_each_game(monkeypatch, capsys):
    for name in ("ROUNDS", "CHANNELS", "REPORT_EVERY"):
        monkeypatch.setattr(memory, name, 3)
    await memory.measure()
    assert "3 rounds: " in capsys.readouterr().out


async def test_the_leaderboard_benchmark_times_every_measure(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(leaderboard, "SIZES", (1000, 2000))
    monkeypatch.setattr(leaderboard, "PLAYED_IN_FULL", 10)
    monkeypatch.setattr(leaderboard, "REPEATS", 1)
    # All on one day, so that no leaderboard is empty.
    monkeypatch.setattr(leaderboard, "time_of_round", lambda number: leaderboard.FIRST_SIZE_AT + number)
    await leaderboard.measure(database_at(f"sqlite:///{tmp_path}/bench.db", "The URL"))
    printed = capsys.readouterr().out
    assert all(f"\n{by}, " in printed for by in get_args(leaderboard.Measure))


async def test_the_erasure_benchmark_times_each_kind_of_erasure(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(erasure, "ROUNDS", 200)
    await erasure.measure(f"sqlite:///{tmp_path}/bench.db")
    printed = capsys.readouterr().out
    assert "| A player in one server |" in printed and "| A server of " in printed


async def test_the_contest_and_review_benchmarks_time_every_case(capsys, tmp_path):
    players = range(contests.FIRST_PLAYER, contests.FIRST_PLAYER + 5)
    await contests.measure(database_at(f"sqlite:///{tmp_path}/bench.db", "The URL"), players, days=9)
    await review.main(games=1)
    printed = capsys.readouterr().out
    assert all(case in printed for case in ("A final board", "Monday's card", "dawdler"))


@pytest.mark.parametrize("kind", BOTH_KINDS)
async def test_the_marks_benchmark_marks_every_pupil(monkeypatch, capsys, tmp_path, kind):
    monkeypatch.setattr(marks, "REPEATS", 1)
    async with empty_database(kind, tmp_path) as url:
        await marks.measure(database_at(url), pupils=3)
    assert "3 pupils by 50 words" in capsys.readouterr().out

from datetime import date

import pytest

from db import rounds, runs, servers
from db.shards import Shards
from engine.game import DAY
from tests.db.samples import ANN, BOB, HOME, at, board, finished, new_record, store


@pytest.mark.parametrize(
    ("period", "days"),
    [
        ("last_week", ["2025-06-08", "2025-06-09", "2025-06-15", "2025-06-16"]),
        ("last_month", ["2025-04-30", "2025-05-01", "2025-05-31", "2025-06-01"]),
    ],
)
async def test_a_past_period_has_its_own_days_and_no_others(database, period, days):
    for day, score in zip(days, (100, 3, 5, 200), strict=True):
        await store(database, finished({ANN: score, BOB: 1}, new_record(when=at(f"{day} 12:00"))))
        await database.write(runs.record, [(HOME, "twist", ANN, day, score)])
    shown = [(await board(database, by, period))[ANN] for by in ("points", "wins", "best", "marathon")]
    assert shown == [8, 2, 5, 5]


async def test_pruning_keeps_last_month_to_the_last_minute_of_this_one(database):
    await database.write(servers.update, HOME, zone="Etc/GMT+12")
    for day in ("2025-07-01", "2025-07-31"):
        await store(database, finished({ANN: 4}, new_record(when=at(f"{day} 13:00"))))
    assert await database.write(rounds.prune, Shards(), at("2025-09-01 11:59") - 30 * DAY, 200) == 2
    assert await board(database, period="last_month", day=date(2025, 8, 31)) == {ANN: 8}

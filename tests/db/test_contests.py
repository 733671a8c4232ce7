from dataclasses import replace
from datetime import date, timedelta

from db import contest_cards, contest_tables, contests, erasure, exclusions, leaderboards, tries
from db.aliases import random_alias
from db.contest_cards import ContestCard
from db.contest_tables import Rank
from db.contests import DAILY, daily_id
from db.shards import Shards
from engine.game import DAY, ERASED, NEVER
from engine.trends import Gauge
from tests.db.samples import (
    ANN,
    AWAY,
    BOB,
    CAT,
    CHANNEL,
    DAN,
    HOME,
    NOON,
    TODAY,
    daily_contest,
    fetch,
    finished,
    new_record,
    open_challenge,
    play_challenge,
    play_daily,
    store,
)

TWIST = daily_id(TODAY, "twist")


async def behind(database):
    return {
        card.subject for card in await database.read(contest_cards.reachable_in, Shards()) if card.is_behind
    }


async def catch_up(database):
    for card in await database.read(contest_cards.reachable_in, Shards()):
        await database.write(contest_cards.note_shown, card, "hash", NEVER)


async def test_a_table_has_the_finished_tries_of_its_server_less_the_excluded(database):
    for player, points in ((ANN, 5), (BOB, 5), (CAT, 9), (DAN, None)):
        await play_daily(database, player, points)
    await play_daily(database, ANN, 2, "wheel")
    await play_daily(database, BOB, 7, "wheel", guild=AWAY)
    ranks = [await database.read(contest_tables.rank, HOME, TWIST, player) for player in (ANN, BOB, CAT, DAN)]
    assert ranks == [Rank(2, 3), Rank(2, 3), Rank(1, 3), None]
    assert await database.read(contest_tables.count_playing, HOME, TWIST) == 1
    await database.write(exclusions.add, HOME, CAT)
    assert await database.read(contest_tables.scores, HOME, TWIST) == {ANN: 5, BOB: 5}
    assert (await database.read(contest_tables.of_day, HOME, TODAY)).totals == {ANN: 7, BOB: 5}
    assert await database.read(contest_tables.others_finds, HOME, TWIST, "en", ANN) == (1, {"plate": 1})


async def test_after_a_change_of_language_the_better_try_counts_once(database):
    await play_daily(database, ANN, 5)
    record = new_record(0, home_id=HOME, daily=str(TODAY), contest_id=TWIST, language="fr")
    assert await database.write(tries.begin, record, [], CHANNEL)
    await store(database, finished({ANN: 8}, record))
    assert await database.read(contest_tables.rank, HOME, TWIST, ANN) == Rank(1, 1)
    assert (await database.read(contest_tables.of_day, HOME, TODAY)).totals == {ANN: 8}


async def test_a_best_and_a_usual_score_come_from_the_players_earlier_dailies_of_that_game(database):
    await play_challenge(database, await open_challenge(database), ANN, 50)
    await play_daily(database, ANN, 50, "wheel")
    played = [
        await play_daily(database, ANN, p, day=TODAY + timedelta(n)) for n, p in enumerate((2, 6, 6, 7))
    ]
    assert [(await database.read(tries.of_round, r.id)).is_best for r in played] == [False, True, False, True]
    assert [await database.read(tries.usual_points, record) for record in played] == [None, 2, 4, 5]
    assert list((await database.read(contest_tables.of_day, HOME, TODAY + timedelta(1))).improvers) == [ANN]


async def test_all_week_means_each_of_the_seven_days_in_that_server(database):
    monday = date(2025, 6, 23)
    for back in range(1, 8):
        day = monday - timedelta(back)
        await play_daily(database, ANN, 0, day=day)
        await play_daily(database, BOB, 1, day=day, guild=AWAY if back == 3 else HOME)
    await play_daily(database, BOB, 1, "wheel", day=day)
    assert await database.read(contest_tables.played_all_week, HOME, monday) == [ANN]
    assert len(await database.read(tries.server_days, HOME, monday - timedelta(2))) == 6


async def test_whatever_changes_a_cards_results_leaves_it_behind(database):
    days = [str(TODAY + timedelta(ahead)) for ahead in (-1, 0, 1)]
    for day in days:
        await database.write(contest_cards.add, ContestCard(HOME, day, DAILY, HOME, CHANNEL, False, NOON))
    challenge, elsewhere = await open_challenge(database), await open_challenge(database, AWAY, starter=BOB)
    everything = {*days, challenge.id}
    changes = [
        (lambda: play_daily(database, ANN, 1), set(days[1:])),
        (lambda: play_challenge(database, challenge, CAT, 1), {challenge.id}),
        (lambda: database.write(exclusions.add, HOME, DAN), everything),
        (lambda: database.write(erasure.begin, CAT, random_alias(), NOON), everything),
        (lambda: database.write(erasure.begin, BOB, random_alias(), NOON), {elsewhere.id}),
        (lambda: database.write(contests.close_early, challenge, NOON), {challenge.id}),
        (lambda: database.write(contest_cards.note_in_doubt, Shards(), DAILY, NOON), {elsewhere.id}),
    ]
    for change, expected in changes:
        await catch_up(database)
        await change()
        assert await behind(database) == expected
    assert (await database.read(contests.find, elsewhere.id)).starter_id == ERASED


async def test_a_change_during_an_edit_is_still_to_be_shown(database):
    challenge = await open_challenge(database)
    card = await database.read(contest_cards.find, (HOME, challenge.id))
    await play_challenge(database, challenge, ANN, 1)
    await database.write(contest_cards.note_shown, card, "hash", NEVER)
    assert await behind(database) == {challenge.id}


async def test_pruning_takes_closed_challenges_and_leaves_dailies(database):
    await database.write(contests.add, daily_contest())
    await play_daily(database, ANN, 1)
    old, new = await open_challenge(database, closes_at=NOON), await open_challenge(database)
    for challenge in (old, new):
        await play_challenge(database, challenge, ANN, 1)
    assert await database.write(contests.prune, Shards(), NOON + DAY // 2, 10) == 1
    for sql in ("SELECT id FROM contests", "SELECT contest_id FROM tries"):
        assert set(await fetch(database, sql)) == {(TWIST,), (new.id,)}


async def test_gauges_come_oldest_first_and_leave_out_rounds_that_have_none(database):
    for gauge in (Gauge(1, 20), Gauge(), Gauge(5, 30)):
        changes = finished({ANN: 1})
        [settlement] = changes.settlements
        outcome = replace(settlement.outcome, results=(replace(settlement.outcome.results[0], gauge=gauge),))
        await store(database, replace(changes, settlements=[replace(settlement, outcome=outcome)]))
    assert await database.read(leaderboards.gauges, HOME, ANN, "twist") == [Gauge(1, 20), Gauge(5, 30)]

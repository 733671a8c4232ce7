"""Making up for the time that the bot was not listening."""

from asyncio import sleep

from cogs.core.http_errors import TryLater
from tests.rounds.table import SHARD

IDLE = {"seconds": 86400, "ticks": False}


async def type_unheard(channel, *words, then=0):
    for word in words:
        channel.hear(word)
    await sleep(then)


async def test_words_missed_count_once_and_before_those_heard_since(table):
    await table.start()
    await table.say("cod")
    table.channel.latency = 1
    await table.restart(type_unheard(table.channel, "idol", *["chat"] * 150, "coil"))
    await table.say("dice", then=10)
    assert table.channel.board.startswith("cod idol coil dice |")
    assert table.channel.routes.count("history") == 2


async def test_a_round_that_ran_out_meanwhile_takes_the_words_that_were_in_time(table):
    async def away():
        await type_unheard(table.channel, "cod", then=20)
        await type_unheard(table.channel, "late")

    await table.start(seconds=10)
    table.channel.fail("history", TryLater(503, 0), times=2)
    await table.restart(away())
    await sleep(10)
    assert table.channel.board == "cod | time_up"
    assert table.rows("SELECT points FROM results") == [(1,)]


async def test_a_round_does_not_end_while_its_shard_is_away_and_a_resume_reads_no_history(table):
    round = await table.start(seconds=10)
    table.recovery.disconnected(SHARD)
    typed = table.channel.hear("cod")
    await sleep(30)
    assert not round.game.ending
    table.rounds.receive(typed)
    await sleep(0)
    table.recovery.resumed(SHARD)
    await sleep(3)
    assert table.channel.board == "cod | time_up"
    assert "history" not in table.channel.routes


async def test_an_idle_round_costs_no_request_until_it_is_touched(table):
    await table.start(**IDLE)
    await sleep(3600)
    await table.restart(type_unheard(table.channel, "cod"))
    await sleep(3600)
    assert table.channel.routes == []
    await table.say("idol", then=2)
    assert (table.channel.routes, table.channel.board) == (["history", "edit"], "cod idol | open")


async def test_an_idle_round_still_lapses_after_a_session_is_resumed(table):
    await table.start(**IDLE)
    await table.restart(sleep(3600))
    table.recovery.disconnected(SHARD)
    table.recovery.resumed(SHARD)
    await sleep(86400)
    assert table.channel.board == " | time_up"


async def test_a_race_goes_before_many_rounds_that_were_played_lately(table):
    channels = [table.client.get_partial_messageable(number) for number in range(2, 102)]
    for channel in channels:
        await table.start(channel, **IDLE)
    await table.start()
    await table.restart(type_unheard(table.channel, "cod"))
    await sleep(0.2)
    assert table.channel.board.startswith("cod |")
    await sleep(2)
    await table.say("idol", then=0.2)
    assert table.channel.board.startswith("cod idol |")
    assert sum(bool(channel.requests) for channel in channels) < 50
    await sleep(20)
    assert {tuple(channel.routes) for channel in channels} == {("history", "edit")}


async def test_history_is_not_closed_over_a_word_that_is_still_on_its_way(table):
    round = await table.start()
    await type_unheard(table.channel, "cod", then=0.05)
    table.services.tasks.start(round.close_history(table.services.clock.now()), "close")
    await sleep(0.5)
    await table.restart()
    await sleep(5)
    assert table.channel.board.startswith("cod |")

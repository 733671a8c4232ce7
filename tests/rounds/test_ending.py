"""A round ends once, and one that fails leaves the others as they were."""

from asyncio import sleep

import discord
import pytest

from engine.errors import InputError
from engine.game import Ending
from tests.rounds.routes import refusal

STATES = "SELECT state, is_set_aside FROM rounds ORDER BY id"


async def test_time_a_stop_and_a_lost_channel_together_end_a_round_once(table):
    round = await table.start(seconds=10, rounds=2)
    await table.say("cod", then=7.9)
    for _ in range(2):
        round.end(Ending.STOPPED, 1)
    round.abandon()
    await sleep(3)
    assert table.rows("SELECT text FROM moves WHERE kind = 'end'") == [("stopped",)]
    assert table.rows("SELECT points FROM results") == [(1,)]
    assert table.rows(STATES) == [("announced", 0), ("open", 0)]


async def test_a_word_typed_in_time_counts_although_it_is_heard_after_the_deadline(table):
    await table.start(seconds=10)
    await sleep(7.9)
    in_time = table.channel.hear("cod")
    await sleep(1)
    table.rounds.receive(in_time)
    await table.say("idol", then=60)
    assert table.channel.board == "cod | time_up"
    assert list(table.rounds.registry) == []


async def test_a_second_round_is_refused_and_a_failed_one_leaves_the_channel_free(table):
    table.channel.fail("callback", refusal(500))
    with pytest.raises(discord.HTTPException):
        await table.start()
    await table.start()
    with pytest.raises(InputError, match="on here already"):
        await table.start()
    assert table.rows(STATES) == [("announced", 0), ("open", 0)]
    assert table.rows("SELECT * FROM results") == []


async def test_a_swap_that_fails_leaves_the_match_and_the_words_typed_meanwhile(table):
    old = await table.start(seconds=10, rounds=2)
    table.channel.fail("callback", refusal(500))
    table.channel.latency, command = 0.5, table.command()
    table.services.tasks.start(table.say("cod"), "typing")
    with pytest.raises(discord.HTTPException):
        await table.rounds.swap(old, table.toy(command), command)
    await sleep(15)
    assert [text.partition(" | ")[0] for text in table.channel.posts.values()] == ["cod", ""]
    assert old.game.ending is Ending.TIME_UP


async def test_a_round_whose_outcome_raises_is_set_aside_and_says_so(table, caplog):
    elsewhere = table.client.get_partial_messageable(2)
    broken = await table.start(seconds=10)
    await table.start(elsewhere, seconds=8)
    await table.say("bug")
    await table.say("cod", channel=elsewhere, then=10)
    assert table.channel.board == "Sorry, a fault on my side stopped that game. Start another."
    assert elsewhere.board == "cod | time_up"
    assert f"Round {broken.id} is set aside: ZeroDivisionError in outcome" in caplog.text
    assert "secret" not in caplog.text
    assert (table.metric("rounds_set_aside_total"), table.rounds.is_storing) == (1, True)
    assert table.rows(f"SELECT text FROM moves WHERE round_id = {broken.id}") == [("bug",), ("time_up",)]
    await table.start()
    assert table.rows(STATES) == [("open", 1), ("announced", 0), ("open", 0)]


async def test_a_round_that_cannot_be_replayed_is_set_aside_until_an_operator_resumes_it(table, caplog):
    broken = await table.start(seconds=600, ticks=False)
    await table.say("cod")
    table.rows("UPDATE moves SET kind = 'unheard of'")
    for _ in range(2):
        await table.restart()
    assert caplog.text.count(f"Round {broken.id} is set aside") == 1
    await table.start(seconds=10)
    await sleep(15)
    assert table.rows(STATES) == [("open", 1), ("announced", 0)]

    table.rows("UPDATE moves SET kind = 'word' WHERE text = 'cod'")
    table.rows(f"UPDATE rounds SET is_set_aside = 0 WHERE id = {broken.id}")
    await table.restart()
    await table.say("idol", then=2)
    assert table.channel.posts[broken.record.message_id] == "cod idol | open"


async def test_a_run_that_cannot_be_dealt_another_round_keeps_its_points(table, monkeypatch):
    def sequel(*_):
        raise InputError("No fair rack is left.")

    round = await table.start(seconds=10, rounds=2)
    monkeypatch.setattr(round.game, "sequel", sequel)
    await table.say("cod", then=60)
    assert table.channel.board == "cod | time_up"
    assert table.rows("SELECT points FROM results") == [(1,)]
    assert table.rows(STATES) == [("announced", 0)]

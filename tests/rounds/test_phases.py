"""A round's phases, its reasons to wait, and the one way in and the one way to change its game."""

import gc
import weakref
from asyncio import sleep

import pytest

from cogs.core.clock import time_of
from cogs.core.places import Place
from cogs.rounds import phases
from cogs.rounds.phases import Event, Phase, Wait, WrongPhase
from cogs.rounds.round import MAX_OPENING
from engine.game import SECOND, Act, Ending
from tests.rounds.routes import refusal
from tests.rounds.table import SHARD

STATES = "SELECT state FROM rounds ORDER BY id"


def test_a_transition_that_is_not_in_the_table_raises():
    assert phases.after(Phase.OPENING, Event.SHOWN) is Phase.LIVE
    with pytest.raises(WrongPhase, match="DONE can't take the event SHOWN"):
        phases.after(Phase.DONE, Event.SHOWN)


async def test_a_round_passes_through_every_phase(table):
    table.channel.latency, command = 1, table.command()
    round = table.prepare(command, seconds=10)
    table.services.tasks.start(table.rounds.open(round, command), "open")
    seen = []
    for _ in range(30):
        await sleep(0.5)
        seen.append(round.phase)
    assert list(dict.fromkeys(seen)) == [Phase.OPENING, Phase.LIVE, Phase.CLOSING, Phase.DONE]


async def test_a_game_can_be_changed_only_by_apply(table):
    round = await table.start(ticks=False)
    act = Act(1, table.services.clock.now())
    with pytest.raises(RuntimeError, match=r"only inside Round\.apply"):
        round.game.guess(act, "idol")
    round.apply(lambda game: game.guess(act, "cod"))
    await sleep(0.1)
    assert (table.channel.board, table.rows("SELECT text FROM moves")) == ("cod | open", [("cod",)])


async def test_a_round_waits_until_its_last_reason_has_gone(table):
    round = await table.start(seconds=10)
    table.recovery.disconnected(SHARD)
    with round.held(Wait.SWAPPING):
        await table.say("cod", then=20)
        table.recovery.resumed(SHARD)
        await sleep(5)
        assert (round.phase, round.game.words) == (Phase.LIVE, [])
    await sleep(2)
    assert table.channel.board == "cod | time_up"


async def test_adding_or_resuming_a_round_again_changes_nothing(table):
    round = await table.start()
    table.rounds.add(round)
    await table.rounds.resume()
    await table.say("cod", then=1)
    assert table.rounds.in_channel(table.channel.id) == (round,)
    assert table.channel.board.startswith("cod |") and table.metric("live_rounds", game="toy") == 1


@pytest.mark.parametrize("session", ["resumed", "connected"])
async def test_a_round_that_begins_during_a_gateway_outage_misses_no_word(table, session):
    table.recovery.disconnected(SHARD)
    await table.rounds.host("toy", Place(7, table.channel.id, 7), {})
    await sleep(5)
    typed = [table.channel.hear(word) for word in ("cod", "idol", "coil")]
    await sleep(100)
    for message in typed if session == "resumed" else ():
        table.rounds.receive(message)
    getattr(table.recovery, session)(SHARD)
    await sleep(3)
    assert table.channel.board == "cod idol coil | time_up"


@pytest.mark.parametrize("session", ["resumed", "connected"])
async def test_a_round_that_is_withdrawn_during_a_gateway_outage_misses_no_word(table, session):
    round = await table.start(ticks=False)
    table.recovery.disconnected(SHARD)
    typed = [table.channel.hear(word) for word in ("cod", "idol", "coil")]
    table.services.tasks.start(round.withdraw(), "withdraw")
    await sleep(5)
    for message in typed if session == "resumed" else ():
        table.rounds.receive(message)
    await sleep(0.1)  # the words are now waiting too, behind the withdrawal
    getattr(table.recovery, session)(SHARD)
    await sleep(3)
    assert table.channel.board == "cod idol coil | stopped"


async def test_the_next_round_waits_out_the_database_and_has_its_whole_time(table, caplog):
    await table.start(seconds=10, rounds=2)
    table.database.is_away = True
    await sleep(40)
    await table.say("early", then=40)
    table.database.is_away = False
    while len(table.channel.posts) < 2:
        await sleep(0.1)
    await sleep(9)
    await table.say("cod", then=5)
    await table.restart()
    assert list(table.channel.posts.values()) == [" | time_up", "cod | time_up"]
    caplog.clear()


async def test_a_restart_in_the_pause_costs_the_next_round_no_time(table):
    await table.start(seconds=10, rounds=2)
    await sleep(11)
    await table.restart(sleep(60))
    await sleep(1)
    assert list(table.channel.posts.values()) == [" | time_up", " | 10 left"]


async def test_a_word_typed_before_the_answer_to_the_first_post_comes_back_counts(table):
    table.channel.latency, command = 0.4, table.command()
    table.services.tasks.start(table.rounds.open(table.prepare(command), command), "open")
    await sleep(0.2)
    await table.say("cod", then=3)
    assert table.channel.board.startswith("cod |")


async def test_a_round_that_can_never_be_shown_is_called_off(table):
    table.channel.fail("send", refusal(403, 50013), times=100)
    round = await table.rounds.host("toy", Place(7, table.channel.id, 7), {})
    await sleep(MAX_OPENING / SECOND - 1)
    assert round.phase is Phase.OPENING
    await sleep(2)
    assert table.rounds.registry.shared(table.channel.id) is None
    await sleep(600)
    assert table.rows(STATES) == [("announced",)]


async def test_a_round_that_was_live_while_a_language_loaded_is_freed(table, monkeypatch):
    async def inline(work, *arguments):
        return work(*arguments)

    monkeypatch.setattr("asyncio.to_thread", inline)  # fake time can't wait for a thread
    round = weakref.ref(await table.start(seconds=10))
    await table.services.languages.lexicon("nl")
    await sleep(30)
    gc.collect()
    assert round() is None


async def test_a_first_post_that_worked_although_its_answer_was_lost_starts_the_clock(table):
    table.recovery.disconnected(SHARD)
    table.channel.latency = 1
    table.channel.fail("send", TimeoutError())
    round = await table.rounds.host("toy", Place(7, table.channel.id, 7), {})
    await sleep(0.5)
    table.channel.post_unheard(round)
    await sleep(0.1)
    table.channel.hear("cod")
    await sleep(100)
    table.recovery.connected(SHARD)
    await sleep(10)
    assert table.channel.board == "cod | time_up"


async def test_words_under_a_first_board_that_left_no_trace_count_and_the_round_has_its_whole_time(table):
    async def away():
        for word in ("cod", "wrong", "chat", "idol"):
            table.channel.hear(word)
        await sleep(70)
        table.channel.hear("late")
        await sleep(1)
        table.channel.latency = 0

    table.channel.latency = 10
    await table.rounds.host("toy", Place(7, table.channel.id, 7), {})
    await sleep(1)
    await table.restart(away())
    await sleep(3)
    assert table.channel.board.startswith("cod idol | ")
    await table.restart(sleep(50))
    await table.say("coil", then=15)
    assert table.channel.board == "cod idol coil | time_up"


async def test_words_under_a_first_board_that_left_no_trace_count_if_it_is_too_late_for_another(table):
    async def away():
        table.channel.hear("cod")
        await sleep(1000)
        table.channel.latency = 1

    table.channel.latency = 10
    await table.rounds.host("toy", Place(7, table.channel.id, 7), {})
    await sleep(1)
    await table.restart(away())
    await sleep(10)
    assert table.channel.board == "cod | time_up"


async def test_a_board_that_warns_of_the_database_still_has_the_time_that_was_given_back(table, caplog):
    table.channel.latency, command = 10, table.command()
    table.services.tasks.start(table.rounds.open(table.prepare(command), command), "open")
    await sleep(1)
    table.channel.latency, table.database.is_away = 0, True
    await sleep(10.5)
    assert "can't save" in table.channel.board and table.channel.board.endswith("| 59 left")
    caplog.clear()


async def test_a_first_board_is_not_moved_until_its_appearance_is_stored(table, caplog):
    table.channel.latency, command = 1, table.command()
    table.services.tasks.start(table.rounds.open(table.prepare(command), command), "open")
    await sleep(0.5)
    table.channel.latency, table.database.is_away = 0, True
    await sleep(12)
    await table.say(*["chat"] * 20, "cod", then=10)
    [round] = table.rounds.registry
    first = round.board.message.id
    assert time_of(first) < round.starts_at + 2 * SECOND
    table.database.is_away = False
    await sleep(10)
    await table.say("old", then=5)
    assert round.board.message.id > first
    caplog.clear()


async def test_a_round_that_ends_unseen_while_the_database_is_away_never_looks_live(table, caplog):
    await table.start(seconds=10, rounds=2)
    await sleep(13)
    [sequel] = table.rounds.in_channel(table.channel.id)
    table.database.is_away = True
    sequel.end(Ending.STOPPED)
    await sleep(20)
    assert list(table.channel.posts.values()) == [" | time_up"]
    caplog.clear()

"""Which route a board is written by, and what happens when that fails."""

from asyncio import sleep

import pytest
from pytest import approx

from cogs.core import replies
from cogs.core.http_errors import EDITS_USED_UP, THREAD_ARCHIVED, UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, TryLater
from tests.rounds.routes import refusal

TOKEN_IS_OVER = 15 * 60
LONG = {"seconds": 86400, "ticks": False}


@pytest.mark.parametrize(
    "error", [refusal(401, 50027), refusal(404, 10015), TimeoutError(), TryLater(429, 34)]
)
async def test_a_token_that_fails_hangs_or_must_wait_gives_way_to_the_channel(table, error):
    await table.start(**LONG)
    table.channel.fail("token_edit", error)
    await table.say("cod")
    assert (table.channel.routes, table.channel.board) == (["token_edit", "edit"], "cod | open")


async def test_a_token_that_had_to_wait_is_used_again_afterwards(table):
    await table.start(**LONG)
    table.channel.fail("token_edit", TryLater(429, 34))
    for word in "abc":
        await table.say(word, then=20)
    assert table.channel.routes == ["token_edit", "edit", "edit", "token_edit"]


async def test_an_expired_token_is_not_tried_and_a_press_brings_a_new_one(table):
    round = await table.start(**LONG)
    await sleep(TOKEN_IS_OVER)
    await table.say("cod", then=2)
    round.board.add_token(table.press(round), is_unanswered=True)
    await table.say("idol")
    assert table.channel.routes == ["edit", "callback", "token_edit"]


@pytest.mark.parametrize("error", [TryLater(429, 5, EDITS_USED_UP), refusal(400, THREAD_ARCHIVED)])
async def test_a_message_that_takes_no_more_edits_is_posted_anew(table, error):
    await table.start(**LONG)
    await sleep(3600)
    table.channel.fail("edit", error)
    await table.say("cod", then=0.5)
    assert table.channel.routes == ["edit", "send", "delete"]
    assert table.rows("SELECT message_id FROM rounds") == [tuple(table.channel.posts)]


async def test_a_deleted_board_comes_back_as_no_reply_to_itself(table):
    await table.start(**LONG)
    table.channel.posts.clear()
    await table.say("cod", then=1)
    assert (table.channel.routes, table.channel.board) == (["token_edit", "send", "delete"], "cod | open")


async def test_a_board_that_only_its_token_cannot_find_is_not_left_behind(table):
    await table.start(**LONG)
    table.channel.fail("token_edit", refusal(404, UNKNOWN_MESSAGE))
    await table.say("cod", then=1)
    assert list(table.channel.posts.values()) == ["cod | open"]


async def test_a_board_that_moves_down_leaves_one_signpost_for_its_replies(table):
    round = await table.start(**LONG)
    first = round.board.message.id
    for word in "abc":
        await sleep(10)
        await table.say(*["chat"] * 10, word)
    assert table.channel.routes == ["follow_up", "token_edit", *["follow_up", "token_delete"] * 2]
    assert set(table.channel.replies.values()) == {first}
    assert list(table.channel.posts.values()) == ["-# ⬇️ The board has moved down.", "a b c | open"]


async def test_a_fault_is_tried_again_ever_more_slowly_and_a_proxy_s_wait_is_kept(table):
    await table.start(**LONG)
    table.channel.fail("token_edit", TryLater(502, 0, by_proxy=True), times=3)
    table.channel.fail("token_edit", TryLater(429, 50, by_proxy=True))
    await table.say("cod", then=10)
    await table.say("idol", then=60)
    first = table.channel.requests[0].at
    assert [request.at - first for request in table.channel.requests] == approx([0, 1, 3, 7, 57], abs=0.01)
    assert table.channel.board == "cod idol | open"


async def test_a_round_whose_channel_is_gone_keeps_its_points(table):
    await table.start()
    table.channel.fail("token_edit", refusal(404, UNKNOWN_CHANNEL))
    await table.say("cod", then=100)
    assert table.channel.routes == ["token_edit"]
    assert table.rows("SELECT state, points FROM rounds JOIN results ON round_id = id") == [("announced", 1)]


async def test_a_guest_s_board_waits_for_the_next_interaction_and_never_asks_the_channel(table):
    table.client.is_member = False
    round = await table.start(seconds=3600)
    await sleep(TOKEN_IS_OVER + 60)
    assert set(table.channel.routes) == {"token_edit"}
    round.board.add_token(table.press(round), is_unanswered=True)
    await sleep(0.01)
    assert table.channel.board == f" | {3600 - TOKEN_IS_OVER - 62} left"


async def test_a_guest_s_match_goes_on_with_a_newer_token_when_its_follow_ups_are_used_up(table):
    table.client.is_member = False
    round = await table.start(seconds=10, rounds=2)
    await replies.tell(guess := table.command(), "A verdict")
    round.board.add_token(guess)
    table.channel.fail("follow_up", refusal(400, 40094))
    await sleep(15)
    assert list(table.channel.posts.values()) == [" | time_up", " | 10 left"]


async def test_a_press_mends_a_final_board_that_is_failing(table):
    round = await table.start(seconds=10, ticks=False)
    for route in ("token_edit", "edit"):
        table.channel.fail(route, refusal(403, 50013))
    await sleep(10)
    assert table.channel.board == " | open"
    await round.board.retry_with(press := table.press(round))
    await replies.tell(press, "That game is over.")
    await sleep(0.5)
    assert table.channel.posts == {press.message.id: " | time_up"}


async def test_the_next_round_mends_a_final_board_that_was_given_up(table):
    await table.start(seconds=10)
    await sleep(4)
    for route in ("token_edit", "edit"):
        table.channel.fail(route, refusal(403, 50013), times=100)
    await sleep(3600)
    assert table.channel.routes.count("edit") == 5
    assert table.rows("SELECT state FROM rounds") == [("announced",)]
    table.channel.mend()
    await table.start(ticks=False)
    assert list(table.channel.posts.values()) == [" | time_up", " | open"]

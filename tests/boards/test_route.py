"""Which request a board is written with, and what is done when it fails."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from cogs.boards.remedies import Failure, Remedy, delay_after, gives_up, remedy_for
from cogs.boards.route import Access, Route, Way, route
from cogs.boards.tokens import TOKEN_LIFE, Token, Tokens
from cogs.core.clock import snowflake_at
from cogs.core.http_errors import EDITS_USED_UP, THREAD_ARCHIVED, UNKNOWN_CHANNEL, UNKNOWN_MESSAGE

NOW, BOARD = 1_800_000_000_000, 7
OPEN, READ_ONLY, HIDDEN = Access(True, True), Access(True, False), Access(False, False)


def token(age=0, **ids):
    return Token(SimpleNamespace(id=snowflake_at(NOW - age)), **ids)


EDITOR, POSTER, PRIVATE = token(message_id=BOARD, original_id=BOARD), token(original_id=3), token()
EXPIRED = token(TOKEN_LIFE, message_id=BOARD, original_id=BOARD)


@pytest.mark.parametrize(
    ("tokens", "access", "wants", "chosen"),
    [
        (Tokens(EDITOR, POSTER), OPEN, {}, Route(Way.EDIT_BY_TOKEN, EDITOR)),
        (Tokens(EDITOR), HIDDEN, {}, Route(Way.EDIT_BY_TOKEN, EDITOR)),
        (Tokens(EDITOR), OPEN, {"move_down": True}, Route(Way.POST_BY_TOKEN, EDITOR)),
        (Tokens(EXPIRED, POSTER), OPEN, {}, Route(Way.POST_BY_TOKEN, POSTER)),
        (Tokens(EXPIRED), OPEN, {}, Route(Way.EDIT_IN_CHANNEL)),
        (Tokens(EDITOR, POSTER, resting_until=NOW + 1), OPEN, {}, Route(Way.EDIT_IN_CHANNEL)),
        (Tokens(last_resort=PRIVATE), OPEN, {"has_message": False}, Route(Way.POST_IN_CHANNEL)),
        (Tokens(last_resort=PRIVATE), READ_ONLY, {"has_message": False}, Route(Way.POST_BY_TOKEN, PRIVATE)),
        (Tokens(EDITOR, resting_until=NOW + 1), HIDDEN, {}, Route(Way.EDIT_BY_TOKEN, EDITOR)),
        (
            Tokens(poster=POSTER, resting_until=NOW + 1),
            READ_ONLY,
            {"has_message": False},
            Route(Way.POST_BY_TOKEN, POSTER),
        ),
        (Tokens(), OPEN, {"move_down": True}, Route(Way.POST_IN_CHANNEL)),
        (Tokens(), READ_ONLY, {"move_down": True}, Route(Way.EDIT_IN_CHANNEL)),
        (Tokens(), READ_ONLY, {"has_message": False}, Route(Way.UNREACHABLE)),
        (Tokens(EXPIRED), HIDDEN, {}, Route(Way.UNREACHABLE)),
    ],
)
def test_the_cheapest_open_route_is_chosen(tokens, access, wants, chosen):
    assert route(tokens, access, NOW, **wants) == chosen


def test_the_token_of_a_deleted_board_posts_only_as_a_last_resort_if_that_was_its_response():
    assert Tokens(EDITOR).after_losing(BOARD) == Tokens(last_resort=PRIVATE)
    follow_up = token(message_id=BOARD, original_id=3)
    assert Tokens(follow_up).after_losing(BOARD) == Tokens(poster=POSTER)


def test_the_next_board_can_only_post_with_this_one_s_token():
    assert Tokens(EDITOR).for_next_board() == Tokens(poster=replace(EDITOR, message_id=0))


@pytest.mark.parametrize(
    ("failure", "remedy"),
    [
        (Failure(Way.POST_BY_TOKEN, 404, UNKNOWN_CHANNEL), Remedy.REPORT_GONE),
        (Failure(Way.EDIT_IN_CHANNEL, 404, UNKNOWN_MESSAGE), Remedy.POST_ANEW),
        (Failure(Way.EDIT_BY_TOKEN, 404, UNKNOWN_MESSAGE, can_use_channel=False), Remedy.POST_ANEW),
        (Failure(Way.EDIT_BY_TOKEN, 404, UNKNOWN_MESSAGE), Remedy.REPLACE_MESSAGE),
        (Failure(Way.EDIT_IN_CHANNEL, 429, EDITS_USED_UP), Remedy.REPLACE_MESSAGE),
        (Failure(Way.EDIT_IN_CHANNEL, 400, THREAD_ARCHIVED), Remedy.REPLACE_MESSAGE),
        (Failure(Way.EDIT_BY_TOKEN, 429), Remedy.REST_TOKENS),
        (Failure(Way.EDIT_BY_TOKEN, has_timed_out=True), Remedy.REST_TOKENS),
        (Failure(Way.EDIT_BY_TOKEN, has_timed_out=True, can_use_channel=False), Remedy.WAIT_OUT_FAULT),
        (Failure(Way.EDIT_BY_TOKEN, 429, is_from_proxy=True), Remedy.WAIT_OUT_FAULT),
        (Failure(Way.EDIT_IN_CHANNEL, 429), Remedy.WAIT_OUT_FAULT),
        (Failure(Way.EDIT_BY_TOKEN, 503), Remedy.WAIT_OUT_FAULT),
        (Failure(Way.POST_IN_CHANNEL, 403, had_picture=True), Remedy.DROP_PICTURE),
        (Failure(Way.EDIT_BY_TOKEN, 401), Remedy.DROP_TOKEN),
        (Failure(Way.POST_IN_CHANNEL, 403, has_last_resort=True), Remedy.USE_LAST_RESORT),
        (Failure(Way.POST_IN_CHANNEL, 403), Remedy.WAIT_OUT_REFUSAL),
    ],
)
def test_each_failure_has_its_remedy(failure, remedy):
    assert remedy_for(failure) is remedy


def test_a_refused_board_is_tried_ever_more_slowly_and_only_one_with_a_countdown_for_ever():
    refusal = Remedy.WAIT_OUT_REFUSAL
    assert [delay_after(refusal, failures) for failures in range(1, 6)] == [5, 30, 120, 120, 120]

    def failures_until_given_up(**board):
        return next((failures for failures in range(1, 100) if gives_up(refusal, failures, **board)), None)

    assert failures_until_given_up(has_countdown=False, is_final=False) == 4
    assert failures_until_given_up(has_countdown=True, is_final=True) == 5
    assert failures_until_given_up(has_countdown=True, is_final=False) is None

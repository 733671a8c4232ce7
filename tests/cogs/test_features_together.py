"""Faults that lay where two features meet. The simulation looks for more of their kind."""

import pytest
from simcord.backend import serializers

from cogs.rounds.dealer import Dealer
from db import erasure
from db.connection import StorageError, Unavailable
from tests.club import labels_of

pytestmark = pytest.mark.usefixtures("no_schedules")

HOUR = 3600


def open_rounds(club):
    return club.rows("SELECT COUNT(*) FROM rounds WHERE state <> 'announced'")[0][0]


def traces_of(club, player):
    tables = ("moves", "names", "results", "erasures")
    return [table for table in tables if club.rows(f"SELECT 1 FROM {table} WHERE player_id = ?", player.id)]


async def erase(player):
    await player.press("Delete", (await player.slash("privacy delete")).response)


async def test_a_start_that_is_retried_midway_through_resuming_is_as_one_clean_start(club, ann, monkeypatch):
    async def fail_once(*_):
        monkeypatch.setattr(Dealer, "deal_again", deal_again)
        raise Unavailable("The database is away.")

    async def resume_twice(rounds):
        with pytest.raises(Unavailable):
            await resume(rounds)
        await resume(rounds)

    await ann.slash("twist start", mode="marathon")
    await ann.say(club.game(ann).missing[-1])
    deal_again, resume = Dealer.deal_again, type(club.env.bot.rounds).resume
    monkeypatch.setattr(Dealer, "deal_again", fail_once)
    monkeypatch.setattr(type(club.env.bot.rounds), "resume", resume_twice)
    await club.restart()
    await club.wait(70)
    assert "Round 2" in ann.sees and open_rounds(club) == 1


async def test_nonstop_turned_off_while_a_round_is_being_dealt_leaves_none(club, ann, manager, monkeypatch):
    async def slow_deal(*arguments, **options):
        await club.env.bot.services.clock.sleep(3)
        return await deal(*arguments, **options)

    deal = Dealer.deal
    monkeypatch.setattr(Dealer, "deal", slow_deal)
    await manager.slash("settings nonstop", game="twist")
    await manager.slash("settings nonstop")
    await club.wait(10)
    assert (ann.boards, open_rounds(club)) == ([], 0)


async def test_a_nonstop_round_that_outlived_its_setting_ends_at_the_next_start(club, ann, manager):
    await manager.slash("settings nonstop", game="twist")
    club.rows("UPDATE servers SET nonstop_game = ''")  # as after a crash just as it was turned off
    await club.restart()
    assert "Guess" not in labels_of(ann.board) and open_rounds(club) == 0


@pytest.mark.parametrize("way_back", ["include", "erase"])
async def test_what_was_typed_while_excluded_stays_chat_after_a_restart(club, ann, bob, manager, way_back):
    await manager.slash("settings nonstop", game="twist")
    await manager.slash("scores exclude", player=ann.member)
    first, second, *_ = club.game(ann).missing
    await ann.say(first)
    await (manager.slash("scores include", player=ann.member) if way_back == "include" else erase(ann))
    await club.wait(1)
    await club.restart()
    await bob.say(second)
    assert list(club.game(ann).finds) == [second] and traces_of(club, ann) == []


async def test_words_typed_before_an_erasure_stay_unplayed_through_a_crash_in_it(
    club, ann, bob, manager, monkeypatch
):
    async def away(_):
        raise StorageError("The database is away.")

    await manager.slash("settings nonstop", game="twist")
    first, second, third, *_ = club.game(ann).missing
    await club.env.bot.close()
    await ann.say(first)
    await bob.say(second)
    await club.restart(away=HOUR)
    with monkeypatch.context() as patch:
        patch.setattr(erasure, "clear_old_rounds", away)
        await erase(ann)
        await club.env.bot.close()
    for _ in range(2):
        await club.restart(away=HOUR)
    await bob.say(third)
    assert list(club.game(ann).finds) == [second, third] and traces_of(club, ann) == []


async def test_a_word_typed_during_a_restart_counts_although_its_player_is_then_excluded(club, ann, manager):
    await manager.slash("settings nonstop", game="twist")
    word = club.game(ann).missing[0]
    await club.env.bot.close()
    await ann.say(word)
    await club.restart(away=HOUR)
    await manager.slash("scores exclude", player=ann.member)
    assert list(club.game(ann).finds) == [word]


async def test_a_nonstop_channel_deals_again_after_a_kick_and_a_new_invitation(club, ann, manager):
    await manager.slash("settings nonstop", game="twist")
    backend, first = club.env.backend, club.game(ann)
    backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.wait(HOUR)
    assert open_rounds(club) == 0
    joined = serializers.guild_create_payload(backend, backend.get_guild(club.guild.id))
    backend.emit("GUILD_CREATE", {**joined, "unavailable": None})
    await club.wait(1)
    assert club.game(ann) is not first and open_rounds(club) == 1


@pytest.mark.parametrize("away", [0, HOUR])  # after a lost connection, both events come at once
async def test_a_board_that_a_kick_left_looking_live_is_closed_by_the_next_round(club, ann, manager, away):
    await manager.slash("settings nonstop", game="twist")
    backend = club.env.backend
    backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    if away:
        await club.wait(away)
    joined = serializers.guild_create_payload(backend, backend.get_guild(club.guild.id))
    backend.emit("GUILD_CREATE", {**joined, "unavailable": None})
    await club.wait(10)
    assert ["Guess" in labels_of(board) for board in ann.boards] == [False, True]


@pytest.mark.parametrize("looks_live", [True, False])
async def test_a_press_on_the_board_of_a_round_that_is_gone_closes_it_only_if_it_looks_live(
    club, ann, looks_live
):
    await ann.slash("twist start")
    [row] = [row.to_dict() for row in ann.board.components]
    row["components"] = [each for each in row["components"] if looks_live or each["label"] != "Guess"]
    await ann.use("Stop")
    await club.wait(5)
    club.rows("DELETE FROM rounds")
    backend = club.env.backend
    copy = backend.create_message(ann.channel.id, backend.bot_user.id, components=[row], broadcast=False)
    await ann.press("Hint", next(message for message in ann.messages if message.id == copy.id))
    [pressed] = [message for message in ann.messages if message.id == copy.id]
    assert (pressed.content == "That game is over.") == looks_live


async def test_a_press_on_a_leftover_copy_of_a_finished_board_takes_its_buttons_away(club, ann):
    await ann.slash("twist start")
    rows = [row.to_dict() for row in ann.board.components]
    await ann.use("Stop")
    backend = club.env.backend
    copy = backend.create_message(ann.channel.id, backend.bot_user.id, components=rows, broadcast=False)
    await ann.press("Hint", next(message for message in ann.messages if message.id == copy.id))
    [mended] = [message for message in ann.messages if message.id == copy.id]
    assert (mended.content, mended.components) == ("That game is over.", [])


async def test_a_refused_picture_is_not_sent_again_and_again(club, ann, manager):
    await manager.slash("settings nonstop", game="wheel")
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50013, times=100)
    await ann.say(club.game(ann).missing[0])
    await club.wait(4)
    assert sum(request.method == "PATCH" for request in club.env.http_requests) == 2


async def test_a_duel_that_was_stored_but_never_posted_gets_its_board_after_a_restart(club, ann):
    await ann.fill(await ann.slash("jotto start"), "fish")
    await club.env.bot.close()
    club.env.backend.delete_message(ann.channel.id, ann.board.id)
    club.rows("UPDATE rounds SET message_id = 0")
    await club.restart(away=HOUR)
    assert len(ann.boards) == 1

"""A board is safe under a thumb: five buttons, and the rest behind More."""

import pytest

from bot import GAMES
from cogs.more import HINTS_PER_PAGE
from cogs.ui.text import spaced
from tests.club import labels_of, private_reply, text_of, told

DRASTIC = {"Stop", "Cheat", "Solution", "Rescramble", "Resign", "Next", "Skip"}
RACES = [(name, mode) for name, spec in GAMES.items() if name != "jotto" for mode in spec.modes or [None]]


async def start_daily(player, game):
    await player.slash("daily", game=game)
    await player.dm.press("Start", player.dm.messages[-1])
    return player.dm


@pytest.mark.parametrize(("name", "mode"), RACES)
async def test_a_live_board_has_at_most_five_buttons_and_none_is_drastic(club, ann, name, mode):
    await ann.slash(f"{name} start", **{"mode": mode} if mode else {})
    if mode == "challenge":
        club.close_dms()
        await ann.press("Play", ann.messages[-1])
    await ann.slash("guess", word=club.game(ann).missing[-1])
    for board in ann.boards:
        labels = labels_of(board)
        assert len(labels) <= 5 and labels[-1] == "More" and not DRASTIC & set(labels)


async def test_more_is_private_and_explains_only_what_its_reader_may_do(club, ann, bob, manager):
    await ann.slash("wheel start")
    for_all, in_charge = ["Shading", "Help"], ["Shading", "Rescramble", "Solution", "Help"]
    for player, expected in ((bob, for_all), (ann, in_charge), (manager, in_charge)):
        assert len(player.messages) == 1
        card = await player.more()
        assert labels_of(card) == expected
        assert [line.split("**")[1] for line in text_of(card).splitlines()] == expected
    await club.wait(181)
    assert labels_of(await bob.more()) == in_charge


async def test_a_button_on_an_old_card_is_checked_again(club, ann, bob):
    await ann.slash("wheel start")
    await club.wait(181)
    card = await bob.more()
    await ann.say(club.game(ann).missing[0])
    assert "Only whoever started" in told(await bob.press("Solution", card))


async def test_more_lists_every_hint_given_so_far(club, ann):
    await ann.slash("twist start", letters="painters", seconds=600)
    for _ in range(HINTS_PER_PAGE + 2):
        await ann.press("Hint")
        await club.wait(2)
    await club.restart()
    card = await ann.more()
    assert text_of(card).count("💡") == HINTS_PER_PAGE > ann.sees.count("💡")
    await ann.press("Next", card)
    assert text_of(card).count("💡") == 2


async def test_in_everyone_more_lists_only_the_readers_own_hints(ann, bob):
    await ann.slash("twist start", mode="everyone")
    await ann.slash("twist hint")
    assert "💡" in text_of(await ann.more()) and "💡" not in text_of(await bob.more())


@pytest.mark.parametrize(
    ("game", "label"), [("twist", "Stop"), ("wheel", "Solution"), ("unscramble", "Stop")]
)
async def test_a_daily_asks_before_it_is_given_up(club, ann, game, label):
    dm = await start_daily(ann, game)
    card = await dm.more()
    assert not {"Cheat", "Rescramble"} & set(labels_of(card))
    await dm.press(label, card)
    assert "only one try" in text_of(card) and labels_of(card) == ["Give up", "Keep playing"]
    assert len(card.components) == 2  # so that a second tap in the same place can't give up
    await dm.press("Keep playing", card)
    assert "Guess" in labels_of(dm.board) and not labels_of(card)
    await dm.give_up(label)
    assert "Share" in labels_of(dm.board)


async def test_a_question_closes_with_its_daily(club, ann):
    dm = await start_daily(ann, "twist")
    card = await dm.more()
    await dm.press("Stop", card)
    await club.wait(62)
    assert (text_of(card), labels_of(card)) == ("That game is over.", [])


async def test_a_private_reply_that_changes_the_board_shows_the_new_letters(club, ann):
    await ann.slash("wheel start")
    card, wheel = await ann.more(), club.game(ann)
    await ann.press("Rescramble", card)
    assert f"[{wheel.centre.upper()}]" in text_of(card)
    said = told(await ann.slash("wheel rescramble"))
    assert f"[{wheel.centre.upper()}]" in said
    await ann.slash("wheel solution")
    await ann.slash("twist start")
    said = told(await ann.slash("twist shuffle"))
    assert spaced(club.game(ann).letters) in said


async def test_a_board_stays_put_for_ten_seconds_after_a_tap_on_a_pad(club, ann, bob):
    await ann.slash("twist start", letters="docile", seconds=600)
    first, pad = ann.board.id, private_reply(await ann.press("Spell"))
    await club.wait(20)
    await ann.press("C", pad)
    await bob.say(*["what a lovely morning"] * 20, "cold")
    await club.wait(9)
    assert ann.board.id == first and "COLD" in ann.sees
    await club.wait(7)
    assert ann.board.id > first


async def test_pads_and_cards_close_with_their_round(club, ann, bob):
    await ann.slash("twist start")
    opened = [private_reply(await bob.press("Spell")), await bob.more()]
    await club.wait(62)
    assert [(text_of(card), labels_of(card)) for card in opened] == [("That game is over.", [])] * 2


async def test_a_pad_from_before_a_restart_closes_at_its_next_tap(club, ann):
    await ann.slash("twist start", letters="docile")
    pad = private_reply(await ann.press("Spell"))
    await club.restart(away=70)
    await ann.press("C", pad)
    assert (text_of(pad), labels_of(pad)) == ("That game is over.", [])


async def test_a_practice_round_says_why(ann):
    await ann.slash("twist start", letters="docile")
    assert "Practice, because a player chose this puzzle" in ann.sees
    await ann.use("Stop")
    await ann.slash("twist start")
    await ann.use("Cheat")
    assert "Practice, because the words were shown" in ann.sees


async def test_a_press_that_could_not_be_acknowledged_never_edits_its_card_as_the_board(club, ann):
    await ann.slash("twist start")
    club.env.inject_error("POST", "/interactions/*", status=503, times=1)
    card = await ann.more()
    await ann.say(club.game(ann).missing[-1])
    await club.wait(2)
    [public] = [board for board in ann.boards if not board.flags.ephemeral]
    assert "ann **8**" in text_of(public) and "ann **8**" not in text_of(card)

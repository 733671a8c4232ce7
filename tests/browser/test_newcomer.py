"""The real bot, as a newcomer on a phone meets it: /play, More, /help and /leaderboard."""

import pytest

from tests.browser.tabs import KEYBOARD_UP

pytestmark = pytest.mark.slow

IS_IN_VIEW = """element => {
    const { top, bottom } = element.getBoundingClientRect(), view = scroller.getBoundingClientRect();
    return top >= view.top - 1 && bottom <= view.bottom + 1;
}"""


async def test_the_welcome_leads_with_play_whose_card_starts_a_game_in_a_mode(phone):
    first = phone.page.locator(".starter").first
    await phone.page.set_viewport_size(KEYBOARD_UP)
    await phone.page.get_by_role("banner").wait_for(state="hidden")
    assert "/play" in await first.inner_text() and await first.evaluate(IS_IN_VIEW)
    await first.tap()
    await phone.choose("Other ways to play", "No clock")
    assert await phone.messages.locator(".menu").inner_text() == "Relaxed"
    await phone.tap("TextTwist")
    await phone.button("Guess").wait_for()
    assert await phone.small_controls() == []
    assert not await phone.is_ready_to_type()


async def test_stop_is_behind_more_and_the_pad_closes_with_the_round(phone):
    await phone.send("/twist start docile seconds:600")
    assert await phone.button("Stop").count() == 0
    for label in ("Spell", "More", "Stop"):
        await phone.tap(label)
    await phone.game_ends()
    await phone.button("Enter").wait_for(state="detached")
    cards = phone.messages.locator("[data-private]")
    assert [await cards.get_by_text(text).count() for text in ("is over", "Stopped.")] == [1, 1]


async def test_a_link_to_the_board_scrolls_to_it(phone):
    await phone.send("/twist start seconds:600", "/help", "/wheel start")
    guess = phone.button("Guess")
    assert not await guess.evaluate(IS_IN_VIEW)
    await phone.messages.get_by_role("link", name="Go to the board").tap()
    await phone.page.get_by_role("button", name="Jump to the newest").wait_for()
    assert await guess.evaluate(IS_IN_VIEW)
    assert len(phone.page.context.pages) == 1


async def test_a_command_that_help_names_is_tapped_and_sent(phone):
    await phone.send("/help")
    await phone.tap("/wheel start")
    assert await phone.box.input_value() == "/wheel start "
    await phone.page.get_by_role("button", name="Send").tap()
    await phone.button("Guess").wait_for()


async def test_the_leaderboards_menus_show_what_is_chosen(phone):
    await phone.send("/leaderboard")
    await phone.choose("Points", "Best round")
    assert await phone.messages.locator(".menu").first.inner_text() == "Best round"


async def test_a_private_boards_clock_counts_down_by_itself(phone):
    await phone.send("/twist start mode:everyone seconds:50")
    await phone.tap("My board")
    clock = phone.messages.locator("[data-private] time[data-style=R]")
    first = await clock.inner_text()
    await clock.filter(has_not_text=first).wait_for()
    assert int((await clock.inner_text()).split()[1]) < int(first.split()[1]) <= 50

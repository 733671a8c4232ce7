"""Each part of Discord that a command might use, shown with a bot that the page has never met."""

import sys

import pytest

from tests.cli.demos import PROJECT, demo_process

pytestmark = pytest.mark.slow


@pytest.fixture
async def demo(tmp_path):
    program = (sys.executable, "-m", "tests.browser.gallery")
    async with demo_process(tmp_path, program=program, PYTHONPATH=str(PROJECT)) as demo:
        yield demo


async def test_a_new_starter_thinks_then_answers_in_the_members_locale(ann, bob):
    await ann.page.get_by_label("Discord language").select_option("fr")
    await ann.page.get_by_role("button", name="a game that the page has never met").click()
    await bob.sees("is thinking")
    await bob.sees("in 2 hours")
    await bob.messages.get_by_text("fr", exact=True).wait_for()
    assert "thinking" not in await bob.messages.inner_text()


async def test_a_form_with_several_boxes(ann):
    await ann.send("/gallery form")
    await ann.dialog.get_by_label("Notes").click()
    await ann.type("hot")
    await ann.page.keyboard.type("no milk")
    await ann.submit()
    assert await ann.dialog.is_visible()
    await ann.dialog.get_by_text("Large").click()
    await ann.submit()
    await ann.sees(str(["Tea", "hot\nno milk", "", "l"]))
    assert await ann.is_ready_to_type()


async def test_a_private_panel_is_edited_by_its_menus_and_deleted(ann, bob):
    await ann.send("/gallery panel")
    await ann.press("Size")
    await ann.dialog.get_by_role("button", name="Large").click()
    await ann.sees("Size is l")
    await ann.press("Roles")
    for role in ("Managers", "Regulars"):
        await ann.dialog.get_by_label(role).check()
    await ann.submit()
    await ann.sees("@Managers and @Regulars")
    assert [await tab.messages.get_by_role("article").count() for tab in (ann, bob)] == [1, 0]
    await ann.press("Close")
    assert await ann.messages.get_by_role("article").count() == 0
    assert await ann.is_ready_to_type()


async def test_member_role_and_channel_options(ann):
    await ann.send("/gallery name who:@cleo role:Regulars room:#lounge")
    await ann.sees("@Cleo @Regulars #lounge")
    await ann.messages.get_by_role("link", name="#lounge").click()
    await ann.page.get_by_role("heading", name="lounge").wait_for(state="attached")


async def test_a_cards_menus_show_what_is_chosen_and_describe_their_options(phone):
    menus = phone.messages.locator(".menu")
    await phone.send("/gallery card")
    assert await menus.all_inner_texts() == ["Wheel", "Calm", "2"]
    await phone.tap("Calm")
    assert await phone.dialog.locator("[aria-current]").inner_text() == "Calm\nAll about calm"
    await phone.dialog.get_by_role("button", name="All about race").tap()
    await phone.settle()
    assert await menus.all_inner_texts() == ["Wheel", "Race", "2"]
    await phone.tap("Wheel")
    await phone.page.touchscreen.tap(195, 20)
    await phone.dialog.wait_for(state="hidden")
    assert await menus.all_inner_texts() == ["Wheel", "Race", "2"]
    assert not await phone.is_ready_to_type()


async def test_menus_of_channels_and_members(ann):
    await ann.send("/gallery pickers")
    await ann.press("Room")
    for room in ("#games", "#lounge"):  # only one may be ticked
        await ann.dialog.get_by_label(room).check()
    await ann.submit()
    await ann.sees("Rooms: ['lounge']")
    await ann.press("#lounge")
    await ann.dialog.get_by_label("#lounge").uncheck()
    await ann.submit()
    await ann.sees("Rooms: []")
    await ann.press("Member")
    await ann.dialog.get_by_role("button", name="@Cleo").click()
    await ann.sees("Member: Cleo")
    await ann.press("Voice")
    assert "nothing to choose" in await ann.dialog.inner_text()


async def test_a_form_with_menus_of_every_kind(phone):
    await phone.send("/gallery setup")
    closed = phone.dialog.locator("summary")
    assert await closed.all_inner_texts() == ["Fast", "Which room?", "Which role?", "Which members?"]
    for text in ("Which room?", "#lounge", "Which members?", "@Bob", "@Cleo"):
        await phone.dialog.get_by_text(text, exact=True).tap()
    assert await closed.all_inner_texts() == ["Fast", "#lounge", "Which role?", "@Bob, @Cleo"]
    assert await phone.dialog.locator("details[open]").count() == 1
    await phone.submit()
    await phone.sees(str(["Fast", ["lounge"], [], ["Bob", "Cleo"], "Night"]))


async def test_typing_goes_on_after_a_form_is_touched_and_closed(phone):
    await phone.send("/gallery setup")
    await phone.dialog.get_by_text("Which room?").tap()
    await phone.page.keyboard.press("Escape")
    await phone.send("still here")
    assert await phone.said_by("Ann") == ["still here"]


async def test_a_form_with_radio_buttons_check_boxes_and_a_file(ann):
    await ann.send("/gallery survey")
    for label in ("All about l", "Ice", "Jam", "Nut", "Again"):
        await ann.dialog.get_by_label(label).check()
    file = {"name": "tea.txt", "mimeType": "text/plain", "buffer": b"boil"}
    await ann.dialog.get_by_label("Recipe").set_input_files(file)
    await ann.submit()
    assert (
        await ann.dialog.get_by_label("Ice").evaluate("box => box.validationMessage") == "Choose from 1 to 2."
    )
    await ann.dialog.get_by_label("Jam").uncheck()
    await ann.submit()
    await ann.sees(str(["L", ["Ice", "Nut"], True, "tea.txt", b"boil"]))


async def test_a_tap_on_a_command_mention_puts_it_in_the_box(phone):
    await phone.send("/gallery links")
    for command in ("/close", "/gallery name", "/gallery card"):
        await phone.tap(command)
        assert (await phone.box.input_value(), await phone.is_ready_to_type()) == (f"{command} ", True)
    await phone.page.get_by_role("button", name="Send").tap()
    await phone.sees("A card")


async def test_private_messages_are_edited_and_deleted_later_by_their_tokens(phone, bob):
    await phone.send("/gallery note", "/gallery note")
    await phone.tap("Size")
    await phone.dialog.get_by_role("button", name="Cancel").tap()
    await bob.send("/close")
    await phone.messages.get_by_text("A note").first.wait_for(state="detached")
    assert await phone.messages.locator("[data-private] .markdown").all_inner_texts() == ["It is over"]
    assert await phone.button("Close").count() == 0
    assert not await phone.is_ready_to_type()


async def test_every_kind_of_control_is_big_enough_for_a_thumb(ann):
    await ann.send("/gallery links", "/gallery card", "/gallery pickers")
    assert await ann.small_controls() == []
    for menu in ("Calm", "Room"):
        await ann.press(menu)
        assert await ann.small_controls() == []
        await ann.page.keyboard.press("Escape")
    for form in ("form", "survey", "setup"):
        await ann.send(f"/gallery {form}")
        for menu in await ann.dialog.locator("summary").all():
            await menu.click()
        assert await ann.small_controls() == []
        await ann.page.keyboard.press("Escape")

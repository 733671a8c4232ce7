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
    await ann.dialog.get_by_role("button", name="Submit").click()
    assert await ann.dialog.is_visible()
    await ann.dialog.get_by_label("Large").check()
    await ann.dialog.get_by_role("button", name="Submit").click()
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
    await ann.dialog.get_by_role("button", name="Submit").click()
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

"""The real bot on a phone. A box that has the focus stands for a keyboard that is up."""

import pytest

from tests.browser.tabs import KEYBOARD_UP, PHONE

pytestmark = pytest.mark.slow


async def test_a_word_is_spelled_on_the_pad_and_the_keyboard_stays_down(phone):
    assert not await phone.is_ready_to_type()
    await phone.box.tap()
    await phone.send("/twist start letters:docile seconds:600")
    await phone.box.evaluate("box => box.onfocus = () => (window.hasRaisedKeyboard = true)")
    for key in ("Spell", *"IDOL", "Enter"):
        await phone.tap(key)
        assert not await phone.is_ready_to_type()
    await phone.messages.locator(".embed").get_by_text("IDOL").first.wait_for()
    await phone.tap("Dismiss")
    assert not await phone.page.evaluate("window.hasRaisedKeyboard")


async def test_the_keyboard_stays_up_between_typed_words(phone):
    await phone.box.tap()
    await phone.page.keyboard.type("idol")
    await phone.page.get_by_role("button", name="Send").tap()
    await phone.sees("idol")
    assert await phone.is_ready_to_type()


async def test_the_header_makes_way_for_the_keyboard_and_can_be_called_back(phone):
    page, header = phone.page, phone.page.get_by_role("banner")
    await phone.box.tap()
    await page.set_viewport_size(KEYBOARD_UP)
    await header.wait_for(state="hidden")
    chat, box = await page.locator("#scroller").bounding_box(), await phone.box.bounding_box()
    assert chat["y"] == 0 and chat["height"] >= 360 and box["y"] + box["height"] <= KEYBOARD_UP["height"]
    await page.get_by_role("button", name="Channels and settings").tap()
    await phone.go_to("lounge")
    await header.wait_for(state="hidden")
    await page.set_viewport_size(PHONE)
    await header.wait_for()


@pytest.mark.parametrize("viewport", [PHONE, KEYBOARD_UP], ids=["keyboard down", "keyboard up"])
async def test_every_control_is_big_enough_for_a_thumb(phone, viewport):
    page = phone.page
    await page.set_viewport_size(viewport)
    await phone.send("/help", "/wheel start")
    await phone.tap("Spell")
    await phone.tap("Guess")
    assert await phone.small_controls() == []
    await phone.dialog.get_by_role("button", name="Cancel").tap()
    await page.locator("#picker").set_input_files({"name": "a", "mimeType": "text/plain", "buffer": b"a"})
    await page.get_by_role("button", name="Remove a").wait_for()
    await page.evaluate("scroller.scrollTop = 0")
    await page.get_by_role("button", name="Jump to the newest").wait_for()
    await phone.box.fill("/jotto start level:")
    await page.get_by_role("option", name="Expert").wait_for()
    assert await phone.small_controls() == []
    assert await page.evaluate("scroller.scrollWidth <= scroller.clientWidth")

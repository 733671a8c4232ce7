"""Nothing typed is lost, and the page can be used at any width and by keyboard alone."""

import asyncio
import random
import time

import pytest

from cli.demo.downtime import MIN_DELAY_SECONDS
from cli.demo.rival import rack_in
from cli.simulated import running
from tests.browser.tabs import DESKTOP, PHONE
from tests.cli.demo_table import Table
from tests.cli.demos import demo_process

pytestmark = pytest.mark.slow

GAP_BELOW = "() => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight"


async def test_200_words_from_two_tabs_all_arrive_in_order(ann, bob):
    async def race(tab, words, rng):
        for word in words:
            await tab.type(word)
            await asyncio.sleep(rng.choice((0, 0, rng.uniform(0, 0.6))))
        await tab.settle()

    await ann.send("/twist start seconds:600")
    words = random.Random(1).sample(
        [f"{a}{b}{c}" for a in "bcdhlmpr" for b in "aeiou" for c in "bdnptw"], 200
    )
    await asyncio.gather(race(ann, words[:100], random.Random(2)), race(bob, words[100:], random.Random(3)))
    await ann.send("that is the end")
    for tab in (ann, bob):
        await tab.sees("that is the end")
        assert await tab.said_by("Ann") == [*words[:100], "that is the end"]
        assert await tab.said_by("Bob") == words[100:]


async def test_a_dropped_socket_neither_loses_nor_doubles_a_word(demo, new_tab):
    tab, lost = await new_tab(), {"two": "the answer", "four": "the request", "six": "the answer"}

    def connect(page_side):
        server_side = page_side.connect_to_server()
        is_cut = False

        async def from_page(frame):
            nonlocal is_cut
            word = next((word for word in lost if f'"{word}"' in frame), None)
            if is_cut:
                return
            if lost.pop(word, None) != "the request":
                server_side.send(frame)
            if is_cut := bool(word):
                await page_side.close()

        page_side.on_message(from_page)

    await tab.page.route_web_socket("**/socket", connect)
    await tab.visit(demo.url)
    words = ["one", "two", "three", "four", "five", "six", "seven"]
    await tab.send(*words)
    assert (await tab.said_by("Ann"), lost) == (words, {})


async def test_a_word_typed_while_the_demo_restarts_counts_in_the_same_round(tmp_path, new_tab):
    tab = await new_tab()
    async with demo_process(tmp_path) as demo:
        await tab.visit(demo.url)
        await tab.send("/twist start letters:docile seconds:600")
    await tab.page.get_by_text("isn't answering").wait_for()
    await tab.type("idol")
    await tab.page.get_by_role("list", name="Waiting").get_by_text("idol").wait_for()
    async with demo_process(tmp_path, "--port", demo.url.split(":")[-1].strip("/")):
        await tab.messages.locator(".embed").get_by_text("IDOL").first.wait_for()


async def test_a_round_that_was_long_idle_has_its_board_when_the_demo_starts(tmp_path, new_tab):
    earlier = Table(tmp_path / "data/twistbot/demo/demo.db", time.time() - 11 * 60)
    async with running(earlier.world.env):
        await earlier.send("/twist start docile mode:relaxed")
    async with demo_process(tmp_path) as demo:
        tab = await (await new_tab()).visit(demo.url)
        await tab.button("Guess").wait_for()
        assert rack_in(await tab.messages.inner_text()).letters == "cdeilo"


async def test_a_word_that_waited_until_its_round_was_over_says_so(demo, new_tab):
    tab, other_tab, is_down, sockets = await new_tab(), await new_tab(), False, []

    async def connect(page_side):
        if is_down:
            await page_side.close()
        else:
            page_side.connect_to_server()
            sockets.append(page_side)

    await tab.page.route_web_socket("**/socket", connect)
    await tab.visit(demo.url)
    await tab.send("/twist start letters:docile seconds:600")
    is_down = True
    await sockets[0].close()
    await tab.page.get_by_text("isn't answering").wait_for()
    await tab.type("idol", "anyone there?")
    await asyncio.sleep(MIN_DELAY_SECONDS)  # a shorter wait doesn't count as being down
    await (await other_tab.visit(demo.url)).send("/twist stop")
    is_down = False
    await tab.settle()
    assert await tab.said_by("Ann") == ["idol", "anyone there?"]
    late = tab.messages.get_by_role("article").filter(has_text="Sent too late")
    assert await late.locator(".said").all_inner_texts() == ["idol"]


async def test_a_command_is_completed_and_corrected_by_keyboard(ann):
    keyboard = ann.page.keyboard
    await keyboard.type("/tw")
    await ann.page.get_by_role("listbox").get_by_role("option", name="/twist start", selected=True).wait_for()
    await ann.page.wait_for_timeout(500)  # until the list is for all that was typed
    await keyboard.press("Enter")
    await ann.page.get_by_role("option", name="seconds:").wait_for()
    await keyboard.type("sec")
    await keyboard.press("Tab")
    await ann.page.get_by_role("listbox", name="seconds:", include_hidden=True).wait_for(state="attached")
    await ann.send("3")
    assert "10 to 600" in await ann.page.get_by_role("alert").inner_text()
    assert await ann.box.input_value() == "/twist start seconds:3"
    await ann.send("00")
    for _ in range(12):
        await keyboard.press("Shift+Tab")
        if await ann.page.evaluate("document.activeElement.textContent") == "Guess":
            break
    await keyboard.press("Enter")
    await ann.dialog.wait_for()
    await keyboard.press("Escape")
    await ann.dialog.wait_for(state="hidden")
    await ann.send("back in the box")
    assert await ann.said_by("Ann") == ["back in the box"]


async def test_it_follows_the_newest_message_unless_scrolled_up(ann, bob):
    await bob.send(*map(str, range(40)))
    await ann.sees("39")
    assert await ann.page.evaluate(GAP_BELOW) < 2
    await ann.page.mouse.move(200, 300)
    await ann.page.mouse.wheel(0, -300)
    jump = ann.page.get_by_role("button", name="Jump to the newest")
    await jump.wait_for()
    await bob.send("later")
    await ann.sees("later")
    assert await ann.page.evaluate(GAP_BELOW) > 40
    await jump.click()
    assert await ann.page.evaluate(GAP_BELOW) < 2


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
async def test_it_fits_fetches_nothing_from_elsewhere_and_keeps_text_as_text(demo, new_tab, viewport):
    tab, fetched = await new_tab(viewport), []
    tab.page.on("request", lambda request: fetched.append(request.url))
    await tab.visit(demo.url)
    texts = ["<img src=x onerror=alert(1)> **a**", "w" * 150]
    await tab.send("/wheel start", *texts)
    assert await tab.said_by("Ann") == texts
    send = await tab.page.get_by_role("button", name="Send").bounding_box()
    assert send["x"] + send["width"] <= viewport["width"] and send["y"] + send["height"] <= viewport["height"]
    assert await tab.page.evaluate("scroller.scrollWidth <= scroller.clientWidth")
    assert await tab.page.locator("img:not([alt])").count() == 0
    assert all(url.startswith(demo.url) for url in fetched)

"""The real bot, played in the demo's page."""

import re
from pathlib import Path

import pytest

from cli.demo.rival import rack_in
from data.lists import load_lexicon

pytestmark = pytest.mark.slow


async def test_a_starter_and_a_typed_word_score(ann):
    await ann.page.get_by_role("button", name="/twist start").click()
    await ann.button("Guess").wait_for()
    rack = rack_in(await ann.messages.inner_text())
    word = load_lexicon().words_from(rack.letters).board[0]
    await ann.send(word)
    await ann.messages.get_by_role("img", name="Reaction ✅").wait_for()
    await ann.sees(re.compile(word.upper()))


async def test_two_tabs_clear_a_texttwist(ann, bob):
    await ann.send("/twist start letters:docile seconds:600")
    first, *words = load_lexicon().words_from("docile").board
    await bob.press("Guess")
    await bob.send(first)
    await ann.sees(re.compile(first.upper()))
    await bob.send(*words[::2])
    await ann.send(*words[1::2])
    await ann.game_ends()
    await bob.game_ends()
    await bob.messages.locator(".menu").first.click()
    word = await bob.dialog.locator(".option").first.inner_text()
    await bob.page.keyboard.press("Enter")
    await bob.messages.locator("[data-private]").last.get_by_text(word).first.wait_for()
    assert await bob.is_ready_to_type()


async def test_a_texttwist_ends_by_the_clock(ann):
    await ann.send("/twist start seconds:10")
    await ann.button("Guess").wait_for()
    await ann.game_ends()


async def test_a_wordwheel_shows_its_picture_and_is_solved(ann):
    await ann.send("/wheel start word:miniature centre:t type:nine")
    picture = ann.messages.locator(".picture")
    assert await picture.evaluate("async image => (await image.decode(), image.naturalWidth)") > 100
    assert " T " in await picture.get_attribute("alt")
    await ann.send("miniature")
    await ann.game_ends()


async def test_a_jotto_duel_is_played_out(ann):
    await ann.send("/jotto start level:expert autoscore:true")
    await ann.dialog.wait_for()
    await ann.send("team")
    await ann.button("Guess").wait_for()
    for word in load_lexicon().isograms(4)[::100][:14]:
        if await ann.button("Guess").count():
            await ann.send(word)
    await ann.game_ends()
    await ann.sees(re.compile("TEAM"))


async def test_a_daily_is_played_in_the_dm(ann):
    await ann.send("/daily game:twist")
    await ann.page.get_by_role("navigation").get_by_role("img", name="unread").wait_for()
    await ann.go_to("twistbot")
    await ann.press("Start")
    await ann.button("Guess").wait_for()


async def test_a_file_is_imported_and_exported(ann):
    await ann.page.keyboard.type("/words import")
    async with ann.page.expect_file_chooser() as asked:
        await ann.page.keyboard.press("Enter")
    file = {"name": "Week 3.txt", "mimeType": "text/plain", "buffer": b"planet\r\neducation\r\n"}
    await (await asked.value).set_files(file)
    await ann.page.get_by_role("button", name="Remove Week 3.txt").wait_for()
    await ann.send("")
    await ann.page.keyboard.type("/words export wee")
    await ann.page.get_by_role("option", name="Week 3").click()
    await ann.send("")
    async with ann.page.expect_download() as download:
        await ann.messages.get_by_role("link", name="Download").last.click()
    assert {"planet", "education"} <= set(
        re.findall(r"\w+", Path(await (await download.value).path()).read_text())
    )


async def test_the_rival_joins_a_race(ann):
    await ann.page.get_by_role("switch", name="Rival").check()
    await ann.send("/twist start")
    await ann.messages.locator("[data-author=Rival]").get_by_text("Simulated").first.wait_for()

"""The real bot, as a teacher and a pupil on phones go from a list to marks."""

import re
from io import BytesIO

import pytest
from openpyxl import load_workbook

from data.translations import using_language
from engine.messages import tr

pytestmark = pytest.mark.slow

LIST = "la maison = house\nl'élève = pupil\nla côte = coast\nle côté = side\nle garçon = boy"
WORDS = {"house": "maison", "pupil": "élève", "coast": "côte", "side": "côté", "boy": "garçon"}


async def fill(tab, text):
    await tab.dialog.get_by_role("textbox").first.fill(text)
    await tab.submit()
    await tab.settle()


async def word_asked(pupil, number):
    """Wait for a word of the assignment, and work it out from its meaning."""
    heading = tr("Word {number} of {count}", number=number, count=len(WORDS))
    board = pupil.messages.locator("[data-private]").filter(has_text=heading).first
    return WORDS[re.search(r"💡 (\w+)", await board.inner_text())[1]]


@pytest.mark.parametrize(("language", "locale"), [("en", "en-US"), ("es", "es-ES")])
async def test_a_pasted_list_is_assigned_answered_and_marked(demo, phone, new_tab, language, locale):
    pupil = await (await new_tab(has_touch=True, is_mobile=True)).visit(demo.url, "Bob")
    await phone.send(f"/settings language {language}")
    for tab in (phone, pupil):
        await tab.page.get_by_label("Discord language").select_option(locale)
    await phone.box.focus()
    with using_language(language):
        await phone.type("/words paste list:week3")
        await fill(phone, LIST)
        await phone.tap(tr("Assign"))
        await phone.tap(tr("Assign it"))
        await pupil.tap(tr("Start"))
        assert await pupil.small_controls() == []
        missed = await word_asked(pupil, 1)
        for wrong in ("wrong", "worse"):
            await pupil.tap(tr("Guess"))
            await fill(pupil, wrong)
        for number in range(2, len(WORDS) + 1):
            word = await word_asked(pupil, number)
            await pupil.tap(tr("Guess"))
            await fill(pupil, word)
        await pupil.button(tr("Practise")).wait_for()
        assert "wrong" not in await phone.messages.inner_text()

        await phone.tap(tr("Marks"))
    async with phone.page.expect_download() as download:
        await phone.messages.get_by_role("link", name=".xlsx").tap()
    headings, row = load_workbook(BytesIO((await (await download.value).path()).read_bytes())).active.values
    cells = {str(heading): str(cell) for heading, cell in zip(headings, row, strict=True)}
    [wrong] = [(heading, cell) for heading, cell in cells.items() if cell.startswith("✗")]
    assert row[0] == "Bob" and missed in wrong[0] and "wrong" in wrong[1] and "worse" in wrong[1]
    assert sum(cell.startswith("✓") for cell in cells.values()) == len(WORDS) - 1

"""Takes the README's picture in the demo: `make picture`. It needs a font with colour emoji."""

import asyncio
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from cli.demo.rival import rack_in
from data.lists import load_lexicon
from tests.browser.tabs import Tab, chromium
from tests.cli.demos import PROJECT, demo_process

HEIGHT, GAP = 760, 10


async def twist(tab):
    await tab.page.get_by_role("switch", name="Rival").check()
    await tab.send("/twist start")
    words = load_lexicon().words_from(rack_in(await tab.messages.inner_text()).letters).board
    await tab.send(words[0], words[-1])
    await tab.messages.locator("[data-author=Rival] .reaction").first.wait_for()
    await tab.send(words[-3])


async def wheel(tab):
    await tab.go_to("lounge")
    await tab.send("/wheel start")


async def jotto(tab):
    await tab.go_to("twistbot")
    await tab.send("/jotto start autoscore:true")
    await tab.dialog.wait_for()
    await tab.send("team")
    await tab.send("fish", "bold", "crux", "wing")


async def main():
    scenes = ((twist, 790, "dark"), (wheel, 390, "light"), (jotto, 390, "dark"))
    sheet, left = Image.new("RGB", (sum(width + GAP for _, width, _ in scenes) - GAP, HEIGHT), "#8a8f9c"), 0
    with TemporaryDirectory() as home:
        async with demo_process(Path(home)) as demo, chromium() as browser:
            for scene, width, scheme in scenes:
                page = await browser.new_page(
                    viewport={"width": width, "height": HEIGHT}, color_scheme=scheme
                )
                await scene(await Tab(page).visit(demo.url))
                await page.wait_for_timeout(500)
                sheet.paste(Image.open(BytesIO(await page.screenshot())), (left, 0))
                left += width + GAP
    sheet.save(PROJECT / "docs/screenshot.png", optimize=True)


if __name__ == "__main__":
    asyncio.run(main())

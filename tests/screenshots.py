"""Photographs each screen in SimCord's preview, at a phone's width and a desktop's: `make screenshots`.

It needs Chromium on the PATH. Name scenes to take only those. The pictures go to screenshots/.
"""

import asyncio
import sys
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory

from playwright.async_api import async_playwright

from tests.club import open_club

TOOLBAR, PHONE = 112, 720  # the preview's own toolbar is cropped off
SIZES = {390: PHONE, 1100: 800}
# The preview keeps scrolling back to the top of the board, so a copy of its page is photographed.
FREEZE = "document.body.replaceWith(document.body.cloneNode(true))"
SCROLL_TO_END = "document.querySelectorAll('*').forEach(part => part.scrollTop = part.scrollHeight)"
FOLDER = Path("screenshots")


async def twist(club, ann, bob, snap, **options):
    await ann.slash("twist start", **options)
    await snap("fresh")
    words = club.game(ann).missing
    await club.wait(20)
    for turn, word in enumerate(words[::2]):
        await (ann, bob)[turn % 3 == 0].say(word)
    await ann.press("Hint")
    await club.wait(10)
    await bob.say(words[0])
    await ann.say(words[1])
    await snap("busy")
    await club.wait(32)
    await snap("final")


async def largest(club, ann, bob, snap):
    await twist(club, ann, bob, snap, letters="rapidest")


async def wheel(club, ann, bob, snap):
    await ann.slash("wheel start", minutes=1, word="education")  # no two keys of its pad share a label
    await snap("fresh")
    await ann.use("Shading")
    await ann.press("Hint")
    for turn, word in enumerate(club.game(ann).missing[:-1:2]):
        await (ann, bob)[turn % 3 == 0].say(word)
    await club.wait(10)
    await snap("busy")
    await bob.say(*club.game(ann).missing[:2])
    await ann.say(club.game(ann).missing[0])
    await snap("pushed")
    pad = (await ann.press("Spell")).response
    await ann.press(club.game(ann).centre.upper(), pad)
    await snap("pad")
    await club.wait(52)
    await snap("final")


async def jotto(club, ann, bob, snap):
    await ann.fill(await ann.slash("jotto start"), "team")
    for word in ("fish", "bold", "crux"):
        await ann.say(word)
        await ann.press("1")
    await ann.say("wing")
    await snap("busy")
    await ann.use("Notes")
    await snap("notes")
    await ann.press("2")
    await ann.say(club.game(ann).puzzle.secret)
    await snap("final", bob)
    await ann.fill(await ann.slash("jotto start", opponent=bob.member), "lynx")
    await snap("challenge")


async def daily(club, ann, bob, snap):
    await ann.slash("settings daily", hour=9)
    await club.restart(until="2026-01-01T12:00:00+00:00")
    club.close_dms()
    await ann.slash("daily", game="twist")
    await ann.fill(await ann.press("Guess"), " ".join(club.game(ann).missing[-8:]))
    await ann.give_up()
    await ann.press("Share")
    await snap("played")
    await club.restart(away=24 * 3600)
    await ann.slash("daily", game="twist")
    await snap("post")
    await snap("dm", ann.dm)


async def challenge(club, ann, bob, snap):
    await ann.slash("twist start", mode="challenge")
    card = ann.messages[-1]
    for player, words in ((bob, 8), (ann, 5)):
        await player.press("Play", card)
        await player.dm.press("Start", player.dm.messages[-1])
        await player.dm.say(*club.game(player.dm).missing[-words:])
        await club.wait(70)
    await snap("open")
    await ann.dm.press("Review")
    await snap("review", ann.dm)
    await club.restart(away=24 * 3600)
    await club.wait(2)
    await snap("closed")


async def scores(club, ann, bob, snap):
    for day in range(6):
        await club.restart(away=(1 + day % 2) * 24 * 3600)
        await ann.slash("twist start")
        first, *rest = club.game(ann).missing
        await bob.say(first)
        await ann.say(*rest[day:])
        await club.wait(62)
    await ann.slash("leaderboard")
    await ann.slash("stats")
    await snap("stats")


async def way_in(club, ann, bob, snap):
    await ann.press("Wordwheel", (await ann.slash("play")).response)
    await ann.press("Hint")
    await ann.more()
    await snap("more")
    await ann.slash("play")
    await snap("play")


async def managing(club, ann, bob, snap):
    await ann.slash("help")
    await ann.slash("define", word="geese")
    await ann.slash("privacy delete")
    await snap("help")
    await ann.slash("settings show")
    await ann.slash("words import", file=("Week 3.txt", b"planet\nox\nice cream\neducation\n"))
    await ann.slash("words list")
    await snap("settings")


async def nights(club, ann, bob, snap):
    """A match of each race, with more players than its last board lists."""
    crowd = [club.join(f"player{number}") for number in range(12)]
    await ann.slash("settings wheel", minutes=1)
    for day, game, mode in ((1, "twist", "everyone"), (8, "wheel", "race"), (15, "unscramble", "race")):
        await ann.slash("settings night", weekday="thursday", hour=1, game=game, mode=mode, rounds=2)
        await club.restart(until=f"2026-01-{day:02}T00:49:00Z")
        await club.wait(11 * 60 + 1)
        for number in (1, 2):
            race = club.game(ann)
            for player in (*crowd, ann):
                if not race.ending:
                    await player.slash("guess", word=race.missing[0])
            if number == 1:
                await snap(f"{game}-round-1", bob)
            if not race.ending:
                await club.wait_past_deadline(race)
            await club.wait(11)
        await snap(f"{game}-final", bob)
        if game == "twist":
            await ann.press("Match places")
            await snap("places")


SCENES = (way_in, twist, largest, wheel, jotto, daily, challenge, scores, managing, nights)


async def shoot(scene, browser):
    with TemporaryDirectory() as folder:
        async with open_club(Path(folder, "twist.db")) as club:
            ann, bob = club.join("ann", manage_guild=True), club.join("bob")

            async def snap(name, viewer=ann):
                for width, height in SIZES.items():
                    view = {"viewers": [viewer.member or viewer.user], "layout": "channel"}
                    async with club.env.preview(viewer.channel, **view) as preview:
                        page = await browser.new_page(viewport={"width": width, "height": TOOLBAR + height})
                        await page.goto(preview.url)
                        await page.wait_for_timeout(4000)
                        for script in (FREEZE, SCROLL_TO_END):
                            await page.evaluate(script)
                            await page.wait_for_timeout(300)
                        clip = {"x": 0, "y": TOOLBAR, "width": width, "height": height}
                        await page.screenshot(path=FOLDER / f"{scene.__name__}-{name}-{width}.png", clip=clip)
                        await page.close()

            await scene(club, ann, bob, snap)


async def main(names):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=which("chromium"))
        for scene in SCENES:
            if scene.__name__ in names or not names:
                await shoot(scene, browser)
        await browser.close()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))

"""A tab of the demo in Chromium, and short ways to do what a player does there."""

from contextlib import asynccontextmanager
from shutil import which

PHONE, DESKTOP = {"width": 390, "height": 720}, {"width": 1100, "height": 800}
KEYBOARD_UP = {"width": 390, "height": 420}
CONTROLS = "a, button, input, select, textarea, summary, [role=option], [tabindex='0']"
SIZES = """controls => controls.filter(control => control.checkVisibility()).map(control => {
    const { width, height } = control.getBoundingClientRect();
    return [Math.round(width * 100) / 100, Math.round(height * 100) / 100, control.outerHTML];
})"""


@asynccontextmanager
async def chromium():
    # Imported here, so that `make test` can collect these tests without Playwright.
    from playwright.async_api import async_playwright

    assert which("chromium"), "These tests need Chromium on the PATH."
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=which("chromium"))
        yield browser
        await browser.close()


class Tab:
    def __init__(self, page):
        self.page, self.errors = page, []
        self.messages = page.get_by_role("log")
        self.box = page.get_by_role("combobox", name="Message")
        self.dialog = page.get_by_role("dialog")
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", lambda line: "Content Security" in line.text and self.errors.append(line.text))

    async def visit(self, url, member="Ann"):
        await self.page.goto(f"{url}?member={member}")
        await self.page.locator(".starter").first.wait_for()
        return self

    async def type(self, *lines):
        """With the keyboard alone, so it works only if the right box has the focus."""
        for line in lines:
            await self.page.keyboard.type(line)
            await self.page.keyboard.press("Enter")

    async def send(self, *lines):
        await self.type(*lines)
        await self.settle()

    async def settle(self):
        await self.page.locator("#messages[aria-busy=false]").wait_for(state="attached", timeout=120_000)

    def button(self, label):
        return self.messages.get_by_role("button", name=label, exact=True)

    async def press(self, label):
        await self.button(label).last.click()
        await self.settle()

    async def tap(self, label):
        await self.button(label).last.tap()
        await self.settle()

    async def choose(self, menu, option):
        await self.tap(menu)
        await self.dialog.get_by_role("button", name=option).tap()
        await self.settle()

    async def submit(self):
        await self.dialog.get_by_role("button", name="Submit").click()

    async def small_controls(self):
        """The size and HTML of each control on show that is under 44 pixels either way."""
        sizes = await self.page.locator(CONTROLS).evaluate_all(SIZES)
        assert sizes
        return [size for size in sizes if min(size[:2]) < 44]

    async def go_to(self, channel):
        await self.page.get_by_role("navigation").get_by_role("button", name=channel).click()
        await self.page.get_by_role("heading", name=channel, level=1).wait_for(state="attached")

    async def sees(self, text):
        await self.messages.get_by_text(text).last.wait_for()

    async def said_by(self, member):
        return await self.messages.locator(f"[data-author={member}] .said").all_text_contents()

    async def game_ends(self):
        await self.button("Guess").first.wait_for(state="detached")

    async def is_ready_to_type(self):
        return await self.box.evaluate("box => box === document.activeElement")

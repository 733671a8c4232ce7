import pytest

from tests.browser.tabs import PHONE, Tab, chromium
from tests.cli.demos import demo_process


@pytest.fixture
async def demo(tmp_path):
    async with demo_process(tmp_path) as demo:
        yield demo


@pytest.fixture
async def new_tab():
    """Makes blank tabs, in none of which a script may fail."""
    tabs = []
    async with chromium() as browser:

        async def new_tab(viewport=PHONE, **options):
            tabs.append(Tab(await browser.new_page(viewport=viewport, **options)))
            return tabs[-1]

        yield new_tab
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture
async def ann(demo, new_tab):
    return await (await new_tab()).visit(demo.url)


@pytest.fixture
async def bob(demo, new_tab):
    return await (await new_tab()).visit(demo.url, "Bob")


@pytest.fixture
async def phone(demo, new_tab):
    """Ann's tab, on a touch screen."""
    return await (await new_tab(has_touch=True, is_mobile=True)).visit(demo.url)

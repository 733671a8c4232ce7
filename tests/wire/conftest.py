from pathlib import Path

import pytest

from tests.wire.probe import connected


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """These run real processes, and wait out real rate limits."""
    for item in items:
        if item.path.parent == Path(__file__).parent:
            item.add_marker(pytest.mark.slow)


@pytest.fixture
async def probe(monkeypatch):
    async with connected(monkeypatch) as probe:
        yield probe

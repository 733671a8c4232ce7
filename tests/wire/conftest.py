import pytest

from tests.wire.probe import connected


@pytest.fixture
async def probe(monkeypatch):
    async with connected(monkeypatch) as probe:
        yield probe

import asyncio
import logging
import time

import pytest

from tests.rounds.routes import write_json
from tests.rounds.table import Table


@pytest.fixture(autouse=True)
async def fake_time(monkeypatch):
    """Time stands still while anything can run, then jumps to the next timer."""
    selector, now = asyncio.get_running_loop()._selector, 1000.0
    select = selector.select

    def skip_the_wait(timeout):
        nonlocal now
        assert timeout is not None, "every task is waiting, and no timer is set"
        now += timeout + (1e-6 if timeout else 0)
        return select(0)

    with monkeypatch.context() as patch:
        patch.setattr(time, "monotonic", lambda: now)
        patch.setattr(selector, "select", skip_the_wait)
        patch.setattr("cogs.boards.requests.write_json", write_json)
        yield


@pytest.fixture
async def table(fake_time, caplog):
    table = await Table.open()
    yield table
    await table.close()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert [record.getMessage() for record in errors if "set aside" not in record.getMessage()] == []

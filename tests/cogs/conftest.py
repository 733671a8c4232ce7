import logging

import pytest

from tests.club import open_club


@pytest.fixture(autouse=True)
def no_logged_errors(caplog):
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, caplog.handler.format(errors[0])


@pytest.fixture
def no_schedules(monkeypatch):
    """For tests that wait for days, and would spend most of their time on the checks in between."""
    for gap in ("BETWEEN_CHECKS", "BETWEEN_DELETES"):
        monkeypatch.setattr(f"cogs.schedule.cog.{gap}", 10**10)
    monkeypatch.setattr("cogs.contests.cog.BETWEEN_CHECKS", 10**10)


@pytest.fixture
async def club(tmp_path):
    async with open_club(tmp_path / "twist.db") as club:
        yield club


@pytest.fixture
def ann(club):
    return club.join("ann")


@pytest.fixture
def bob(club):
    return club.join("bob")


@pytest.fixture
def manager(club):
    return club.join("manager", manage_guild=True, manage_messages=True)

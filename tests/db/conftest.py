from contextlib import AsyncExitStack, aclosing

import pytest

from db import schema
from db.sqlite import Sqlite
from db.urls import database_at
from tests.postgres import BOTH_KINDS, empty_database
from tests.shortcuts import create_migrated


@pytest.fixture(params=BOTH_KINDS)
async def url(request, tmp_path):
    async with empty_database(request.param, tmp_path) as url:
        yield url


@pytest.fixture
async def connect(url):
    """Opens the database once more, as another process would."""
    async with AsyncExitStack() as stack:

        def connect():
            database = database_at(url)
            stack.push_async_exit(aclosing(database))
            return database

        yield connect


@pytest.fixture
async def database(connect):
    database = connect()
    if isinstance(database, Sqlite) and not database.exists():
        await create_migrated(database.path)
    await schema.migrate(database)
    return database

"""PostgreSQL, for several processes. Each has one connection that writes, and a few that read."""

import asyncio
import itertools
import re
from collections.abc import AsyncGenerator, AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import asyncpg

from db.connection import READERS, STREAM_ROWS, Connection, Row, StorageError, placeholders
from db.database import Database
from db.postgres_errors import DRIVER_ERRORS, SESSION_MODE_ADVICE, storage_error

ROLLBACK_SECONDS = 1
MIGRATION_LOCK = 0x74776973  # the key of the advisory lock that migrations take: "twis" in ASCII
# Time limits. A write's is short, because a slow write holds up every board, while a slow read holds up only
# its own command. Bulk work such as a migration has, in effect, no limit.
CONNECT_SECONDS, WRITE_SECONDS, READ_SECONDS, BULK_SECONDS = 5, 10, 60, 24 * 3600
# Keepalives make the server drop the connection of a host that vanished, which frees its shard locks.
SETTINGS = {"tcp_keepalives_idle": "10", "tcp_keepalives_interval": "5"}
WRITER_SETTINGS = SETTINGS | {"lock_timeout": "200ms"}
# Plan each read afresh: a cached plan for a Discord server of average size would be slow for the largest.
READER_SETTINGS = SETTINGS | {"plan_cache_mode": "force_custom_plan"}
_CERTIFICATE_OPTIONS = ("sslrootcert", "sslcert", "sslkey", "sslcrl")


@lru_cache(maxsize=256)
def _numbered(sql: str) -> str:
    """Turn `?` placeholders into PostgreSQL's `$1`, `$2` and so on."""
    numbers = itertools.count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)


class PostgresConnection(Connection):
    for_update = "FOR UPDATE"

    def __init__(self, driver: "asyncpg.Connection[Any] | asyncpg.pool.PoolConnectionProxy[Any]") -> None:
        self.driver = driver

    async def fetch(self, sql: str, *values: object) -> list[Row]:
        return [tuple(record) for record in await self.driver.fetch(_numbered(sql), *values)]

    async def execute(self, sql: str, *values: object) -> int:
        count = (await self.driver.execute(_numbered(sql), *values)).rpartition(" ")[2]
        return int(count) if count.isdigit() else 0

    async def insert(self, into: str, rows: Sequence[Row], on_conflict: str = "DO NOTHING") -> None:
        if rows:
            sql = f"INSERT INTO {into} VALUES ({placeholders(rows[0])}) ON CONFLICT {on_conflict}"
            await self.driver.executemany(_numbered(sql), rows)

    async def run_script(self, script: str) -> None:
        lock = f"SET LOCAL lock_timeout = 0; SELECT pg_advisory_xact_lock({MIGRATION_LOCK});"
        await self.driver.execute(f"{lock}\n{script}", timeout=BULK_SECONDS)

    async def stream(self, sql: str, *values: object) -> AsyncGenerator[list[Row], None]:
        cursor = await self.driver.cursor(_numbered(sql), *values)
        while records := await cursor.fetch(STREAM_ROWS):
            yield [tuple(record) for record in records]


class Postgres(Database):
    value_errors = (asyncpg.IntegrityConstraintViolationError, asyncpg.DataError)

    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        super().__init__(f"postgresql://{parts.netloc.rpartition('@')[2]}{parts.path}")
        self._url = url
        self._readers: asyncpg.Pool[Any] | None = None
        self._writer: asyncpg.Connection[Any] | None = None
        self._locks: list[tuple[int, int]] = []
        self._opening = asyncio.Lock()

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Connection]:
        async with self._reader() as reader, reader.driver.transaction(isolation="repeatable_read"):
            yield reader

    async def aclose(self) -> None:
        # Terminate instead of closing. Nothing is pending, and a graceful close would hang if the server has
        # stopped answering.
        for connections in (self._writer, self._readers):
            if connections is not None:
                connections.terminate()
        self._writer, self._readers, self._locks = None, None, []

    @asynccontextmanager
    async def _reader(self) -> AsyncIterator[PostgresConnection]:
        with self._as_storage_errors():
            async with self._opening:
                self._readers = self._readers or await asyncpg.create_pool(
                    connect=lambda *_, **__: self._connect(READER_SETTINGS, READ_SECONDS),
                    reset=_keep_settings,
                    min_size=0,
                    max_size=READERS,
                )
            async with self._readers.acquire() as driver:
                try:
                    yield PostgresConnection(driver)
                except (asyncio.CancelledError, TimeoutError):
                    # Otherwise the pool would wait for this connection, which may never answer.
                    driver.terminate()
                    raise

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[Connection]:
        with self._as_storage_errors():
            driver = await self._connected_writer()
            try:
                await driver.execute("BEGIN")
                yield PostgresConnection(driver)
                await driver.execute("COMMIT")
            except BaseException:
                await _roll_back(driver)
                raise

    async def _connect(self, settings: dict[str, str], seconds: float) -> "asyncpg.Connection[Any]":
        try:
            driver: asyncpg.Connection[Any] = await asyncpg.connect(
                self._url,
                timeout=CONNECT_SECONDS,
                command_timeout=seconds,
                server_settings={"application_name": "twistbot"},
            )
        except (ValueError, asyncpg.DataError):
            # The driver's own message may quote the password.
            raise StorageError(
                f"The URL of {self.name} has a bad host, or a bad option after its ?."
            ) from None
        except FileNotFoundError:
            # The missing file is a certificate, or else the socket of a server that hasn't started yet.
            for option, value in parse_qsl(urlsplit(self._url).query):
                if option in _CERTIFICATE_OPTIONS and not Path(value).exists():
                    raise StorageError(f"The {option} in the URL of {self.name} names no file.") from None
            raise
        try:
            # These are set after connecting, because PgBouncer refuses them as start-up parameters.
            script = "".join(f"SET {name} = '{value}';" for name, value in settings.items())
            await driver.execute(script, timeout=CONNECT_SECONDS)
        except BaseException:
            driver.terminate()
            raise
        return driver

    async def _connected_writer(self) -> "asyncpg.Connection[Any]":
        """The write connection, reconnecting if it has closed.

        The shard locks are held on this connection, so a process that has lost them can't write.
        """
        if self._writer is None or self._writer.is_closed():
            writer = await self._connect(WRITER_SETTINGS, WRITE_SECONDS)
            try:
                await self._prepare_writer(writer)
            except BaseException:
                writer.terminate()
                raise
            self._writer = writer
        return self._writer

    async def _prepare_writer(self, writer: "asyncpg.Connection[Any]") -> None:
        """Check a new write connection, and retake the shard locks that the previous one held."""
        # Any other encoding would reject some players' names, and so their rounds couldn't be stored.
        if (encoding := writer.get_settings().server_encoding) not in ("UTF8", "SQL_ASCII"):
            raise StorageError(f"{self.name} is encoded in {encoding}. Use a database created as UTF8.")
        await self._refuse_shared_session(writer)
        is_retaken = all([await _try_lock(writer, *lock) for lock in self._locks])
        if not is_retaken or (self._locks and await self._is_other_count_locked(self._locks[0][0])):
            raise StorageError(f"Another twistbot has taken over these shards on {self.name}.")

    async def _refuse_shared_session(self, writer: "asyncpg.Connection[Any]") -> None:
        """Refuse a pooler that lends the writer's session to others, which would share its shard locks."""
        sql = "SELECT pg_backend_pid()"
        session = await writer.fetchval(sql)
        is_pooled = session != writer.get_server_pid()  # a pooler makes up the id that it gives at login
        if is_pooled and session == await self.read(lambda reader: reader.fetch_value(sql)):
            raise StorageError(f"{self.name} shares one session among connections.{SESSION_MODE_ADVICE}")

    async def _lock(self, count: int, shard: int) -> bool:
        async with self._writing:
            with self._as_storage_errors():
                if locked := await _try_lock(await self._connected_writer(), count, shard):
                    self._locks.append((count, shard))
        return locked

    async def _is_other_count_locked(self, count: int) -> bool:
        async with self._reader() as reader:
            sql = """
                SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = pg_locks.database
                WHERE datname = current_database() AND locktype = 'advisory' AND objsubid = 2 AND classid <> ?
            """
            return bool(await reader.fetch(sql, count))

    @contextmanager
    def _as_storage_errors(self) -> Iterator[None]:
        """Raise the driver's errors as `StorageError`, except constraint and data errors, which are bugs."""
        try:
            yield
        except self.value_errors:
            raise
        except DRIVER_ERRORS as error:
            raise storage_error(error, self.name) from error


async def _keep_settings(_: object) -> None:
    """Stands in for the pool's usual reset of a connection, whose RESET ALL would undo `READER_SETTINGS`."""


async def _roll_back(driver: "asyncpg.Connection[Any]") -> None:
    """Roll back, or drop the connection if that fails.

    Dropping it rolls back too, but releases the shard locks, so it is the last resort.
    """
    try:
        await asyncio.wait_for(driver.execute("ROLLBACK"), ROLLBACK_SECONDS)
    except BaseException as error:
        driver.terminate()
        if not isinstance(error, DRIVER_ERRORS):
            raise


async def _try_lock(driver: "asyncpg.Connection[Any]", count: int, shard: int) -> bool:
    return bool(await driver.fetchval("SELECT pg_try_advisory_lock($1, $2)", count, shard))

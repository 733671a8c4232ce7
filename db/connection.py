"""What a query may ask of a database, whichever kind it is."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Sequence, Sized
from typing import Any, ClassVar

Row = tuple[Any, ...]

READERS = 3  # so that a slow read, such as an export, holds up no other
STREAM_ROWS = 5000


class StorageError(Exception):
    """The database can't be used just now. The message names the cause, and trying again may work."""


class Unavailable(StorageError):
    """The database is away, starting up or locked. Waiting may be all that it needs."""


class RowLocked(StorageError):
    """Another program holds a row that the change needs. Changes to other rows may still work."""


def marks(values: Sized) -> str:
    """A placeholder for each value, for `IN (...)`."""
    return ", ".join("?" * len(values))


class Connection(ABC):
    """Takes SQL with `?` placeholders."""

    # Ends a SELECT, so that no other process changes its rows until this transaction is over.
    for_update: ClassVar[str]

    @abstractmethod
    async def fetch(self, sql: str, *values: object) -> list[Row]: ...

    @abstractmethod
    async def execute(self, sql: str, *values: object) -> int:
        """Returns the number of rows changed."""

    @abstractmethod
    async def insert(self, into: str, rows: Sequence[Row], on_conflict: str = "DO NOTHING") -> None:
        """Insert any number of rows. `into` is a table, perhaps with its columns."""

    @abstractmethod
    async def run_script(self, script: str) -> None:
        """Run a migration within the current transaction, which no other process may also be doing."""

    @abstractmethod
    def stream(self, sql: str) -> AsyncIterator[list[Row]]:
        """A result too large to hold, in batches. Needs a transaction or a snapshot."""

    async def fetch_one(self, sql: str, *values: object) -> Row | None:
        return next(iter(await self.fetch(sql, *values)), None)

    async def fetch_value(self, sql: str, *values: object) -> Any:
        row = await self.fetch_one(sql, *values)
        return None if row is None else row[0]

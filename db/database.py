"""The base class of both databases. It runs reads concurrently, and writes one transaction at a time."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from typing import ClassVar, Concatenate, ParamSpec, TypeVar

from db.connection import Connection
from db.shards import Shards

Args = ParamSpec("Args")
Answer = TypeVar("Answer")


class Database(ABC):
    """Connects on first use, and again after a fault. Every outage is raised as a `StorageError`."""

    # The driver's errors for a value that a column refuses. They usually mean a bug, so aren't wrapped.
    value_errors: ClassVar[tuple[type[Exception], ...]]

    def __init__(self, name: str) -> None:
        self.name = name  # safe to log: it holds no password
        self._writing = asyncio.Lock()

    async def read(
        self,
        query: Callable[Concatenate[Connection, Args], Awaitable[Answer]],
        *args: Args.args,
        **kwargs: Args.kwargs,
    ) -> Answer:
        async with self._reader() as connection:
            return await query(connection, *args, **kwargs)

    async def write(
        self,
        change: Callable[Concatenate[Connection, Args], Awaitable[Answer]],
        *args: Args.args,
        **kwargs: Args.kwargs,
    ) -> Answer:
        """Run `change` in a transaction.

        All of it is on disk when this returns, or none of it is.
        """
        async with self._writing, self._transaction() as connection:
            return await change(connection, *args, **kwargs)

    async def try_claim(self, shards: Shards) -> bool:
        """Try to lock these shards, so that no other process runs them. Return whether that worked.

        The locks last until this process closes the database or dies.
        """
        for shard in shards.ids:
            if not await self._lock(shards.count, shard):
                return False
        # A process with a different shard count conflicts too, since it serves some of the same servers.
        return not await self._is_other_count_locked(shards.count)

    @abstractmethod
    def snapshot(self) -> AbstractAsyncContextManager[Connection]:
        """A connection that sees the data as it is now, whatever is written meanwhile."""

    @abstractmethod
    async def aclose(self) -> None: ...

    @abstractmethod
    def _reader(self) -> AbstractAsyncContextManager[Connection]: ...

    @abstractmethod
    def _transaction(self) -> AbstractAsyncContextManager[Connection]: ...

    @abstractmethod
    async def _lock(self, count: int, shard: int) -> bool: ...

    @abstractmethod
    async def _is_other_count_locked(self, count: int) -> bool: ...

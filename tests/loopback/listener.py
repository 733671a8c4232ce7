"""The port on which the model listens, which can be shut for a while."""

import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from aiohttp import web

HOST = "127.0.0.1"


class Listener:
    _runner: web.ServerRunner
    _site: web.SockSite

    def __init__(self) -> None:
        self._port = 0

    @property
    def address(self) -> str:
        return f"{HOST}:{self._port}"

    @asynccontextmanager
    async def serving(
        self, handle: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]
    ) -> AsyncIterator[None]:
        self._runner = web.ServerRunner(web.Server(handle, access_log=None), shutdown_timeout=0.1)
        await self._runner.setup()
        await self._listen(self._reserve())
        try:
            yield
        finally:
            await self._runner.cleanup()

    @asynccontextmanager
    async def unreachable(self) -> AsyncIterator[None]:
        """Cut every connection, the gateway's too, and refuse new ones until the end."""
        await self._site.stop()
        reserved = self._reserve()
        for connection in self._runner.server.connections:
            if connection.transport:
                connection.transport.abort()
        try:
            yield
        finally:
            await self._listen(reserved)

    def _reserve(self) -> socket.socket:
        """A socket that holds the port, and refuses connections until it listens."""
        reserved = socket.socket()
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind((HOST, self._port))
        self._port = reserved.getsockname()[1]
        return reserved

    async def _listen(self, reserved: socket.socket) -> None:
        self._site = web.SockSite(self._runner, reserved, backlog=4096)
        await self._site.start()

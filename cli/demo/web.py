"""Serves the page, the bot's files, and a WebSocket for each tab, to this machine's own pages only."""

import asyncio
import json
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict
from pathlib import Path

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from cli.demo.actions import Actions
from cli.demo.files import MAX_FILE_BYTES
from cli.demo.suggestions import suggest
from cli.demo.views import PICTURE_TYPES, channel_view, server_view
from cli.demo.world import DM, Json, Seat, World

PAGE = Path(__file__).with_name("page")
# Content types are listed here, because on Windows Python reads them from a registry that is often wrong.
PAGE_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


@asynccontextmanager
async def serving(world: World, listener: socket.socket) -> AsyncIterator[None]:
    site = Site(world)
    app = web.Application(middlewares=[_own_pages_only])
    app.router.add_get("/socket", site.socket)
    app.router.add_get(r"/files/{channel:\d{1,20}}/{message:\d{1,20}}/{file}", site.file)
    app.router.add_get("/{name:[a-z.]*}", _page_file)
    app.on_shutdown.append(site.close_tabs)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=5)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield
    finally:
        await runner.cleanup()


@web.middleware
async def _own_pages_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuse requests from another site's script (by Origin) or through DNS rebinding (by Host)."""
    host = request.headers.get("Host", "")
    is_own_host = host.partition(":")[0] in ("127.0.0.1", "localhost")
    if not is_own_host or request.headers.get("Origin") not in (None, f"http://{host}"):
        raise web.HTTPForbidden(text="The demo answers only its own page, at 127.0.0.1.")
    return await handler(request)


async def _page_file(request: web.Request) -> web.Response:
    path = PAGE / (request.match_info["name"] or "index.html")
    if path.suffix not in PAGE_TYPES or not path.is_file():
        raise web.HTTPNotFound
    headers = HEADERS | {"Cache-Control": "no-cache"}
    return web.Response(
        body=path.read_bytes(), content_type=PAGE_TYPES[path.suffix], charset="utf-8", headers=headers
    )


class Site:
    def __init__(self, world: World) -> None:
        self._world, self._actions = world, Actions(world)
        self._sockets: set[web.WebSocketResponse] = set()

    async def file(self, request: web.Request) -> web.Response:
        backend, wanted = self._world.env.backend, request.match_info
        message = backend.messages.get(int(wanted["channel"]), {}).get(int(wanted["message"]))
        for attachment in message.attachments if message else ():
            if attachment["id"] == wanted["file"]:
                kind = attachment["content_type"]
                return web.Response(
                    body=backend.cdn.get(attachment["url"]),
                    content_type=kind if kind in PICTURE_TYPES else "application/octet-stream",
                    headers=HEADERS,
                )
        raise web.HTTPNotFound

    async def socket(self, request: web.Request) -> web.WebSocketResponse:
        connection = web.WebSocketResponse(max_msg_size=2 * MAX_FILE_BYTES, compress=False, timeout=1)
        await connection.prepare(request)
        self._sockets.add(connection)
        try:
            await Tab(connection, self._world, self._actions).run()
        finally:
            self._sockets.discard(connection)
        return connection

    async def close_tabs(self, _app: web.Application) -> None:
        await asyncio.gather(*(connection.close() for connection in self._sockets))


class Tab:
    """One open page. Its requests are carried out in the order sent, and it is told of each change."""

    def __init__(self, connection: web.WebSocketResponse, world: World, actions: Actions) -> None:
        self._connection, self._world, self._actions = connection, world, actions
        self._seat: Seat | None = None
        # the server view last sent, or None until the first update for this seat
        self._server: Json | None = None
        self._messages: dict[str, Json] = {}
        self._changed = asyncio.Event()

    async def run(self) -> None:
        self._world.watchers.add(self._changed)
        updating = asyncio.create_task(self._keep_updated())
        try:
            async for frame in self._connection:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(frame.data)
        finally:
            self._world.watchers.discard(self._changed)
            updating.cancel()
            with suppress(asyncio.CancelledError):
                await updating

    async def _receive(self, text: str) -> None:
        try:
            request = json.loads(text)
        except ValueError:
            request = None
        match request:
            case {"kind": "watch", "member": str(member), "channel": str(channel)}:
                self._watch(member, channel)
            case {"kind": "suggest", "line": str(line)} if self._seat:
                async with self._world.turn(str(request.get("locale"))):
                    offered = await suggest(line, self._world, self._seat)
                await self._send({"kind": "suggestions", "line": line} | asdict(offered))
            case {"id": str(request_id)}:
                outcome = await self._actions.perform(request_id, request)
                await self._send_update()
                await self._send({"kind": "done", "id": request_id} | outcome)
            case _:
                await self._connection.close(message=b"That is not one of the demo's requests.")

    def _watch(self, member: str, channel: str) -> None:
        self._seat = self._world.seat(member, channel)
        self._server, self._messages = None, {}
        self._changed.set()

    async def _keep_updated(self) -> None:
        while await self._changed.wait():
            self._changed.clear()
            await self._send_update()

    async def _send_update(self) -> None:
        """Send whatever differs from what the tab was last sent."""
        if not self._seat:
            return
        server, messages = server_view(self._world, self._seat), channel_view(self._world, self._seat)
        changed = [message for key, message in messages.items() if message != self._messages.get(key)]
        removed = [key for key in self._messages if key not in messages]
        if changed or removed or server != self._server:
            update = {
                "kind": "update",
                "member": self._seat.member.name,
                "channel": self._seat.channel.name or DM,
                "is_whole": self._server is None,
                "server": server,
                "changed": changed,
                "removed": removed,
            }
            self._server, self._messages = server, messages
            await self._send(update)

    async def _send(self, payload: Json) -> None:
        # A closed socket loses nothing: when the tab reconnects, it asks again for whatever it missed.
        with suppress(ConnectionError):
            await self._connection.send_json(payload)

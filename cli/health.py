"""Serves /healthz and /metrics."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from cli.settings import Settings
from cogs.core.client import TwistBot
from db import schema
from db.connection import StorageError
from engine.errors import InputError


@asynccontextmanager
async def health_server(bot: TwistBot, settings: Settings) -> AsyncIterator[None]:
    if settings.health_port is None:
        yield
        return
    services = bot.services

    async def healthz(_: web.Request) -> web.Response:
        checks = {
            "discord": bot.is_ready() and bot.rounds.is_online,
            "database": await _can_store(bot),
        }
        return web.json_response(
            {"ok": all(checks.values()), **checks}, status=200 if all(checks.values()) else 503
        )

    async def metrics(_: web.Request) -> web.Response:
        return web.Response(
            body=generate_latest(services.metrics.registry), headers={"Content-Type": CONTENT_TYPE_LATEST}
        )

    app = web.Application()
    app.add_routes([web.get("/healthz", healthz), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, settings.health_host, settings.health_port).start()
        except OSError as error:
            where = f"{settings.health_host}:{settings.health_port}"
            raise InputError(
                f"Can't listen on {where}: {error.strerror}. Change HEALTH_PORT or HEALTH_HOST."
            ) from None
        yield
    finally:
        await runner.cleanup()


async def _can_store(bot: TwistBot) -> bool:
    try:
        await bot.services.database.read(schema.stored_version)
    except StorageError:
        return False
    return bot.rounds.is_storing

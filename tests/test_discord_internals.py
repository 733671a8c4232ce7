"""These fail when an upgrade of discord.py or aiohttp moves a private part that the bot relies on."""

import asyncio
import inspect

import aiohttp
import discord
import pytest

from cogs.core import discord_internals
from tests.loopback import APP_ID, serve
from tests.loopback.payloads import BOT_TOKEN


async def test_requests_by_bot_and_by_token_are_watched_and_limited_in_time(monkeypatch):
    async def look(response):
        seen.append(response.status)

    seen = []
    monkeypatch.setattr(discord_internals, "REQUEST_TIMEOUT", aiohttp.ClientTimeout(sock_read=0.5))
    async with serve() as world, discord.Client(intents=discord.Intents.none()) as client:
        monkeypatch.setattr(discord.http.Route, "BASE", f"{world.url}/api/v10")
        await client.login(BOT_TOKEN)
        discord_internals.watch_responses(client, look)
        await client.application_info()
        payload = {"id": 1, "type": 1, "token": "unknown", "version": 1, "application_id": APP_ID}
        interaction = discord.Interaction(
            data=payload | {"attachment_size_limit": 0}, state=client._connection
        )
        with pytest.raises(discord.NotFound):
            await interaction.delete_original_response()
        assert seen == [200, 404]

        hang = world.faults.hang("application")
        with pytest.raises(aiohttp.SocketTimeoutError):
            await asyncio.wait_for(client.application_info(), 10)
        hang.release()

        # A gateway is often quiet for longer than a request may take.
        socket = await client.http.ws_connect(world.gateway.url)
        await socket.receive()
        with pytest.raises(TimeoutError) as waited:
            await asyncio.wait_for(socket.receive(), 0.8)
        assert not isinstance(waited.value, aiohttp.ClientError)
        await socket.close()


def test_the_gateway_finds_the_parser_of_edits_where_it_is_replaced():
    client = discord.Client(intents=discord.Intents.none())
    with pytest.raises(KeyError):
        client._connection.parsers["MESSAGE_UPDATE"]({})
    discord_internals.ignore_message_edits(client)
    client._connection.parsers["MESSAGE_UPDATE"]({})
    assert "_connection.parsers" in inspect.getsource(discord.gateway.DiscordWebSocket.from_client)


def test_the_gateway_reads_json_with_the_function_that_is_replaced():
    discord_internals.tolerate_lone_surrogates()
    assert discord.utils._from_json('{"content": "\\ud83d"}') == {"content": "\ud83d"}
    assert "utils._from_json(" in inspect.getsource(discord.gateway.DiscordWebSocket.received_message)

"""Every use of discord.py's and aiohttp's private parts. A test fails if an upgrade moves one."""

import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple, cast

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context
from yarl import URL

# Requests time out on the socket, and are never cancelled. If one were cancelled while discord.py waited out
# a global rate limit for it, every later request would be blocked.
REQUEST_TIMEOUT = aiohttp.ClientTimeout(total=60, sock_connect=4, sock_read=5)
_NO_UPLOAD_TIMEOUT = aiohttp.ClientTimeout(
    sock_connect=REQUEST_TIMEOUT.sock_connect, sock_read=REQUEST_TIMEOUT.sock_read
)

_fast_loads = discord.utils._from_json


def watch_responses(
    client: discord.Client, look: Callable[[aiohttp.ClientResponse], Awaitable[None]]
) -> None:
    """Limit each request's time, and show its response to `look` before discord.py. Log in first."""
    session = getattr(client.http, "_HTTPClient__session", None)
    if isinstance(session, aiohttp.ClientSession):  # a simulated Discord has none
        session._timeout, session._raise_for_status = REQUEST_TIMEOUT, look


async def watch_next_login(
    client: discord.Client, look: Callable[[aiohttp.ClientResponse], Awaitable[None]]
) -> None:
    """As `watch_responses`, but call it before logging in, so that the login's own requests are covered.

    Each login makes a new HTTP session, so this closes the one that an earlier try left.
    """
    http = client.http
    await http.close()
    http.connector = discord.utils.MISSING  # it was closed with its session

    def first_request(*args: Any, **kwargs: Any) -> Any:
        del vars(http)["request"]
        watch_responses(client, look)
        return http.request(*args, **kwargs)

    vars(http)["request"] = first_request


def ignore_message_edits(client: discord.Client) -> None:
    """Skip parsing edited messages. Discord echoes every edit of every board, and no intent stops that."""
    client._connection.parsers["MESSAGE_UPDATE"] = lambda _: None


def hear_messages(client: discord.Client, hear: Callable[[Mapping[str, Any]], None]) -> None:
    """Hand each new message's JSON to `hear`, without building a `Message` or a task for it."""
    client._connection.parsers["MESSAGE_CREATE"] = hear


async def messages_after(client: discord.Client, channel_id: int, after: int, most: int) -> list[Any]:
    """A page of a channel's history as JSON, oldest first."""
    return (await client.http.logs_from(channel_id, most, after=after))[::-1]


async def check_member(client: discord.Client, guild_id: int, user_id: int) -> None:
    """Raise NotFound unless a user is in a server, which needn't be one of this process's."""
    await client.http.get_member(guild_id, user_id)


async def set_role(
    client: discord.Client, guild_id: int, user_id: int, role_id: int, *, is_held: bool, reason: str
) -> None:
    """Give or take a role by ids alone, since no member is cached."""
    change = client.http.add_role if is_held else client.http.remove_role
    await change(guild_id, user_id, role_id, reason=reason)


async def registered_commands(client: discord.Client, application_id: int) -> Any:
    """The global commands as JSON, with the translations that discord.py's own request leaves out."""
    route = Route("GET", "/applications/{application_id}/commands", application_id=application_id)
    return await client.http.request(route, params={"with_localizations": "true"})


class _JsonSession(NamedTuple):
    """Wraps aiohttp's session for small requests: it skips quoting the URL, and the timer for uploads."""

    session: aiohttp.ClientSession

    def request(self, method: str, url: str, **options: Any) -> Any:
        return self.session.request(method, URL(url, encoded=True), timeout=_NO_UPLOAD_TIMEOUT, **options)


async def write_json(
    interaction: discord.Interaction, message: int | str | None, payload: dict[str, Any] | None
) -> Any:
    """Edit an interaction's message, or with no `message` post one, or with no `payload` delete it.

    It returns Discord's JSON and builds no `Message`, but keeps discord.py's rate limiting and errors.
    Editing boards through discord.py's public methods instead makes a guess about a tenth dearer.
    """
    http, path = interaction.client.http, "/webhooks/{webhook_id}/{webhook_token}"
    method, path = (
        ("POST", path)
        if message is None
        else ("PATCH" if payload else "DELETE", f"{path}/messages/{message}")
    )
    route = Route(method, path, webhook_id=interaction.application_id, webhook_token=interaction.token)
    return await async_context.get().request(
        route,
        cast(Any, _JsonSession(interaction._session)),
        payload=payload,
        proxy=http.proxy,
        proxy_auth=http.proxy_auth,
    )


def tolerate_lone_surrogates() -> None:
    """Fall back on Python's JSON parser for text with half of a surrogate pair.

    Discord may send such text, and orjson's error for it would close the gateway.
    """
    discord.utils._from_json = _loads


def _loads(text: Any) -> Any:
    try:
        return _fast_loads(text)
    except ValueError:
        return json.loads(text)

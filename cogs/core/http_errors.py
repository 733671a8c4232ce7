"""How a request to Discord can fail, and which of its waits are worth sitting out."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import aiohttp
import discord

# What a request raises when Discord refuses it, can't be reached, or doesn't answer in time.
REQUEST_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, EDITS_USED_UP, THREAD_ARCHIVED = 10003, 10008, 30046, 50083

LONG_WAIT = 1.5  # seconds
MAX_PROXY_WAIT = 3600

_has_other_routes = ContextVar("has_other_routes", default=False)


class TryLater(aiohttp.ClientError):
    """A refusal that discord.py would wait out, or would raise without saying how long to wait."""

    def __init__(self, status: int, retry_after: float, code: int = 0, *, by_proxy: bool = False) -> None:
        super().__init__(f"{status}, with a wait of {retry_after:.0f} s" if retry_after else str(status))
        self.status, self.retry_after, self.code, self.by_proxy = status, retry_after, code, by_proxy


@contextmanager
def without_long_waits() -> Iterator[None]:
    """Have requests raise TryLater instead of waiting, for a caller that retries or has another route."""
    token = _has_other_routes.set(True)
    try:
        yield
    finally:
        _has_other_routes.reset(token)


async def refusal_in(response: aiohttp.ClientResponse) -> TryLater | None:
    """What to raise for a 429 or 5xx, or None if discord.py should deal with it."""
    if response.content_type != "application/json":
        stated = response.headers.get("Retry-After", "")
        wait = min(float(stated), MAX_PROXY_WAIT) if stated.replace(".", "", 1).isdecimal() else 0
        if wait or response.status == 429 or _has_other_routes.get():
            return TryLater(response.status, wait, by_proxy=True)
        return None
    if not _has_other_routes.get():
        return None
    if response.status != 429:
        return TryLater(response.status, 0)
    body = await response.json()
    wait, code = float(body.get("retry_after", 0)), body.get("code", 0)
    if not body.get("global") and (wait > LONG_WAIT or code == EDITS_USED_UP):
        return TryLater(429, wait, code)
    return None


def status_of(error: BaseException) -> int:
    """The HTTP status, or 0 if there was no answer."""
    return getattr(error, "status", 0)


def code_of(error: BaseException) -> int:
    """Discord's own error code, or 0."""
    return error.code if isinstance(error, discord.HTTPException | TryLater) else 0


def wait_asked_by(error: BaseException) -> float:
    return error.retry_after if isinstance(error, TryLater) else 0


def describe(error: BaseException) -> str:
    """One line for a log. It quotes neither a proxy's page nor a URL, which may hold a token."""
    if isinstance(error, discord.HTTPException):
        return f"{error.status}, with a web page" if error.text.lstrip().startswith("<") else str(error)
    return str(error) if isinstance(error, TryLater) else type(error).__name__

"""Classifies failed requests to Discord, and decides whether to wait out a rate limit or raise `TryLater`."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import aiohttp
import discord

# What a request raises when Discord refuses it, can't be reached, or doesn't answer in time.
REQUEST_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)

# Discord's error codes. EDITS_USED_UP means that an old message has reached its limit of edits.
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, EDITS_USED_UP, THREAD_ARCHIVED = 10003, 10008, 30046, 50083
UNKNOWN_ROLE = 10011

LONG_WAIT = 1.5  # seconds; inside `without_long_waits`, a longer rate limit raises TryLater
MAX_PROXY_WAIT = 24 * 3600  # seconds; the cap on a Retry-After header from a proxy
USUAL_BAN = 60  # seconds, for one that doesn't say how long it lasts

_avoids_long_waits = ContextVar("avoids_long_waits", default=False)


class TryLater(aiohttp.ClientError):
    """A 429 or 5xx response, raised so that the caller can decide when and how to retry.

    discord.py would either sleep through it, or raise without saying how long to wait. `retry_after` is in
    seconds, and `by_proxy` means that it came from the proxy in front of Discord.
    """

    def __init__(self, status: int, retry_after: float, code: int = 0, *, by_proxy: bool = False) -> None:
        super().__init__(f"{status}, with a wait of {retry_after:.0f} s" if retry_after else str(status))
        self.status, self.retry_after, self.code, self.by_proxy = status, retry_after, code, by_proxy


@contextmanager
def without_long_waits() -> Iterator[None]:
    """Inside this block, a 5xx or a long rate limit raises TryLater instead of being waited out.

    It is for callers that retry by themselves, or have another way to send. discord.py still waits out short
    rate limits and the global one.
    """
    token = _avoids_long_waits.set(True)
    try:
        yield
    finally:
        _avoids_long_waits.reset(token)


async def retry_error_for(response: aiohttp.ClientResponse) -> TryLater | None:
    """What to raise for a 429 or 5xx, or None if discord.py should deal with it."""
    is_json, stated = response.content_type == "application/json", response.headers.get("Retry-After", "")
    stated_wait = min(float(stated), MAX_PROXY_WAIT) if stated.replace(".", "", 1).isdecimal() else 0
    # Discord's own rate limits have a Via header. A ban of this address has none, and may be JSON or a page.
    if response.status == 429 and not (is_json and response.headers.get("Via")):
        return TryLater(429, stated_wait or USUAL_BAN, by_proxy=True)
    if not is_json:
        is_raised = stated_wait or _avoids_long_waits.get()
        return TryLater(response.status, stated_wait, by_proxy=True) if is_raised else None
    if not _avoids_long_waits.get():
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


def retry_after_of(error: BaseException) -> float:
    """The seconds that an error says to wait before retrying, or 0."""
    return error.retry_after if isinstance(error, TryLater) else 0


def describe(error: BaseException) -> str:
    """One line for a log. It quotes neither a proxy's page nor a URL, which may hold a token."""
    if isinstance(error, discord.HTTPException):
        return f"{error.status}, with a web page" if error.text.lstrip().startswith("<") else str(error)
    return str(error) if isinstance(error, TryLater) else type(error).__name__

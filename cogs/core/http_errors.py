"""How a request to Discord can fail."""

import aiohttp
import discord

# What a request raises when Discord refuses it, or can't be reached.
REQUEST_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)


def describe(error: BaseException) -> str:
    """Text for a log, since a network error's own may quote a URL, and so an interaction's token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__

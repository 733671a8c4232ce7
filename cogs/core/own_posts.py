"""Keeps a post from being made twice, when Discord's answer to the first try never came."""

from collections.abc import Callable, Sequence
from hashlib import blake2b

import discord

from cogs.core.clock import snowflake_at
from cogs.ui.screen import control_ids
from engine.game import MINUTE

MESSAGES_SEARCHED = 500


def nonce_for(name: str) -> str:
    """Discord itself drops a post with the same nonce as an earlier one, for some minutes."""
    return blake2b(name.encode(), digest_size=12).hexdigest()


async def find_own_post(
    client: discord.Client, channel_id: int, tried_at: int, is_mark: Callable[[Sequence[str]], bool]
) -> int:
    """The id of a post that was tried but never confirmed, or 0 if it can't be found.

    It is known by one of its controls. `is_mark` is given the parts of each control's id.
    """
    channel = client.get_partial_messageable(channel_id)
    since = discord.Object(snowflake_at(tried_at - MINUTE))
    try:
        async for message in channel.history(limit=MESSAGES_SEARCHED, after=since):
            if message.author == client.user and any(
                is_mark(each.split(":")) for each in control_ids(message)
            ):
                return message.id
    except discord.Forbidden:
        pass
    return 0

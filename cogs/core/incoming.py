"""`IncomingMessage`: a lightweight view of a Discord message, with only the fields that the games need.

Building discord.py's `Message` costs more than playing a guess, and most messages are never looked at.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import discord

_USER_MESSAGE_TYPES = (discord.MessageType.default.value, discord.MessageType.reply.value)
EPHEMERAL = discord.MessageFlags.ephemeral.flag


class IncomingMessage(NamedTuple):
    id: int
    channel_id: int
    author_id: int
    display_name: str
    username: str
    has_member: bool  # false if `display_name` can't include a nickname, as in a message from history
    text: str  # empty for a bot's message, a system message or an edited message
    is_ephemeral: bool
    control_ids: list[str]
    reply_to: int | None

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> "IncomingMessage":
        """Build one from Discord's JSON for a message."""
        author, member = data["author"], data.get("member")
        is_typed = (
            not (author.get("bot") or data.get("edited_timestamp")) and data["type"] in _USER_MESSAGE_TYPES
        )
        reply_to = (data.get("message_reference") or {}).get("message_id")
        rows = data.get("components") or ()
        return cls(
            int(data["id"]),
            int(data["channel_id"]),
            int(author["id"]),
            (member and member.get("nick")) or author.get("global_name") or author["username"],
            author["username"],
            member is not None,
            data["content"] if is_typed else "",
            bool(data.get("flags", 0) & EPHEMERAL),
            [control.get("custom_id", "") for row in rows for control in row.get("components", ())],
            int(reply_to) if reply_to else None,
        )

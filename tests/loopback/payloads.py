"""Discord's ids, and the JSON of the things that never change."""

import itertools
import time
import zlib
from collections.abc import Collection
from datetime import UTC, datetime
from typing import Any

from discord import Permissions

Json = dict[str, Any]

EPOCH_MS = 1420070400000
LONG_AGO = "2024-01-01T00:00:00+00:00"
APP_ID = "900000000000000001"
BOT_TOKEN = "OTAwMDAwMDAwMDAwMDAwMDAx.loopbk.not-a-real-token-for-local-tests"
BOT: Json = {"id": APP_ID, "username": "Twist", "discriminator": "0", "avatar": None, "bot": True}
LONE_SURROGATE = "\ud83d"  # half an emoji, as a client that cuts text short can send
EPHEMERAL, LOADING = 1 << 6, 1 << 7
PLAY = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    add_reactions=True,
    read_message_history=True,
    use_application_commands=True,
    use_external_apps=True,
    connect=True,
).value
MANAGE = Permissions(manage_guild=True, manage_messages=True).value
MEMBER: Json = {"roles": [], "joined_at": LONG_AGO, "deaf": False, "mute": False, "flags": 0}

_serial = itertools.count()


class Clock:
    """Discord's clock, which need not agree with the host's. All the worlds in a process share one."""

    ahead = 0.0

    @classmethod
    def now(cls) -> float:
        return time.time() + cls.ahead


def snowflake(age: float = 0) -> str:
    millis = int((Clock.now() - age) * 1000) - EPOCH_MS
    return str(millis << 22 | next(_serial) % (1 << 22))


def timestamp(age: float = 0) -> str:
    return datetime.fromtimestamp(Clock.now() - age, UTC).isoformat()


def age_of(snowflake: str) -> float:
    return Clock.now() - ((int(snowflake) >> 22) + EPOCH_MS) / 1000


def permission_bits(names: Collection[str]) -> int:
    return Permissions(**dict.fromkeys(names, True)).value


def shard_of(guild: str | None, count: int) -> int:
    return (int(guild or 0) >> 22) % count


def user_id(name: str) -> int:
    return 2 * 10**17 + zlib.crc32(name.encode(errors="surrogatepass"))


def user(name: str) -> Json:
    # The account name differs from the name shown, so that a bot that prints the wrong one is caught.
    return {
        "id": str(user_id(name)),
        "username": "account",
        "global_name": name,
        "discriminator": "0",
        "avatar": None,
    }


def role(role_id: str, name: str, permissions: int, position: int) -> Json:
    return {"id": role_id, "name": name, "permissions": str(permissions), "position": position, "colors": {}}


def reply_fields(original: Json) -> Json:
    """What makes a message a reply to another."""
    reference = {"type": 0, "message_id": original["id"], "channel_id": original["channel_id"]}
    return {"type": 19, "message_reference": reference}


def application(message_content: bool) -> Json:
    return {
        "id": APP_ID,
        "name": "Twist",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user("owner"),
        "verify_key": "",
        "flags": message_content << 19,
    }


def blank_message(channel_id: str, author: Json, age: float) -> Json:
    return {
        "id": snowflake(age),
        "channel_id": channel_id,
        "author": author,
        "type": 0,
        "timestamp": timestamp(age),
        "edited_timestamp": None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "content": "",
        "embeds": [],
        "components": [],
        "attachments": [],
        "flags": 0,
    }

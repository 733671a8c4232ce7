"""The checks on a message that the bot sends or edits, whichever route it uses."""

from typing import Any

from tests.loopback.channels import Channel
from tests.loopback.limits import Refused, check_body
from tests.loopback.mentions import pinged_roles, pinged_users
from tests.loopback.messages import Message
from tests.loopback.payloads import BOT, LOADING, Json


def post(channel: Channel, body: Json, **fields: Any) -> Message:
    check_body(body)
    if channel.deleted:
        raise Refused(404, 10003, "unknown channel")
    if channel.locked:
        raise Refused(403, 160005, "thread locked")
    filled = any(body.get(key) for key in ("content", "embeds", "components", "attachments"))
    if not (filled or (body.get("flags") or 0) & LOADING):
        raise Refused(400, 50006, "empty message")
    message = channel.post(BOT, body, **fields)
    if body.get("content") and not message.ephemeral:
        by_token = message.interaction is not None
        message.pinged_users = pinged_users(channel, body, by_token=by_token)
        message.pinged_roles = pinged_roles(channel, body, by_token=by_token)
        channel.role_pings += message.pinged_roles
    return message


def update(message: Message, body: Json) -> Json:
    check_body(body)
    if message.deleted:
        raise Refused(404, 10008, "unknown message")
    require_active(message.channel)
    message.update(body)
    return message.payload()


def require_active(channel: Channel) -> None:
    if channel.archived:
        raise Refused(400, 50083, "thread archived")

"""Whom a new message from the bot notifies. An edit notifies nobody, and neither does an embed."""

import re

from tests.loopback.channels import Channel
from tests.loopback.guilds import Role
from tests.loopback.payloads import Json


def pinged_roles(channel: Channel, body: Json, *, by_token: bool) -> list[Role]:
    """The roles that a message notifies. A role must be mentionable, unless the bot has Mention Everyone."""
    roles = channel.server.roles if channel.server else {}
    named = [roles[key] for key in _allowed(body, "roles", r"<@&(\d+)>", by_token) if key in roles]
    return [role for role in named if role.mentionable or channel.permissions.mention_everyone]


def pinged_users(channel: Channel, body: Json, *, by_token: bool) -> list[str]:
    """The names of the users whom a message notifies."""
    users = channel.world.users
    return [
        users[key]["global_name"] for key in _allowed(body, "users", r"<@!?(\d+)>", by_token) if key in users
    ]


def _allowed(body: Json, kind: str, pattern: str, by_token: bool) -> list[str]:
    """The ids that the content mentions and `allowed_mentions` lets through."""
    rules = body.get("allowed_mentions")
    if rules is None:
        rules = {"parse": ["users"] if by_token else ["users", "roles"]}
    listed = {str(key) for key in rules.get(kind) or ()}
    found = dict.fromkeys(re.findall(pattern, body.get("content") or ""))
    return [key for key in found if kind in rules.get("parse", ()) or key in listed]

"""The REST routes that the model serves."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

_CHANNEL = r"/channels/(?P<channel>\d+)"
_MESSAGE = _CHANNEL + r"/messages/(?P<message>\d+)"
_GUILD = r"/guilds/(?P<guild>\d+)"
_MEMBER = _GUILD + r"/members/(?P<user>\d+)"
_WEBHOOK = r"/webhooks/\d+/(?P<token>\w+)"
_WEBHOOK_MESSAGE = _WEBHOOK + r"/messages/(?P<message>\d+|@original)"
# name: (methods, path, rate limit). The busiest come first.
ROUTES = {
    "token_edit": ("PATCH", _WEBHOOK_MESSAGE, "token"),
    "token_delete": ("DELETE", _WEBHOOK_MESSAGE, "token"),
    "token_read": ("GET", _WEBHOOK_MESSAGE, "token"),
    "follow_up": ("POST", _WEBHOOK, "token"),
    "callback": ("POST", r"/interactions/\d+/(?P<token>\w+)/callback", "token"),
    "send": ("POST", _CHANNEL + "/messages", "send"),
    "history": ("GET", _CHANNEL + "/messages", "read"),
    "read": ("GET", _MESSAGE, "read"),
    "edit": ("PATCH", _MESSAGE, "edit"),
    "delete": ("DELETE", _MESSAGE, "delete"),
    "react": ("PUT", _MESSAGE + "/reactions/(?P<emoji>[^/]+)/@me", "react"),
    "channel": ("GET", _CHANNEL, "read"),
    "join_thread": ("PUT POST", _CHANNEL + "/thread-members/@me", "read"),
    "add_role": ("PUT", _MEMBER + r"/roles/(?P<role>\d+)", "member"),
    "remove_role": ("DELETE", _MEMBER + r"/roles/(?P<role>\d+)", "member"),
    "member": ("GET", _MEMBER, "read"),
    "roles": ("GET", _GUILD + "/roles", "read"),
    "open_dm": ("POST", "/users/@me/channels", None),
    "me": ("GET", "/users/@me", None),
    "application": ("GET", "/(?:oauth2/)?applications/@me", None),
    "gateway": ("GET", "/gateway(?:/bot)?", None),
    "commands": ("GET PUT", r"/applications/\d+/commands", None),
}
TOKEN_ROUTES = {name for name, (_, _, limit) in ROUTES.items() if limit == "token"}


@dataclass(slots=True)
class Call:
    method: str
    path: Mapping[str, str]  # the route's named parts
    query: Mapping[str, str]
    body: Any

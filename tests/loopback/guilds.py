"""Servers: how the app is installed in each, and their roles."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from discord import Permissions

from tests.loopback import payloads
from tests.loopback.gateway import GUILDS, Event
from tests.loopback.payloads import BOT, MEMBER, PLAY, Json, permission_bits, snowflake

if TYPE_CHECKING:
    from tests.loopback.channels import Channel
    from tests.loopback.world import World

BELOW_BOT, BOT_POSITION, ABOVE_BOT = 1, 2, 3
EXTERNAL_APPS = Permissions.use_external_apps.flag


@dataclass(eq=False)
class Role:
    server: Guild
    name: str
    position: int
    mentionable: bool = False
    managed: bool = False  # it belongs to an app, and nobody can give it
    permissions: int = 0
    id: str = field(default_factory=snowflake)
    holders: set[str] = field(default_factory=set)  # by name

    def __repr__(self) -> str:
        return f"<Role {self.name}>"

    def delete(self) -> None:
        del self.server.roles[self.id]
        self.server.tell("GUILD_ROLE_DELETE", {"guild_id": self.server.id, "role_id": self.id})

    def payload(self) -> Json:
        return {
            **payloads.role(self.id, self.name, self.permissions, self.position),
            "mentionable": self.mentionable,
            "managed": self.managed,
        }


class Guild:
    def __init__(self, world: World, guild_id: str, *, has_app: bool = True, has_bot: bool = True) -> None:
        self.world, self.id, self.has_app, self.has_bot = world, guild_id, has_app, has_bot
        self.locale = "en-US"
        self.external_apps = True  # whether members have Use External Apps
        self.departed: set[str] = set()  # the names of those who have left; anyone else is a member
        self.channels: list[Channel] = []
        self.bot_role = Role(self, "Twist", BOT_POSITION, managed=True)
        self.roles = {self.bot_role.id: self.bot_role}
        world.guilds[guild_id] = self

    @property
    def member_permissions(self) -> int:
        return PLAY if self.external_apps else PLAY & ~EXTERNAL_APPS

    @property
    def bot_manages_roles(self) -> bool:
        return Permissions(self.bot_role.permissions).manage_roles

    def role(self, name: str, *, above_bot: bool = False, mentionable: bool = False) -> Role:
        role = Role(self, name, ABOVE_BOT if above_bot else BELOW_BOT, mentionable)
        self.roles[role.id] = role
        self.tell("GUILD_ROLE_CREATE", {"guild_id": self.id, "role": role.payload()})
        return role

    def grant(self, *permissions: str) -> None:
        """Give the bot's role permissions, in every channel."""
        self._set_bot_permissions(self.bot_role.permissions | permission_bits(permissions))

    def revoke(self, *permissions: str) -> None:
        self._set_bot_permissions(self.bot_role.permissions & ~permission_bits(permissions))

    def add_bot(self) -> None:
        self.has_app = self.has_bot = True
        self.tell("GUILD_CREATE", self.payload())

    def remove_app(self) -> None:
        self.tell("GUILD_DELETE", {"id": self.id})
        self.has_app = self.has_bot = False

    def tell(self, name: str, data: Json, intent: int = GUILDS, private: bool = False) -> None:
        """Send the bot an event, if it is a member."""
        if self.has_bot:
            self.world.gateway.dispatch(Event(name, data, self.id, intent, private))

    def member(self, user: Json) -> Json:
        if user is BOT:
            return {**MEMBER, "roles": [self.bot_role.id]}
        held = [role.id for role in self.roles.values() if user["global_name"] in role.holders]
        return {**MEMBER, "roles": held}

    def role_payloads(self) -> list[Json]:
        everyone = payloads.role(self.id, "@everyone", self.member_permissions, 0)
        return [everyone, *(role.payload() for role in self.roles.values())]

    def payload(self) -> Json:
        listed = [each for each in self.channels if not (each.deleted or each.archived or each.is_hidden)]
        return {
            "id": self.id,
            "name": "Server",
            "owner_id": str(payloads.user_id("owner")),
            "member_count": 50,
            "unavailable": False,
            "preferred_locale": self.locale,
            "roles": self.role_payloads(),
            "members": [{**self.member(BOT), "user": BOT}],
            "channels": [channel.payload() for channel in listed if not channel.parent],
            "threads": [channel.payload_for_bot() for channel in listed if channel.parent],
        }

    def _set_bot_permissions(self, permissions: int) -> None:
        hidden = [channel for channel in self.channels if channel.is_hidden]
        self.bot_role.permissions = permissions
        self.tell("GUILD_ROLE_UPDATE", {"guild_id": self.id, "role": self.bot_role.payload()})
        self.reveal(hidden)

    def reveal(self, were_hidden: list[Channel]) -> None:
        """Tell the bot of those private threads that a new permission lets it see."""
        for thread in were_hidden:
            if thread.parent and not (thread.is_hidden or thread.deleted or thread.archived):
                threads = [
                    each for each in self.payload()["threads"] if each["parent_id"] == thread.parent.id
                ]
                synced = {"channel_ids": [thread.parent.id], "threads": threads, "members": []}
                self.tell("THREAD_LIST_SYNC", {"guild_id": self.id, **synced})

"""Channels of every kind, and what their moderators can do to them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from discord import ChannelType, Intents, Permissions

from tests.loopback import payloads
from tests.loopback.commands import IN_BOT_DM, IN_OTHER_DM, IN_SERVER
from tests.loopback.gateway import Event
from tests.loopback.guilds import Guild, Role
from tests.loopback.messages import Interaction, Message, Version
from tests.loopback.payloads import APP_ID, LONG_AGO, MEMBER, PLAY, Json, permission_bits, shard_of, snowflake

if TYPE_CHECKING:
    from tests.loopback.world import World

# All that an app may do in a DM that its bot is not part of.
AMONG_USERS = Permissions(embed_links=True, attach_files=True, mention_everyone=True).value


class Channel:
    """A server's channel, a thread (it has a parent) or a DM (it has recipients and no server)."""

    def __init__(
        self,
        world: World,
        server: Guild | None,
        kind: ChannelType = ChannelType.text,
        parent: Channel | None = None,
        recipients: Sequence[Json] = (),
    ) -> None:
        self.world, self.server, self.kind, self.parent = world, server, kind, parent
        self.recipients = recipients
        self.id, self.guild = snowflake(), server.id if server else None
        self.by_id: dict[str, Message] = {}
        self.versions: list[Version] = []
        self.role_pings: list[Role] = []  # one for each time that a role's holders were notified
        self.requests = 0  # that the bot has made of it, or with one of its tokens
        self.deleted = self.archived = self.locked = self.bot_joined = False
        self._denied = self._allowed = 0
        world.by_id[self.id] = self
        if server:
            server.channels.append(self)

    @property
    def messages(self) -> list[Message]:
        return sorted(self.by_id.values(), key=lambda message: int(message.id))

    @property
    def from_bot(self) -> list[Message]:
        """The bot's messages that everyone sees."""
        return [message for message in self.messages if message.by_bot and not message.ephemeral]

    @property
    def screen(self) -> str:
        return "\n\n".join(message.text for message in self.from_bot)

    @property
    def orphans(self) -> list[Message]:
        """The messages that someone sees headed "Original message was deleted"."""
        return [message for message in self.messages if message.is_orphan]

    @property
    def permissions(self) -> Permissions:
        """The bot's permissions here, as an interaction reports them. A thread has its parent's."""
        if self.server is None:
            return Permissions(PLAY if self.context == IN_BOT_DM else AMONG_USERS)
        own = self.parent or self
        granted = Permissions((PLAY | self.server.bot_role.permissions) & ~own._denied | own._allowed)
        return granted if granted.view_channel else Permissions.none()

    @property
    def context(self) -> int:
        if self.server:
            return IN_SERVER
        return IN_BOT_DM if self.kind is ChannelType.private and len(self.recipients) == 1 else IN_OTHER_DM

    @property
    def has_bot(self) -> bool:
        """Whether the bot user is in this channel's server or DM."""
        return self.server.has_bot if self.server else self.context == IN_BOT_DM

    @property
    def is_hidden(self) -> bool:
        """Whether this is a private thread that the bot can't see."""
        is_private = self.kind is ChannelType.private_thread
        return is_private and not (self.bot_joined or self.permissions.manage_threads)

    @property
    def is_heard(self) -> bool:
        """Whether the bot gets this channel's messages, and may make requests of it."""
        return self.has_bot and self.permissions.view_channel and not self.is_hidden

    def shard(self, count: int) -> int:
        return shard_of(self.guild, count)

    def sibling(self, kind: str = "text") -> Channel:
        """Another channel of this server: "text", "news", "forum", "voice" or "stage_voice"."""
        channel = Channel(self.world, self._own_server(), ChannelType[kind])
        channel._changed("CREATE")
        return channel

    def thread(self, *, private: bool = False) -> Channel:
        """A new thread. In a forum it is a post."""
        if self.kind is not ChannelType.text and (private or self.kind is not ChannelType.forum):
            raise LookupError(f"a {self.kind} channel has no such threads")
        kind = ChannelType.private_thread if private else ChannelType.public_thread
        thread = Channel(self.world, self.server, kind, parent=self)
        thread._changed("CREATE", newly_created=True)
        return thread

    def add_bot(self) -> None:
        """Make the bot a member of this thread, as mentioning it does."""
        if not self.parent:
            raise LookupError("only a thread has members")
        self.bot_joined = True
        self._changed("CREATE")

    def deny(self, *permissions: str) -> None:
        bits = permission_bits(permissions)
        self._overwrite(self._denied | bits, self._allowed & ~bits)

    def allow(self, *permissions: str) -> None:
        bits = permission_bits(permissions)
        self._overwrite(self._denied & ~bits, self._allowed | bits & ~PLAY)

    def archive(self, *, locked: bool = False) -> None:
        self.archived, self.locked = True, locked
        self._changed("UPDATE")

    def delete(self) -> None:
        """Delete the channel. The bot gets one event for it, and none for its messages or threads."""
        self._changed("DELETE")
        for channel in self.world.by_id.values():
            if self in (channel, channel.parent):
                channel.deleted = True
                for message in channel.by_id.values():
                    message.deleted = True
                channel.by_id.clear()

    def kick_bot(self) -> None:
        self._own_server().remove_app()

    def post(
        self, author: Json, body: Json, age: float = 0, interaction: Interaction | None = None, **fields: Any
    ) -> Message:
        if self.archived and not self.locked:
            self.archived = False
            self._changed("UPDATE")
        if self.is_hidden and f"<@{APP_ID}>" in (body.get("content") or ""):
            self.add_bot()
        message = Message(self, payloads.blank_message(self.id, author, age), interaction)
        self.by_id[message.id] = message
        message.write(body, "MESSAGE_CREATE", **{"flags": body.get("flags") or 0, **fields})
        return message

    def announce(self, name: str, data: Json, about: Message) -> None:
        """Tell the bot of a change to a message, even its own. An ephemeral one comes as if from a DM."""
        if self.has_bot and (self.server is None or about.ephemeral):
            self.world.gateway.dispatch(Event(name, data, None, Intents.dm_messages.flag))
        elif self.server and self.is_heard:
            member = {} if about.interaction else {"member": self.server.member(about.data["author"])}
            data = {**data, "guild_id": self.guild, **member}
            self.server.tell(name, data, Intents.guild_messages.flag, about.private)

    def payload(self) -> Json:
        common = {"id": self.id, "type": self.kind.value}
        if self.server is None:
            group = {"name": None, "icon": None, "owner_id": self.recipients[0]["id"]}
            return {
                **common,
                "recipients": self.recipients,
                **(group if self.kind is ChannelType.group else {}),
            }
        last = max(self.by_id, key=int, default=None)
        common |= {"guild_id": self.guild, "name": "games", "last_message_id": last}
        if self.parent:
            state = {"archived": self.archived, "locked": self.locked}
            return common | {
                "parent_id": self.parent.id,
                "owner_id": str(payloads.user_id("owner")),
                "message_count": len(self.by_id),
                "member_count": 1,
                "thread_metadata": {**state, "auto_archive_duration": 1440, "archive_timestamp": LONG_AGO},
            }
        overwrite = {"id": APP_ID, "type": 1, "allow": str(self._allowed), "deny": str(self._denied)}
        overwrites = [overwrite] if self._denied or self._allowed else []
        sound = {"bitrate": 64000, "user_limit": 0, "rtc_region": None} if self.is_vocal else {}
        return {**common, **sound, "position": 0, "permission_overwrites": overwrites}

    def payload_for_bot(self) -> Json:
        """The channel's JSON as the gateway sends it, where a thread says whether the bot is a member."""
        member = {"id": self.id, "user_id": APP_ID, "join_timestamp": MEMBER["joined_at"], "flags": 0}
        return {**self.payload(), **({"member": member} if self.bot_joined else {})}

    @property
    def is_vocal(self) -> bool:
        return self.kind in (ChannelType.voice, ChannelType.stage_voice)

    def _own_server(self) -> Guild:
        if self.server is None:
            raise LookupError("a DM has no server")
        return self.server

    def _overwrite(self, denied: int, allowed: int) -> None:
        if self.parent or self.server is None:
            raise LookupError("a thread or a DM has no permissions of its own")
        hidden = [channel for channel in self.server.channels if channel.is_hidden]
        self._denied, self._allowed = denied, allowed
        self._changed("UPDATE")
        self.server.reveal(hidden)

    def _changed(self, how: str, **extra: Any) -> None:
        if self.server and not self.is_hidden:
            self.server.tell(
                f"{'THREAD' if self.parent else 'CHANNEL'}_{how}", self.payload_for_bot() | extra
            )

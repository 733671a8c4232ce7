"""The REST routes that use the bot's own token, as far as a game bot needs them. Each is a method."""

from discord import ChannelType

from tests.loopback import commands
from tests.loopback.channels import Channel
from tests.loopback.guilds import Guild, Role
from tests.loopback.limits import NONCE_LIFE, OLD_EDITS, OLD_MESSAGE, Buckets, Refused
from tests.loopback.messages import Message
from tests.loopback.payloads import APP_ID, BOT, Clock, Json, application, reply_fields
from tests.loopback.routes import Call
from tests.loopback.world import World
from tests.loopback.writing import post, require_active, update


class Api:
    def __init__(self, world: World) -> None:
        self.world = world
        self._buckets = Buckets()
        self._nonces: dict[str, tuple[float, Message]] = {}

    def me(self, call: Call) -> Json:
        return BOT

    def application(self, call: Call) -> Json:
        installs = {str(kind): {} for kind in self.world.install_types}
        details = {"integration_types_config": installs, "privacy_policy_url": self.world.privacy_policy}
        return application(self.world.message_content) | details

    def gateway(self, call: Call) -> Json:
        starts = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self.world.gateway.url, "shards": self.world.shards, "session_start_limit": starts}

    def commands(self, call: Call) -> list[Json]:
        world = self.world
        if call.method == "PUT":
            ids = {command["name"]: command["id"] for command in world.commands}
            world.commands = [
                commands.stored(new, ids.get(new["name"]), world.install_types) for new in call.body
            ]
            world.commands_as_sent = call.body
        elif call.query.get("with_localizations", "").lower() not in ("true", "1"):
            return commands.without_localizations(world.commands)
        return world.commands

    def open_dm(self, call: Call) -> Json:
        """Opening succeeds even when the user's DMs are closed. It is the first message that fails."""
        user = self.world.users.get(str(call.body["recipient_id"]))
        if user is None:
            raise Refused(400, 50033, "invalid recipient")
        return self.world.dm(user["global_name"]).payload()

    def channel(self, call: Call) -> Json:
        return self._channel(call).payload_for_bot()

    def join_thread(self, call: Call) -> None:
        thread = self._channel(call)
        if not thread.parent:
            raise Refused(400, 50024, "not a thread")
        require_active(thread)
        thread.add_bot()

    def history(self, call: Call) -> list[Json]:
        """Newest first. Without the permission the list is empty, and there is no error."""
        channel, limit = self._channel(call), int(call.query.get("limit", 50))
        if not 1 <= limit <= 100:
            raise Refused(400, 50035, "limit is not 1 to 100")
        _require_connect(channel)
        if not channel.permissions.read_message_history:
            return []
        after, before = int(call.query.get("after", 0)), int(call.query.get("before", 1 << 64))
        found = [each for each in channel.messages if after < int(each.id) < before and not each.ephemeral]
        page = found[:limit] if "after" in call.query else found[-limit:]
        return [self._readable(message) for message in reversed(page)]

    def send(self, call: Call) -> Json:
        channel, body = self._channel(call), call.body
        if channel.kind is ChannelType.forum:
            raise Refused(400, 40058, "send to a forum")
        _require(channel, "send_messages_in_threads" if channel.parent else "send_messages")
        if channel.recipients and channel.recipients[0]["global_name"] in self.world.closed_dms:
            raise Refused(403, 50007, "direct messages closed")
        if body.get("message_reference") and not channel.permissions.read_message_history:
            raise Refused(400, 160002, "reply without message history")
        if body.get("embeds") and not body.get("content"):
            _require(channel, "embed_links")
        nonce = {"nonce": body["nonce"]} if "nonce" in body else {}
        sent_at, message = self._nonces.get(str(body.get("nonce")), (0.0, None))
        if not (message and body.get("enforce_nonce") and Clock.now() - sent_at < NONCE_LIFE):
            replies_to = _replied_to(channel, body)
            reply = reply_fields(replies_to.data) if replies_to else {}
            message = post(channel, _permitted(channel, body), **nonce, **reply)
            message.replies_to = replies_to
            if nonce:
                self._nonces[str(body["nonce"])] = Clock.now(), message
        return message.payload()

    def read(self, call: Call) -> Json:
        _require_connect(self._channel(call))
        return self._readable(self._message(call, "read_message_history"))

    def edit(self, call: Call) -> Json:
        message = self._message(call)
        if not message.by_bot:
            raise Refused(403, 50005, "another user's message")
        if message.age > OLD_MESSAGE:
            self._buckets[OLD_EDITS, message.channel.id].take(code=30046)
        return update(message, _permitted(message.channel, call.body))

    def delete(self, call: Call) -> None:
        message = self._message(call)
        if not message.by_bot:
            _require(message.channel, "manage_messages")
        message.delete()

    def react(self, call: Call) -> None:
        message = self._message(call, "add_reactions", "read_message_history")
        require_active(message.channel)
        if call.path["emoji"] not in message.reactions:
            message.reactions.append(call.path["emoji"])

    def roles(self, call: Call) -> list[Json]:
        return self._guild(call).role_payloads()

    def member(self, call: Call) -> Json:
        user = self._member(call)
        return {**self._guild(call).member(user), "user": user}

    def add_role(self, call: Call) -> None:
        self._role_to_give(call).holders.add(self._member(call)["global_name"])

    def remove_role(self, call: Call) -> None:
        self._role_to_give(call).holders.discard(self._member(call)["global_name"])

    def _guild(self, call: Call) -> Guild:
        guild = self.world.guilds.get(call.path["guild"])
        if guild is None or not guild.has_bot:
            raise Refused(404, 10004, "unknown guild")
        return guild

    def _member(self, call: Call) -> Json:
        if call.path["user"] == APP_ID and call.method == "GET":
            return BOT
        user = self.world.users.get(call.path["user"])
        if user is None or user["global_name"] in self._guild(call).departed:
            raise Refused(404, 10007, "unknown member")
        return user

    def _role_to_give(self, call: Call) -> Role:
        """The role in a request. The bot needs Manage Roles, and a role of its own above that one."""
        guild = self._guild(call)
        role = guild.roles.get(call.path["role"])
        if role is None:
            raise Refused(404, 10011, "unknown role")
        if not guild.bot_manages_roles or role.managed or role.position >= guild.bot_role.position:
            raise Refused(403, 50013, "missing permissions")
        return role

    def _readable(self, message: Message) -> Json:
        """A message as the bot may read it.

        Over REST, access to content depends on the application's Message Content setting, not on a session's
        intents.
        """
        hidden = message.private and not self.world.message_content
        return {**message.payload(), "content": ""} if hidden else message.payload()

    def _channel(self, call: Call) -> Channel:
        channel = self.world.by_id.get(call.path["channel"])
        if channel is None or channel.deleted:
            raise Refused(404, 10003, "unknown channel")
        if not channel.is_heard:
            raise Refused(403, 50001, "missing access")
        return channel

    def _message(self, call: Call, *permissions: str) -> Message:
        channel = self._channel(call)
        _require(channel, *permissions)
        message = channel.by_id.get(call.path["message"])
        if message is None or message.ephemeral:
            raise Refused(404, 10008, "unknown message")
        return message


def _require(channel: Channel, *permissions: str) -> None:
    if not all(getattr(channel.permissions, name) for name in permissions):
        raise Refused(403, 50013, "missing permissions")


def _require_connect(channel: Channel) -> None:
    """Reading the chat of a voice or stage channel takes Connect."""
    if channel.is_vocal and not channel.permissions.connect:
        raise Refused(403, 50001, "missing access")


def _replied_to(channel: Channel, body: Json) -> Message | None:
    reference = body.get("message_reference")
    if not reference:
        return None
    message = channel.by_id.get(str(reference["message_id"]))
    if message and not message.ephemeral:
        return message
    if reference.get("fail_if_not_exists", True):
        raise Refused(400, 50035, "reply to an unknown message")
    return None


def _permitted(channel: Channel, body: Json) -> Json:
    """Without Attach Files an upload is refused. Without Embed Links the embeds just vanish."""
    if any("url" in file for file in body.get("attachments") or ()):
        _require(channel, "attach_files")
    return body if channel.permissions.embed_links else {**body, "embeds": []}

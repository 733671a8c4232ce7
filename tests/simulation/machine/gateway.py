"""One bot's gateway connection: it delivers SimCord's events in order, and can be lost and regained."""

import asyncio
from collections import deque

from simcord.backend import serializers
from simcord.backend.access import channel_accessible
from simcord.gateway import FakeGateway

SHARD = 0
LATENCY = 0.02


class Gateway:
    def __init__(self, backend, bot):
        self._backend, self._bot = backend, bot
        self._parser = FakeGateway(backend, bot._connection)
        self._undelivered = deque()
        self._has_work = asyncio.Event()
        self._has_session = self._is_connected = False

    async def connect(self):
        """Stands in for the client's own `connect`, so it runs for as long as the bot does."""
        self._bot._connection.shard_count, self._bot._connection.shard_ids = 1, [SHARD]
        self.identify()
        while await self._has_work.wait():
            await asyncio.sleep(LATENCY)
            self._has_work.clear()
            while self._is_connected and self._undelivered:
                self._parser.feed(*self._undelivered.popleft())
                await asyncio.sleep(0)

    def hear(self, event, payload):
        """Queue one of SimCord's events, if Discord would send it to the bot."""
        if self._has_session and self._is_for_bot(event, payload):
            self._undelivered.append((event, payload))
            self._has_work.set()

    def disconnect(self):
        """Withhold events from now on. This starts the bot's listeners, so call it in its context."""
        self._is_connected = False
        self._bot.dispatch("disconnect")
        self._bot.dispatch("shard_disconnect", SHARD)

    def resume(self):
        """Go on with the same session, which replays the events that were withheld."""
        self._is_connected = True
        self.hear("RESUMED", {"__shard_id__": SHARD})

    def identify(self):
        """Begin a new session. Whatever was withheld is lost."""
        backend = self._backend
        self._undelivered.clear()
        self._has_session = self._is_connected = True
        guilds = [guild for guild in backend.guilds.values() if backend.bot_user.id in guild.members]
        ready = {
            "user": dict(serializers.user_payload(backend.bot_user)),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "shard": [SHARD, 1],
        }
        self.hear("READY", ready)
        for guild in guilds:
            self.hear(
                "GUILD_CREATE", {**serializers.guild_create_payload(backend, guild), "unavailable": False}
            )

    def _is_for_bot(self, event, payload):
        backend = self._backend
        if event == "MESSAGE_UPDATE":
            return False  # the bot ignores these, and copying each would be much of the cost of a run
        if event.startswith("MESSAGE_"):
            return channel_accessible(backend, int(payload["channel_id"]), backend.bot_user.id)
        guild_id = payload.get("guild_id")
        return not guild_id or backend.bot_user.id in backend.guilds[int(guild_id)].members

"""The demo's simulated Discord server: its members, roles, channels and clock, and a lock on acting."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, cast

import discord
from simcord import ChannelHandle, Env, MemberActor, RoleHandle, UserHandle
from simcord.backend.models import Message

Json = dict[str, Any]
Entity = MemberActor | RoleHandle | ChannelHandle

DM = "dm"
CHANNELS = ("games", "lounge")
LOCALES = {
    "en-US": "English, US",
    "en-GB": "English, UK",
    "de": "Deutsch",
    "es-ES": "Español",
    "fr": "Français",
    "nl": "Nederlands",
    "pt-BR": "Português",
}
# The clock advances at most this far at once. After a laptop has slept, a single step over the whole gap
# could exceed SimCord's time limit.
MAX_STEP_SECONDS = 600


@dataclass(frozen=True, slots=True)
class Seat:
    """One member in one channel, or in their DM with the bot."""

    member: MemberActor
    channel: ChannelHandle

    @property
    def is_dm(self) -> bool:
        return self.channel.guild is None

    @property
    def actor(self) -> MemberActor | UserHandle:
        return self.member.user if self.is_dm else self.member


class World:
    def __init__(self, env: Env, wall_clock: Callable[[], float] = time.time) -> None:
        """Build the server in an `env` that hasn't started.

        Scores are stored under ids, so each member, role and channel must get the same id in every run.
        SimCord hands out ids in order. So create everything that has an id before the clock moves or the bot
        registers a command, and add anything new after the existing ones.
        """
        self.env = env
        ann, bob, cleo, rival = map(env.create_user, ("Ann", "Bob", "Cleo", "Rival"))
        guild = env.create_guild("Word games", owner=ann)
        powers = discord.Permissions(manage_guild=True, manage_messages=True)
        managers = guild.create_role("Managers", permissions=powers)
        regulars = guild.create_role("Regulars", mentionable=True)
        self.manager = guild.add_member(ann, roles=[managers, regulars])
        self.players = [self.manager, guild.add_member(bob, roles=[regulars]), guild.add_member(cleo)]
        self.rival = guild.add_member(rival)
        self.roles = [managers, regulars]
        self.channels = {name: guild.create_text_channel(name) for name in CHANNELS}
        self._dms = {player.id: player.user.dm_channel for player in self.players}

        self.has_rival = False
        # each command's name, by the id of the message that answered it
        self.commands_used: dict[int, str] = {}
        self.late_notes: dict[int, str] = {}  # why a typed word came too late, by its message's id
        self.watchers: set[asyncio.Event] = set()  # each is set when there may be something new to show
        self._lock = asyncio.Lock()
        self._locale = "en-US"
        self._wall_clock = wall_clock
        env.backend.advance_clock(max(0, wall_clock() - self.now))
        # How far the simulated clock is ahead of the host's: 0, unless the host's date is earlier than the
        # date at which SimCord starts.
        self._ahead = self.now - wall_clock()
        # Subscribe before the bot does, so that each event passes through `_on_event` first.
        env.backend.subscribers.append(self._on_event)

    @property
    def now(self) -> float:
        return self.env.now().timestamp()

    def seconds_since(self, host_time: float) -> float:
        """How far the simulated clock has moved since a time on the host's clock."""
        return self.now - self._ahead - host_time

    def seat(self, member: str, channel: str) -> Seat:
        """The seat for a member's name and a channel's name.

        A new tab knows no names yet, so an unknown member means the manager, and an unknown channel means the
        first one.
        """
        player = next((player for player in self.players if player.name == member), self.manager)
        if channel == DM:
            return Seat(player, self._dms[player.id])
        return Seat(player, self.channels.get(channel, self.channels[CHANNELS[0]]))

    def messages(self, seat: Seat) -> list[Message]:
        """What the member can see in the channel, oldest first."""
        stored = self.env.backend.messages.get(seat.channel.id, {})
        return [message for message in stored.values() if message.visible_to(seat.member.id)]

    def entities(self, kind: str, seat: Seat) -> list[Entity]:
        """All that an option or a menu of this kind can name: user, role, mentionable or channel."""
        if seat.is_dm:
            return [seat.member] if kind in ("user", "mentionable") else []
        members: list[Entity] = [*self.players, self.rival]
        kinds: dict[str, list[Entity]] = {
            "user": members,
            "role": [*self.roles],
            "mentionable": [*members, *self.roles],
            "channel": [*self.channels.values()],
        }
        return kinds[kind]

    @asynccontextmanager
    async def turn(self, locale: str = "en-US") -> AsyncIterator[None]:
        """Take the lock for acting in the server, and advance the simulated clock to the present.

        The lock is needed because SimCord refuses an action that overlaps another. Interactions made inside
        the block carry `locale`.
        """
        async with self._lock:
            backend = self.env.backend
            try:
                while (behind := self._wall_clock() + self._ahead - self.now) > MAX_STEP_SECONDS:
                    await self.env.advance_time(MAX_STEP_SECONDS)
                await self.env.advance_time(max(0, behind))
                self._locale = locale if locale in LOCALES else "en-US"
                yield
            finally:
                if backend.transcript:
                    self.notify()
                # SimCord's records are for tests, and would grow for as long as the demo runs.
                backend.transcript.clear()
                backend.http_requests.clear()

    def notify(self) -> None:
        """Wake every open tab, so that it sends whatever has changed."""
        for watcher in self.watchers:
            watcher.set()

    def _on_event(self, name: str, payload: Mapping[str, Any]) -> None:
        if name == "INTERACTION_CREATE":
            cast(Json, payload)["locale"] = self._locale  # SimCord itself always sends en-US
        elif name == "MESSAGE_CREATE" and payload["flags"] & discord.MessageFlags.loading.flag:
            self.notify()  # the "thinking" placeholder must show while the action is still running

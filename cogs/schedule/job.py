"""The upkeep that runs on a timetable and posts: each post is made once, and tried again until it is.

A post's try is stored before it is sent. If Discord's answer never comes, the next try looks for the post
first. It is known by a key at the end of one of its controls' ids, which no change of language can alter.
"""

import logging
from abc import abstractmethod
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import date
from types import SimpleNamespace
from typing import Any, ClassVar

import discord

from cogs.core import replies
from cogs.core.http_errors import REQUEST_ERRORS, UNKNOWN_CHANNEL, code_of, describe, status_of
from cogs.core.own_posts import find_own_post, nonce_for
from cogs.core.permissions import why_cannot_post
from cogs.schedule.timetable import Occurrence, Timetable
from cogs.schedule.upkeep import Upkeep
from cogs.ui.screen import Screen
from db import deletions, schedules, servers
from db.connection import Connection
from db.schedules import Failure
from db.shards import Shards

log = logging.getLogger(__name__)


class Job(Upkeep):
    timetable: ClassVar[Timetable]
    key_action: ClassVar[str]  # the action of the control whose last argument is a post's key

    async def servers_to_check(self, shards: Shards) -> Iterable[int]:
        enabled = await self.read(schedules.load_enabled, shards, self.timetable.kind)
        now = self.clock.now()
        return [server.guild_id for server, schedule in enabled if self.timetable.due(server, schedule, now)]

    async def load_due(self, guild_id: int) -> Occurrence | None:
        server = await self.load_server(guild_id)
        schedule = await self.read(schedules.load, guild_id, self.timetable.kind)
        return self.timetable.due(server, schedule, self.clock.now()) if self.guild(guild_id) else None

    async def may_post(self, occurrence: Occurrence) -> bool:
        """Whether the bot has the permissions to post. If not, that is noted, and no request is wasted."""
        schedule = occurrence.schedule
        if not why_cannot_post(self.guild(schedule.guild_id), schedule.channel_id):
            return True
        if (schedule.failure, schedule.failed_day) != (Failure.REFUSED, str(occurrence.day)):
            await self.note_failure(occurrence, Failure.REFUSED)
        return False

    @asynccontextmanager
    async def noting_failure(self, occurrence: Occurrence) -> AsyncIterator[None]:
        """If a request fails inside this block, leave the block, and store why for the managers to see."""
        schedule = occurrence.schedule
        try:
            yield
        except REQUEST_ERRORS as error:
            log.warning(
                "The %s post of server %d failed: %s", schedule.kind, schedule.guild_id, describe(error)
            )
            if code_of(error) == UNKNOWN_CHANNEL:
                await self.write(deletions.forget_channel, schedule.guild_id, schedule.channel_id)
            else:
                is_refusal = 400 <= status_of(error) < 429
                await self.note_failure(occurrence, Failure.REFUSED if is_refusal else Failure.UNREACHABLE)

    async def note_failure(self, occurrence: Occurrence, failure: Failure) -> None:
        await self.write(schedules.note_failure, occurrence.schedule, failure, occurrence.day)

    async def find_post(self, channel_id: int, key: object, tried_at: int) -> int:
        """The id of a post that was tried but never confirmed. 0 if it can't be found."""
        await self.wait_turn()
        mark = self.key_action, str(key)
        return await find_own_post(self.client, channel_id, tried_at, lambda id: (id[0], id[-1]) == mark)

    async def send(self, occurrence: Occurrence, screen: Screen, role_to_ping: int = 0) -> int:
        """Send a post, and return its id."""
        schedule = occurrence.schedule
        message = replies.new_message(screen)
        message["nonce"] = nonce_for(f"{schedule.kind} {schedule.channel_id} {occurrence.at}")
        if role_to_ping:
            # Discord's schema wants the id as a string, and discord.py sends whatever it is given.
            role: Any = SimpleNamespace(id=str(role_to_ping))
            only_it = discord.AllowedMentions(everyone=False, users=False, roles=[role])
            message |= {"content": f"<@&{role_to_ping}>", "allowed_mentions": only_it}
        await self.wait_turn()
        return (await self.client.get_partial_messageable(schedule.channel_id).send(**message)).id


class PostJob(Job):
    """A job that is nothing but a post. The post's key is its day."""

    async def servers_to_check(self, shards: Shards) -> Iterable[int]:
        unconfirmed = await self.read(schedules.with_unconfirmed_post, shards, self.timetable.kind)
        return dict.fromkeys([*await super().servers_to_check(shards), *filter(self.guild, unconfirmed)])

    @abstractmethod
    async def build_post(self, occurrence: Occurrence) -> Screen | None:
        """What to post, if anything."""

    async def note_posted(self, occurrence: Occurrence, message_id: int, screen: Screen | None) -> None:
        """Called at least once for each post. There is no `screen` if an earlier try had made it."""

    async def converge(self, guild_id: int) -> None:
        await self._look_for_unconfirmed(guild_id)
        if (occurrence := await self.load_due(guild_id)) and await self.may_post(occurrence):
            schedule, day = occurrence.schedule, occurrence.day
            async with self.noting_failure(occurrence):
                if earlier_id := await self._earlier_post(occurrence):
                    await self.note_posted(occurrence, earlier_id, None)
                elif screen := await self.build_post(occurrence):
                    if not await self.write(self._note_tried_if_due, occurrence):
                        return
                    await self.note_posted(occurrence, await self.send(occurrence, screen), screen)
                # This doesn't queue behind other servers: a restart before it means searching for the post.
                await self.database.write(schedules.note_done, schedule, day)

    async def _look_for_unconfirmed(self, guild_id: int) -> None:
        """Take up a post that arrived but will get no other try, as when it has since been turned off."""
        schedule = await self.read(schedules.load, guild_id, self.timetable.kind)
        if not (schedule.tried_in and self.guild(guild_id)):
            return
        server, day = await self.load_server(guild_id), date.fromisoformat(schedule.day)
        tried = Occurrence(server, replace(schedule, channel_id=schedule.tried_in), day)
        if tried.is_same_post(self.timetable.due(server, schedule, self.clock.now())):
            return
        with suppress(discord.NotFound):
            if message_id := await self.find_post(schedule.tried_in, day, schedule.tried_at):
                await self.note_posted(tried, message_id, None)
                await self.write(schedules.note_done, schedule, day)
                return
        await self.write(schedules.note_not_found, schedule)

    async def _note_tried_if_due(self, connection: Connection, occurrence: Occurrence) -> bool:
        """Store a post's try, unless a manager has moved it or turned it off while it was being built."""
        guild_id, now = occurrence.server.guild_id, self.clock.now()
        schedule = await schedules.load(connection, guild_id, self.timetable.kind)
        due = self.timetable.due(await servers.load(connection, guild_id), schedule, now)
        if not occurrence.is_same_post(due):
            return False
        await schedules.note_tried(connection, schedule, occurrence.day, now)
        return True

    async def _earlier_post(self, occurrence: Occurrence) -> int:
        schedule, day = occurrence.schedule, occurrence.day
        if schedule.step_on(day) != "tried":
            return 0
        return await self.find_post(schedule.channel_id, day, schedule.tried_at or occurrence.at)

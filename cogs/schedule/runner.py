"""Carries out each server's schedules, each occurrence once.

A server belongs to one shard, so to one process. Every step is stored, and a restart goes on from the
last. Each occurrence has a task of its own, so a server that hangs or fails holds up no other.
"""

import logging
from collections.abc import Iterable
from hashlib import blake2b
from types import SimpleNamespace
from typing import Any

import discord

from cogs.core import replies
from cogs.core.clock import snowflake_at
from cogs.core.http_errors import REQUEST_ERRORS, describe
from cogs.core.languages import Languages
from cogs.core.tasks import Tasks
from cogs.schedule.job import Job, Occurrence
from cogs.ui.screen import Screen
from db import schedules
from db.connection import StorageError
from db.database import Database
from db.schedules import Step
from db.shards import Shards
from engine.game import MINUTE
from engine.messages import use_translation

log = logging.getLogger(__name__)

MESSAGES_SEARCHED = 500


class ScheduleRunner:
    def __init__(
        self, database: Database, shards: Shards, languages: Languages, tasks: Tasks, jobs: Iterable[Job]
    ) -> None:
        self._database, self._shards, self._languages, self._tasks = database, shards, languages, tasks
        self._jobs = {job.kind: job for job in jobs}
        self._running: set[tuple[int, str]] = set()

    async def start_due(self) -> None:
        """Start every occurrence whose time has come, and any that failed and may be tried again."""
        # This is copied before the read, because an occurrence that ends during it may still be read as due.
        running = set(self._running)
        for server, schedule in await self._database.read(schedules.load_enabled, self._shards):
            key, job = (server.guild_id, schedule.kind), self._jobs[schedule.kind]
            if key not in running and (occurrence := job.due(server, schedule)):
                self._running.add(key)
                self._tasks.start(self._run(job, occurrence), f"{job.kind} of {server.guild_id}")

    async def _run(self, job: Job, occurrence: Occurrence) -> None:
        guild_id = occurrence.server.guild_id
        try:
            use_translation(await self._languages.translation(occurrence.server.language))
            if await self._carry_out(job, occurrence):
                async with job.slots:
                    await self._note(occurrence, "done")
        except StorageError as error:
            log.error("%s", error)
        except REQUEST_ERRORS as error:
            log.warning(
                "The %s post of server %d will be tried again: %s", job.kind, guild_id, describe(error)
            )
        finally:
            self._running.discard((guild_id, job.kind))

    async def _carry_out(self, job: Job, occurrence: Occurrence) -> bool:
        """Post and follow up. Returns whether there is nothing left to do."""
        try:
            if occurrence.schedule.step_on(occurrence.day) != "posted":
                await self._post_once(job, occurrence)
            return await job.follow_up(occurrence)
        except (discord.Forbidden, discord.NotFound) as error:
            guild_id = occurrence.server.guild_id
            log.warning("Server %d can't have its %s post: %s", guild_id, job.kind, describe(error))
            return True

    async def _post_once(self, job: Job, occurrence: Occurrence) -> None:
        """Make the post. After a try that was never confirmed, look for it first."""
        channel = job.client.get_partial_messageable(occurrence.schedule.channel_id)
        async with job.slots:
            if not (screen := await job.build_post(occurrence)):
                return
            await self._note(occurrence, "tried")
        was_tried = occurrence.schedule.step_on(occurrence.day) == "tried"
        if not (was_tried and await self._is_posted(job, occurrence, channel, screen)):
            await job.wait_turn()
            await channel.send(**_message(job, occurrence, screen))
        # This doesn't queue for `job.slots`: a restart before it is stored means searching for the post.
        await self._note(occurrence, "posted")

    async def _is_posted(
        self, job: Job, occurrence: Occurrence, channel: discord.PartialMessageable, screen: Screen
    ) -> bool:
        await job.wait_turn()
        since = discord.Object(snowflake_at(occurrence.at - job.lead_time - MINUTE))
        async for message in channel.history(limit=MESSAGES_SEARCHED, after=since):
            titles = [embed.title for embed in message.embeds]
            if message.author == job.client.user and screen.title in titles:
                return True
        return False

    async def _note(self, occurrence: Occurrence, step: Step) -> None:
        await self._database.write(schedules.save_step, occurrence.schedule, occurrence.day, step)


def _message(job: Job, occurrence: Occurrence, screen: Screen) -> dict[str, Any]:
    """The arguments to send a post. Its nonce makes Discord itself drop a repeat, for some minutes."""
    schedule = occurrence.schedule
    name = f"{job.kind} {schedule.channel_id} {occurrence.at}"
    message = replies.new_message(screen) | {"nonce": blake2b(name.encode(), digest_size=12).hexdigest()}
    if job.pings_role and schedule.role_id:
        # Discord's schema wants the id as a string, and discord.py sends whatever it is given.
        role: Any = SimpleNamespace(id=str(schedule.role_id))
        only_it = discord.AllowedMentions(everyone=False, users=False, roles=[role])
        message |= {"content": f"<@&{schedule.role_id}>", "allowed_mentions": only_it}
    return message

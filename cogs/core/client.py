"""The Discord client: what it asks of Discord, how it starts, and how it stops."""

import asyncio
import logging
import random
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol

import discord
from discord import app_commands
from discord.ext import commands

from cogs.core import discord_internals, error_handler
from cogs.core.clock import Sleep
from cogs.core.command_options import offer_languages
from cogs.core.command_sync import sync_if_changed
from cogs.core.command_translator import CommandTranslator
from cogs.core.pace import UNLIMITED, Pace
from cogs.core.permissions import invite_link, user_install_link
from cogs.core.services import Services
from db.connection import StorageError
from db.database import Database
from db.shards import Shards
from db.upgrade import upgrade

log = logging.getLogger(__name__)

INTENT_ADVICE = (
    "The Message Content Intent is off, so words typed in servers can't be read: players must use /guess, "
    "the Guess button or a mention. To turn it on: Developer Portal > Bot > Privileged Gateway Intents."
)
USER_INSTALL_ADVICE = (
    "User Install is off, so people can't add the app to their own accounts. "
    "To turn it on: Developer Portal > Installation > Installation Contexts. Then restart."
)


@dataclass(frozen=True, slots=True)
class Simulation:
    """What the bot is built with in tests and the demo, whose Discord has its own clock and no limits."""

    sleep: Sleep
    pace: Pace = UNLIMITED
    rng: random.Random = field(default_factory=random.Random)
    has_message_content: bool = True


class Builder(Protocol):
    def __call__(
        self, database: Database, shards: Shards | None, simulation: Simulation | None = None
    ) -> "TwistBot": ...


class RoundKeeper(Protocol):
    """What the client needs of the live rounds."""

    @property
    def is_online(self) -> bool: ...

    @property
    def is_storing(self) -> bool: ...

    async def resume(self) -> None: ...

    async def restore_tokens(self) -> None: ...

    def receive(self, data: Mapping[str, Any]) -> None: ...

    async def flush(self) -> None: ...


def has_message_content(application: discord.AppInfo) -> bool:
    return application.flags.gateway_message_content or application.flags.gateway_message_content_limited


def has_user_install(application: discord.AppInfo) -> bool:
    """Whether people may add the app to their own accounts. If the portal has no setting, they may."""
    return application.user_integration_config is not None or application.guild_integration_config is None


class Tree(app_commands.CommandTree["TwistBot"]):
    async def interaction_check(self, interaction: discord.Interaction["TwistBot"], /) -> bool:
        return await self.client.services.gate.admit(interaction)

    async def on_error(self, interaction: discord.Interaction["TwistBot"], error: Exception, /) -> None:
        await error_handler.report(interaction, error, self.client.services.metrics)


class TwistBot(commands.AutoShardedBot):
    # The builder sets these, since each of them needs the client.
    services: Services
    rounds: RoundKeeper
    own_cogs: Sequence[commands.Cog]

    def __init__(self, shards: Shards | None, *, assume_content: bool) -> None:
        """With no `shards`, Discord says how many to run."""
        self._assume_content = assume_content
        self.has_lost_content = False  # the gateway has refused the intent, whatever the portal says
        self._has_shards = False
        self._wanted = discord.Intents(guilds=True, guild_messages=True, dm_messages=True)
        self._stopping: asyncio.Task[None] | None = None
        sharding: dict[str, Any] = (
            {"shard_count": shards.count, "shard_ids": list(shards.ids)} if shards else {}
        )
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=self._wanted,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            **sharding,
        )
        discord_internals.ignore_message_edits(self)
        discord_internals.hear_messages(self, self._hear)
        discord_internals.notice_missed_removals(self)
        discord_internals.tolerate_lone_surrogates()

    async def login(self, token: str) -> None:
        self.services.sealer.use_key_from(token)
        self.services.watcher.is_logging_in = True
        await super().login(token)

    async def setup_hook(self) -> None:
        """Open the database and resume its rounds, before the gateway opens and any event can miss one."""
        self.services.watcher.is_logging_in = False
        # Asking for an intent that the portal hasn't granted would close the connection.
        assert self.application
        is_granted = self._assume_content or has_message_content(self.application)
        self._wanted.message_content = is_granted and not self.has_lost_content
        if not self._wanted.message_content:
            log.warning(INTENT_ADVICE)

        services = self.services
        # This hook runs again if the start is retried, and a second claim would clash with our own first.
        self._has_shards = self._has_shards or await services.database.try_claim(services.shards)
        if not self._has_shards:
            raise StorageError(
                f"Another twistbot is already running these shards on {services.database.name}. "
                "Stop it first, or give all processes the same SHARD_COUNT and each its own SHARD_IDS."
            )
        await upgrade(services.database)
        await self.rounds.resume()
        for cog in self.own_cogs:
            if cog not in self.cogs.values():  # an earlier try may have got this far
                await self.add_cog(cog)
        offer_languages(self.tree)
        await self.tree.set_translator(CommandTranslator())

        log.info("Using the database %s", services.database.name)
        await self._offer_commands(self.application)
        # This comes last, because a start that is tried again closes the HTTP session that tokens hold.
        await self.rounds.restore_tokens()

    async def _offer_commands(self, application: discord.AppInfo) -> None:
        """Register the commands for the kinds of install that the portal allows, and log a link for each."""
        # Asking for a kind that it doesn't allow would have every command refused.
        for_users = has_user_install(application)
        self.tree.allowed_installs.user = self.tree.allowed_contexts.private_channel = for_users
        self.services.mentions.learn(await sync_if_changed(self.tree, application.id))
        log.info("Add the bot to a server: %s", invite_link(application.id))
        if for_users:
            log.info("Add it to your own account, to play anywhere: %s", user_install_link(application.id))
        else:
            log.info(USER_INSTALL_ADVICE)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        if event != "socket_event_type":  # this one is sent with every event, and nothing listens for it
            super().dispatch(event, *args, **kwargs)

    def _hear(self, data: Mapping[str, Any]) -> None:
        try:
            if not self.services.tasks.is_closed:
                self.rounds.receive(data)
        except Exception:  # an error here would close the gateway
            log.exception("Handling a message failed")

    async def on_error(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        if isinstance(error := sys.exception(), StorageError):
            log.error("%s", error)
        else:
            log.exception("Handling %s failed", event)

    async def close(self) -> None:
        """Stop the bot. Rounds stay open on disk, and go on at the next start."""
        self._stopping = self._stopping or asyncio.create_task(self._stop())
        await asyncio.shield(self._stopping)

    async def _stop(self) -> None:
        await self.services.tasks.close()
        if self.rounds.is_storing:
            # Any move that isn't stored in time is read again from the channel's history.
            with suppress(TimeoutError):
                await asyncio.wait_for(self.rounds.flush(), 1.5)
        await self.services.database.aclose()
        with suppress(TimeoutError):
            await asyncio.wait_for(super().close(), 1)

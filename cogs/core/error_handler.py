"""Turns any exception from a command, button or form into a private reply, and logs the unexpected ones."""

import logging

import discord
from discord import app_commands

from cogs.core.http_errors import REQUEST_ERRORS, describe
from cogs.core.metrics import Metrics
from cogs.core.replies import try_to_tell
from db.connection import StorageError
from engine.errors import InputError
from engine.messages import tr

log = logging.getLogger(__name__)


async def report(interaction: discord.Interaction, error: Exception, metrics: Metrics) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, InputError):
        reply = str(error)
    elif isinstance(error, app_commands.MissingPermissions):
        reply = tr("That needs the **Manage Server** permission.")
    elif isinstance(error, app_commands.TransformerError):
        reply = tr("I can't use one of those options. Pick it from the list that Discord offers.")
    elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        reply = tr("That command has changed. Restart Discord to get the new one.")
    elif isinstance(error, StorageError):
        log.error("%s", error)
        reply = tr(
            "I can't use my database just now, so that didn't happen. Nothing is lost: try again soon."
        )
    elif isinstance(error, REQUEST_ERRORS):
        metrics.count_refusal(error)
        log.warning("An answer could not be sent: %s", describe(error))
        reply = tr(
            "Discord wouldn't take my answer. Try again, and ask a moderator to look at `/settings show`."
        )
    else:
        log.error("An interaction failed", exc_info=error)
        reply = tr("Sorry, that went wrong on my side. It has been logged.")
    await try_to_tell(interaction, reply)

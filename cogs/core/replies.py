"""Answers interactions: each once, and each in time.

Discord allows three seconds. If a handler is still busy after two, the interaction is deferred for
it, and whatever the handler sends later takes the placeholder's place.
"""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import discord

from cogs.core.http_errors import REQUEST_ERRORS, describe
from cogs.core.tasks import Tasks
from cogs.ui.screen import Screen

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Sent:
    message_id: int
    is_original: bool  # the interaction's own response, as against a follow-up
    is_private: bool  # Discord may make it so, where the app is only a user's
    was_placeholder: bool = False  # if so, its id is older than what it shows


@dataclass(slots=True)
class _Answering:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    watchdog: asyncio.TimerHandle | None = None
    has_placeholder: bool = False
    is_public: bool = False  # whether its placeholder is, or would be


def _state(interaction: discord.Interaction) -> _Answering:
    if "answering" not in interaction.extras:
        interaction.extras["answering"] = _Answering()
    state: _Answering = interaction.extras["answering"]
    return state


def _turn(interaction: discord.Interaction) -> asyncio.Lock:
    state = _state(interaction)
    if state.watchdog:
        state.watchdog.cancel()
    return state.turn


def defer_after(interaction: discord.Interaction, seconds: float, tasks: Tasks) -> None:
    """Acknowledge the interaction after so many seconds, unless it has been answered by then."""
    _state(interaction).watchdog = asyncio.get_running_loop().call_later(
        seconds, lambda: tasks.start(acknowledge(interaction), "defer")
    )


def expect_public_answer(interaction: discord.Interaction) -> None:
    """Call this before any slow step, since a private placeholder can't become a public message."""
    if not interaction.response.is_done():
        _state(interaction).is_public = True


async def acknowledge(interaction: discord.Interaction) -> None:
    """Answer for now: a press with no message, and a command with a placeholder."""
    async with _turn(interaction):
        if not interaction.response.is_done():
            try:
                await interaction.response.defer(
                    ephemeral=not _state(interaction).is_public, thinking=interaction.message is None
                )
            except REQUEST_ERRORS as error:
                log.warning("An interaction could not be acknowledged: %s", describe(error))
            else:
                _state(interaction).has_placeholder = interaction.message is None


async def tell(interaction: discord.Interaction, reply: Screen | str, *files: discord.File) -> Sent:
    """Send a reply that only the person who asked can see."""
    return await send(
        interaction, Screen(reply) if isinstance(reply, str) else reply, *files, is_private=True
    )


async def send(
    interaction: discord.Interaction, screen: Screen, *files: discord.File, is_private: bool = False
) -> Sent:
    """Send a screen as the first answer, or as a follow-up if there has been one."""
    state = _state(interaction)
    if files and not interaction.response.is_done():
        # An upload may take longer than the three seconds.
        state.is_public = not is_private
        await acknowledge(interaction)
    async with _turn(interaction):
        if state.has_placeholder:
            filled = await interaction.edit_original_response(
                **screen.body(), view=screen.view(), attachments=files
            )
            state.has_placeholder = False
            return Sent(filled.id, True, filled.flags.ephemeral, was_placeholder=True)
        message: dict[str, Any] = {**new_message(screen, *files), "ephemeral": is_private}
        if screen.ping:
            message["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(screen.ping)])
        if interaction.response.is_done():
            sent = await interaction.followup.send(**message, wait=True)
            return Sent(sent.id, False, sent.flags.ephemeral)
        answer = await interaction.response.send_message(**message)
        return Sent(answer.message_id or 0, True, answer.is_ephemeral())


async def update(interaction: discord.Interaction, screen: Screen, *files: discord.File) -> None:
    """Replace the message whose control was used."""
    async with _turn(interaction):
        edit = (
            interaction.edit_original_response
            if interaction.response.is_done()
            else interaction.response.edit_message
        )
        await edit(**screen.body(), view=screen.view(), attachments=list(files))


async def ask(interaction: discord.Interaction, title: str, form_id: str, box: discord.ui.Label[Any]) -> bool:
    """Open a form with one box. False if it is too late, because only a first answer can be a form."""
    form = discord.ui.Modal(title=title, custom_id=form_id).add_item(box)
    form.stop()  # so that discord.py doesn't keep it: cogs.core.controls hears the answer
    async with _turn(interaction):
        if interaction.response.is_done():
            return False
        await interaction.response.send_modal(form)
    return True


async def apologise(interaction: discord.Interaction, text: str) -> None:
    """Send a private reply and ignore any failure, since an error handler has nobody to raise to."""
    with suppress(*REQUEST_ERRORS):
        await tell(interaction, text)


def new_message(screen: Screen, *files: discord.File, can_embed: bool = True) -> dict[str, Any]:
    """A screen as arguments that suit all of discord.py's ways to send, so with none that is empty."""
    parts = {
        **screen.body(can_embed=can_embed),
        "view": any(screen.rows) and screen.view(),
        "files": list(files),
    }
    return {name: part for name, part in parts.items() if part}

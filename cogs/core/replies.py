"""Sends replies to interactions, making sure that each gets exactly one first response, and gets it in time.

Discord allows three seconds. If a handler is still busy after nearly two, the interaction is deferred for it.
A command then shows a "thinking" placeholder, and whatever the handler sends next replaces that.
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
    is_original: bool  # whether it is the interaction's first response, and not a follow-up
    is_private: bool  # Discord may force this where only the user has installed the app
    # it replaced a placeholder, so the time in its id is earlier than its content
    was_placeholder: bool = False


@dataclass(slots=True)
class _ReplyState:
    """How far an interaction has been answered. It is kept in `interaction.extras`."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    defer_timer: asyncio.TimerHandle | None = None
    has_placeholder: bool = False
    may_be_acknowledged: bool = False  # a deferral failed, but Discord may have taken it all the same
    is_public: bool = False  # whether the placeholder is public, or will be if one is sent


def _state(interaction: discord.Interaction) -> _ReplyState:
    if "answering" not in interaction.extras:
        interaction.extras["answering"] = _ReplyState()
    state: _ReplyState = interaction.extras["answering"]
    return state


def _reply_lock(interaction: discord.Interaction) -> asyncio.Lock:
    """Cancel the automatic deferral, and return the lock to hold while responding."""
    state = _state(interaction)
    if state.defer_timer:
        state.defer_timer.cancel()
    return state.lock


def defer_after(interaction: discord.Interaction, seconds: float, tasks: Tasks) -> None:
    """Acknowledge the interaction after so many seconds, unless it has been answered by then."""
    _state(interaction).defer_timer = asyncio.get_running_loop().call_later(
        seconds, lambda: tasks.start(acknowledge(interaction), "defer")
    )


def expect_public_answer(interaction: discord.Interaction) -> None:
    """Make any placeholder for this interaction public.

    Call this before any slow step, because a private placeholder can't become a public message.
    """
    if not interaction.response.is_done():
        _state(interaction).is_public = True


async def acknowledge(interaction: discord.Interaction) -> None:
    """Defer the interaction, unless it has been answered.

    A command then shows a "thinking" placeholder. A press on a message's control shows nothing.
    """
    async with _reply_lock(interaction):
        if not interaction.response.is_done():
            try:
                await interaction.response.defer(
                    ephemeral=not _state(interaction).is_public, thinking=interaction.message is None
                )
            except REQUEST_ERRORS as error:
                log.warning("An interaction could not be acknowledged: %s", describe(error))
                _state(interaction).may_be_acknowledged = True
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
        # Defer first, because an upload may take longer than the three seconds that Discord allows.
        state.is_public = not is_private
        await acknowledge(interaction)
    async with _reply_lock(interaction):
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
    async with _reply_lock(interaction):
        edit = (
            interaction.edit_original_response
            if interaction.response.is_done()
            else interaction.response.edit_message
        )
        await edit(**screen.body(), view=screen.view(), attachments=list(files))


async def ask(
    interaction: discord.Interaction, title: str, form_id: str, *boxes: discord.ui.Label[Any]
) -> bool:
    """Open a form with up to five boxes, and return whether that was possible.

    A form can only be an interaction's first response, so it is too late once there has been one.
    """
    form = discord.ui.Modal(title=title, custom_id=form_id)
    for box in boxes:
        form.add_item(box)
    form.stop()  # so that discord.py doesn't store it; cogs.core.controls handles the submission
    async with _reply_lock(interaction):
        if interaction.response.is_done():
            return False
        await interaction.response.send_modal(form)
    return True


async def withdraw_unconfirmed(interaction: discord.Interaction) -> None:
    """Delete a first answer that failed, since it may have been posted all the same.

    An acknowledged press's first answer is the message that was pressed, so that is never risked.
    """
    if not (
        interaction.response.is_done() or (interaction.message and _state(interaction).may_be_acknowledged)
    ):
        with suppress(*REQUEST_ERRORS):
            await interaction.delete_original_response()


async def try_to_tell(interaction: discord.Interaction, text: str) -> None:
    """Send a private reply and ignore a failed request. This is for error handlers, which must not raise."""
    with suppress(*REQUEST_ERRORS):
        await tell(interaction, text)


def new_message(screen: Screen, *files: discord.File, can_embed: bool = True) -> dict[str, Any]:
    """A screen as keyword arguments for any of discord.py's send methods.

    Empty arguments are left out, because the methods don't all accept the same empty values.
    """
    parts = {
        **screen.body(can_embed=can_embed),
        "view": any(screen.rows) and screen.view(),
        "files": list(files),
    }
    return {name: part for name, part in parts.items() if part}

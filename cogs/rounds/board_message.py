"""Gets a screen into a round's one board message, by the cheapest route that is open.

An interaction's token is exempt from the global rate limit. A board is edited with the token that can
reach it, else posted again with any fresh token, else written as a channel message.

A follow-up is shown as a reply, and looks broken if what it replies to is deleted. So a board that has
one is shrunk to a line instead, and a token with no public response posts only if the channel can't.
"""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from cogs.core import replies
from cogs.core.clock import time_of
from cogs.core.http_errors import (
    EDITS_USED_UP,
    REQUEST_ERRORS,
    THREAD_ARCHIVED,
    UNKNOWN_CHANNEL,
    UNKNOWN_MESSAGE,
    TryLater,
    code_of,
    status_of,
    wait_asked_by,
    without_long_waits,
)
from cogs.core.permissions import permission_to_send
from cogs.core.services import Services
from cogs.rounds.round import Round
from cogs.rounds.tokens import Token, Tokens
from cogs.ui.screen import Picture, Rows, Screen
from engine.game import Game
from engine.messages import tr

REST_AFTER_HANG = 30  # seconds


class BoardMessage:
    def __init__(self, services: Services, round: Round[Game]) -> None:
        self._round, self._services = round, services
        record = round.record
        self.channel = services.client.get_partial_messageable(
            record.channel_id, guild_id=record.guild_id or None
        )
        self.id = record.message_id
        self.shown: Screen | None = None
        self.appeared_at = 0  # when this process last posted it
        self.is_in_doubt = False  # whether `shown` is still there
        self._tokens = Tokens(services.clock)
        self._own_ids = {record.message_id}
        self._strays: set[int] = set()
        self._replied_to: set[int] = set()
        self._may_send = True
        self._controls: tuple[Rows, dict[str, Any]] | None = None
        self._drawn: tuple[Picture, bytes] | None = None

    @property
    def token(self) -> Token | None:
        return self._tokens.best(has_channel=self._round.can_use_channel and self._may_send)

    @property
    def can_edit(self) -> bool:
        return self._round.can_use_channel or self._tokens.editor is not None

    @property
    def has_strays(self) -> bool:
        return bool(self._strays)

    def adopt(self, interaction: discord.Interaction, *, can_edit: bool = False) -> None:
        """Take an interaction's token. A press on the board can edit it, if it has no other answer."""
        if can_edit:
            self._tokens.edit_with(Token(interaction, self.id, self.id))
        else:
            self._tokens.keep_spare(Token(interaction))

    def inherit(self, earlier: "BoardMessage") -> None:
        """Take over the tokens of the round before, to post with."""
        if token := self._tokens.inherit(earlier._tokens):
            earlier._replied_to.add(token.original_id)

    def note_copy(self, message_id: int, reply_to: int | None) -> bool:
        """Note a copy of this board. True if it is one that a crash or a retried request left behind."""
        if reply_to:
            self._replied_to.add(reply_to)
        if message_id not in self._own_ids:
            self._strays.add(message_id)
        return message_id in self._strays

    def forget(self) -> None:
        """Note that the message is gone, so that the next write posts another."""
        self._tokens.lose_message(self.id)
        self.id, self.shown = 0, None

    async def wait_for_route(self) -> None:
        """Wait for a turn if no token is usable. Draw the screen after this, so that it isn't stale."""
        if not self.token and self._round.can_use_channel:
            await self._services.limiter.wait_turn()
            self.check_permissions()

    def check_permissions(self) -> bool:
        """Update the round's permissions from the cache. Returns whether the bot may post in the channel."""
        channel = self._services.client.get_channel(self.channel.id)
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
            with suppress(discord.ClientException):  # a thread whose parent isn't known
                self._round.permissions = channel.permissions_for(channel.guild.me)
                self._may_send = getattr(self._round.permissions, permission_to_send(channel))
        return self._may_send

    async def show(self, screen: Screen, *, repost: bool = False) -> bool:
        """Write the screen to Discord. Returns False if the caller should retry by another route."""
        editor, token = self._tokens.editor, self.token
        repost = repost and (token is not None or self._may_send)
        must_post = repost or not self.id or (token is not None and editor is None)
        is_there, self.is_in_doubt = self.id and not self.is_in_doubt, False
        if is_there and screen == self.shown and not repost:
            return True
        if not (token or self._round.can_use_channel):
            return True  # it can't be reached until the next interaction
        used = token if must_post else editor
        try:
            with without_long_waits():
                await (self._post(screen, used) if must_post else self._edit(screen, used))
        except REQUEST_ERRORS as error:
            self._services.metrics.count_refusal(error)
            self.shown = None  # the request may have taken effect, or not
            if self._reroute(error, used, was_post=must_post, had_picture=bool(screen.picture)):
                return False
            raise
        return True

    async def answer(self, interaction: discord.Interaction, screen: Screen) -> None:
        """Post the board as the answer to an interaction."""
        pressed = interaction.message
        anchor = pressed.id if pressed and not pressed.flags.ephemeral else 0
        try:
            await self._post(screen, Token(interaction, original_id=anchor))
        except REQUEST_ERRORS:
            if not interaction.response.is_done():  # yet it may have been posted
                with suppress(*REQUEST_ERRORS):
                    await interaction.delete_original_response()
            raise

    async def sweep(self) -> None:
        """Remove the strays. Only then is the board's id stored, so that a restart can still find them."""
        for message_id in self._strays - {self.id}:
            await self._services.limiter.wait_turn()
            stray = self.channel.get_partial_message(message_id)
            with suppress(discord.NotFound, discord.Forbidden):
                await (stray.edit(**_signpost()) if message_id in self._replied_to else stray.delete())
            self._strays.discard(message_id)
            self._own_ids.add(message_id)
        if self.id != self._round.record.message_id:
            self._round.record = replace(self._round.record, message_id=self.id)

    def _reroute(self, error: Exception, used: Token | None, *, was_post: bool, had_picture: bool) -> bool:
        """Change whatever the error shows to be wrong. Returns False if only waiting can help."""
        status, code = status_of(error), code_of(error)
        if not was_post and code in (UNKNOWN_MESSAGE, EDITS_USED_UP, THREAD_ARCHIVED):
            if code != UNKNOWN_MESSAGE:
                self._strays.add(self.id)
            self.forget()
        elif isinstance(error, TimeoutError) or status == 429:
            if not (used and self._round.can_use_channel) or (isinstance(error, TryLater) and error.by_proxy):
                return False
            self._tokens.rest(wait_asked_by(error) or REST_AFTER_HANG)
        elif not 400 <= status < 500 or code == UNKNOWN_CHANNEL:
            return False
        elif status == 403 and had_picture and self._round.permissions.attach_files:
            self._round.permissions.update(attach_files=False)
        elif used:
            self._tokens.discard(used)
        elif self._may_send and self._tokens.best(has_channel=False):
            self._may_send = False
        else:
            return False
        return True

    async def _post(self, screen: Screen, token: Token | None) -> None:
        files, round = await self._files(screen), self._round
        old_id, old_editor = self.id, self._tokens.editor
        if token:
            is_follow_up = token.original_id and token.interaction.response.is_done()
            if is_follow_up and not (files or screen.ping or round.record.is_private):
                sent = await token.follow_up_json(screen.text_json() | self._controls_json(screen))
            else:
                sent = await replies.send(
                    token.interaction, screen, *files, is_private=round.record.is_private
                )
            self.id = sent.message_id
            self.appeared_at = self._services.clock.now() if sent.was_placeholder else time_of(self.id)
            if sent.is_private:
                round.record = replace(round.record, is_private=True)
            if not sent.is_original:
                self._replied_to.add(token.original_id)
            elif token is old_editor:
                old_editor = None  # its "original" is now the new board
            self._tokens.edit_with(
                Token(token.interaction, self.id, self.id if sent.is_original else token.original_id)
            )
        else:
            message = replies.new_message(screen, *files, can_embed=round.permissions.embed_links)
            self.id = (await self.channel.send(**message)).id
            self.appeared_at = time_of(self.id)
            self._tokens.edit_with(None)
        self.shown = screen
        self._services.clock.observe(time_of(self.id), is_event=False)
        self._own_ids.add(self.id)
        self._strays.discard(self.id)
        if old_id and not await self._remove_with(old_editor) and round.can_use_channel:
            self._strays.add(old_id)

    async def _edit(self, screen: Screen, token: Token | None) -> None:
        if token and self.shown and screen.picture == self.shown.picture:  # as nearly every edit is
            controls = {} if screen.rows == self.shown.rows else self._controls_json(screen)
            await token.edit_json(screen.text_json() | controls)
            self.shown = screen
            return
        changes: dict[str, Any] = screen.body(can_embed=bool(token) or self._round.permissions.embed_links)
        if not self.shown or screen.rows != self.shown.rows:
            changes["view"] = screen.view()
        if not self.shown or screen.picture != self.shown.picture:
            changes["attachments"] = await self._files(screen)
        if token:
            await token.edit(changes)
        else:
            await self.channel.get_partial_message(self.id).edit(**changes)
        self.shown = screen

    async def _remove_with(self, token: Token | None) -> bool:
        """Take away the old board that a token can edit. Returns whether that worked."""
        if not token:
            return False
        try:
            if token.message_id in self._replied_to:
                await token.edit(_signpost())
            else:
                await token.delete()
        except REQUEST_ERRORS:
            return False
        return True

    def _controls_json(self, screen: Screen) -> dict[str, Any]:
        if not self._controls or self._controls[0] != screen.rows:
            self._controls = screen.rows, {"components": screen.view().to_components()}
        return self._controls[1]

    async def _files(self, screen: Screen) -> list[discord.File]:
        picture = screen.picture
        if not picture:
            return []
        if not self._drawn or self._drawn[0] != picture:
            self._drawn = picture, await asyncio.to_thread(picture.draw)
        return [picture.as_file(self._drawn[1])]


def _signpost() -> dict[str, Any]:
    """The edit that shrinks an old board to one line."""
    screen = Screen(tr("-# ⬇️ The board has moved down."))
    return screen.body() | {"view": screen.view(), "attachments": []}

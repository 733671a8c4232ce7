"""Gets a screen into a round's one board message, by the cheapest route that is open.

An interaction's token is exempt from the global rate limit for 15 minutes. A board is edited with the
token that can reach it, else posted again with any fresh token, else written as a channel message.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import discord

from cogs.core import replies
from cogs.core.clock import time_of
from cogs.core.http_errors import REQUEST_ERRORS
from cogs.core.permissions import permission_to_send
from cogs.core.services import Services
from cogs.rounds.round import Round
from cogs.ui.screen import Picture, Screen
from engine.game import MINUTE, SECOND, Game

TOKEN_LIFE = 14 * MINUTE + 30 * SECOND

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, EDITS_USED_UP, THREAD_ARCHIVED = 10003, 10008, 30046, 50083


@dataclass(slots=True)
class Token:
    interaction: discord.Interaction
    message_id: int = 0  # the message that it can edit
    is_original: bool = True


class BoardMessage:
    def __init__(self, services: Services, round: Round[Game]) -> None:
        self._round, self._client, self._limiter = round, services.client, services.limiter
        self._clock, self._metrics = services.clock, services.metrics
        record = round.record
        self.channel = services.client.get_partial_messageable(
            record.channel_id, guild_id=record.guild_id or None
        )
        self.id = record.message_id
        self.shown: Screen | None = None
        self.is_in_doubt = False  # whether `shown` is still there
        self._editor: Token | None = None
        self._spare: Token | None = None
        self._own_ids = {record.message_id}
        self._strays: set[int] = set()
        self._may_send = True
        self._drawn: tuple[Picture, bytes] | None = None

    @property
    def token(self) -> Token | None:
        """The newest token that has not expired."""
        return self._fresh(self._spare) or self._fresh(self._editor)

    @property
    def has_strays(self) -> bool:
        return bool(self._strays)

    def adopt(self, interaction: discord.Interaction, *, can_edit: bool = False) -> None:
        """A press on the board can edit it, unless it was answered with a message of its own."""
        if can_edit:
            self._editor, self._spare = Token(interaction, self.id), None
        else:
            self._spare = Token(interaction)

    def sight(self, message_id: int) -> bool:
        """Note a copy of this board. True if it is one that a crash or a retried request left behind."""
        if message_id not in self._own_ids:
            self._strays.add(message_id)
        return message_id in self._strays

    def forget_message(self) -> None:
        self._spare = self.token
        self.id, self.shown, self._editor = 0, None, None

    async def wait_for_route(self) -> None:
        """Call this before drawing the screen, so that the screen isn't stale by the time its turn comes."""
        if not self.token and not self._round.record.is_private:
            await self._limiter.wait_turn()
            channel = self._client.get_channel(self.channel.id)
            if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
                with suppress(discord.ClientException):  # a thread whose parent isn't known
                    self._round.permissions = channel.permissions_for(channel.guild.me)
                    self._may_send = getattr(self._round.permissions, permission_to_send(channel))

    async def show(self, screen: Screen, *, repost: bool = False) -> bool:
        """Write the screen to Discord. Returns False if the caller should retry by another route."""
        editor, token = self._fresh(self._editor), self.token
        repost = repost and (token is not None or self._may_send)
        must_post = repost or not self.id or (token is not None and editor is None)
        is_there, self.is_in_doubt = self.id and not self.is_in_doubt, False
        if is_there and screen == self.shown and not repost:
            return True
        if not token and self._round.record.is_private:
            return True  # it can't be reached until its player asks for it again
        used = token if must_post else editor
        try:
            await (self._post(screen, used) if must_post else self._edit(screen, used))
        except REQUEST_ERRORS as error:
            self._metrics.count_refusal(error)
            self.shown = None  # the request may have taken effect, or not
            if self._reroute(error, used, was_post=must_post, had_picture=bool(screen.picture)):
                return False
            raise
        return True

    async def answer(self, interaction: discord.Interaction, screen: Screen) -> None:
        """Post the board as the answer to an interaction."""
        await self._post(screen, Token(interaction))

    async def sweep(self) -> None:
        """Delete the strays. Only then is the board's id stored, so that a restart can still find them."""
        for message_id in self._strays - {self.id}:
            await self._limiter.wait_turn()
            with suppress(discord.NotFound, discord.Forbidden):
                await self.channel.get_partial_message(message_id).delete()
            self._strays.discard(message_id)
            self._own_ids.add(message_id)
        if self.id != self._round.record.message_id:
            self._round.record = replace(self._round.record, message_id=self.id)

    def _reroute(self, error: Exception, used: Token | None, *, was_post: bool, had_picture: bool) -> bool:
        """Change whatever the error shows to be wrong. False if nothing here can help."""
        if not isinstance(error, discord.HTTPException):
            return False
        if error.status == 429 or error.status >= 500 or error.code == UNKNOWN_CHANNEL:
            return False
        if not was_post and error.code in (UNKNOWN_MESSAGE, EDITS_USED_UP, THREAD_ARCHIVED):
            if error.code != UNKNOWN_MESSAGE:
                self._strays.add(self.id)
            self.forget_message()
        elif error.status == 403 and had_picture and self._round.permissions.attach_files:
            self._round.permissions.update(attach_files=False)
        elif used:
            dead = used.interaction
            self._editor, self._spare = (
                token if token and token.interaction is not dead else None
                for token in (self._editor, self._spare)
            )
        else:
            return False
        return True

    async def _post(self, screen: Screen, token: Token | None) -> None:
        files = await self._files(screen)
        old_id, old_editor = self.id, self._fresh(self._editor)
        if token:
            is_private = self._round.record.is_private
            sent = await replies.send(token.interaction, screen, *files, is_private=is_private)
            self.id = sent.message_id
            if sent.is_original and token is old_editor:
                old_editor = None  # its "original" is now the new board
            self._editor = Token(token.interaction, sent.message_id, sent.is_original)
            self._spare = None if self._spare is token else self._spare
        else:
            message = replies.new_message(screen, *files, can_embed=self._round.permissions.embed_links)
            self.id, self._editor = (await self.channel.send(**message)).id, None
        self.shown = screen
        self._clock.observe(time_of(self.id), is_event=False)
        self._own_ids.add(self.id)
        self._strays.discard(self.id)
        if old_id and not await self._delete_with(old_editor) and not self._round.record.is_private:
            self._strays.add(old_id)

    async def _edit(self, screen: Screen, token: Token | None) -> None:
        changes: dict[str, Any] = screen.body(can_embed=bool(token) or self._round.permissions.embed_links)
        if not self.shown or screen.rows != self.shown.rows:
            changes["view"] = screen.view()
        if not self.shown or screen.picture != self.shown.picture:
            changes["attachments"] = await self._files(screen)
        message: discord.Message
        if not token:
            message = await self.channel.get_partial_message(self.id).edit(**changes)
        elif token.is_original:
            await replies.acknowledge(token.interaction)
            message = await token.interaction.edit_original_response(**changes)
        else:
            message = await token.interaction.followup.edit_message(token.message_id, **changes)
        self.shown = screen
        if message.edited_at:
            self._clock.observe(round(message.edited_at.timestamp() * SECOND), is_event=False)

    async def _delete_with(self, token: Token | None) -> bool:
        if not token:
            return False
        try:
            if token.is_original:
                await token.interaction.delete_original_response()
            else:
                await token.interaction.followup.delete_message(token.message_id)
        except REQUEST_ERRORS:
            return False
        return True

    async def _files(self, screen: Screen) -> list[discord.File]:
        picture = screen.picture
        if not picture:
            return []
        if not self._drawn or self._drawn[0] != picture:
            self._drawn = picture, await asyncio.to_thread(picture.draw)
        return [picture.as_file(self._drawn[1])]

    def _fresh(self, token: Token | None) -> Token | None:
        return token if token and self._clock.now() < time_of(token.interaction.id) + TOKEN_LIFE else None

"""A round's one public board message: posting it, editing it, and removing its old copies.

A **stray** is a copy of the board that isn't the current one. Moving the board down leaves one, and so can
a crash, or a request that was retried. Discord shows a follow-up as a reply, which looks broken if the
message that it replies to is deleted. So a stray that has a reply is shrunk to one line instead.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from cogs.boards import requests
from cogs.boards.channel import BoardChannel
from cogs.boards.kept_tokens import KeptTokens
from cogs.boards.remedies import Failure, Remedy, remedy_for
from cogs.boards.route import Route, route
from cogs.boards.tokens import Token, Tokens
from cogs.core import replies
from cogs.core.clock import Clock, snowflake_at, time_of
from cogs.core.http_errors import (
    REQUEST_ERRORS,
    TryLater,
    code_of,
    retry_after_of,
    status_of,
    without_long_waits,
)
from cogs.core.incoming import IncomingMessage
from cogs.core.rate_limiter import RateLimiter
from cogs.ui.screen import Picture, Rows, Screen
from db.board_tokens import PUBLIC_BOARD
from engine.game import SECOND
from engine.messages import tr

REST_AFTER_TIMEOUT = 30  # seconds


class BoardMessage:
    def __init__(
        self,
        round_id: int,
        channel: BoardChannel,
        message_id: int,
        clock: Clock,
        limiter: RateLimiter,
        keep: Callable[[int, KeptTokens], None],
    ) -> None:
        """`keep` is given the board's tokens to store, whenever they change."""
        self.channel, self._clock, self._limiter = channel, clock, limiter
        self._round_id = round_id
        self.id = message_id  # 0 while there is none
        self._tokens, self._keep = Tokens(), keep
        self.shown: Screen | None = None  # what the message shows, if that is known
        self.appeared_at = 0  # when this process last posted it
        self.strays: set[int] = set()
        # An id from just before a post that got no answer. It may have made a stray that nobody has heard of.
        self._unanswered_post = 0
        self._known_ids = {message_id}  # the board, and the old copies that have been dealt with
        self._replied_to: set[int] = set()
        # A board is redrawn far more often than its controls or its picture change.
        self._controls: tuple[Rows, dict[str, Any]] | None = None
        self._drawn: tuple[Picture, bytes] | None = None

    @property
    def tokens(self) -> Tokens:
        return self._tokens

    @tokens.setter
    def tokens(self, tokens: Tokens) -> None:
        if tokens != self._tokens:
            self._tokens = tokens
            self._keep(PUBLIC_BOARD, KeptTokens((tokens.editor, tokens.poster, tokens.last_resort)))

    def restore_tokens(self, kept: KeptTokens) -> None:
        """Take up the tokens from before a restart. If the board has moved, its editor can only post."""
        editor, poster, last_resort = kept.tokens
        self._tokens = Tokens(editor, poster, last_resort)
        if editor and not editor.edits_original:
            self._replied_to.add(editor.original_id)
        if editor and editor.message_id != self.id:
            self._tokens = self._tokens.after_losing(editor.message_id)

    @property
    def may_have_strays(self) -> bool:
        return bool(self.strays or self._unanswered_post)

    def route(self, *, move_down: bool = False) -> Route:
        return route(
            self.tokens,
            self.channel.access,
            self._clock.now(),
            has_message=bool(self.id),
            move_down=move_down,
        )

    def add_token(self, interaction: discord.Interaction, *, can_edit: bool) -> None:
        if can_edit:
            self.tokens = self.tokens.with_editor(Token(interaction, self.id, self.id))
        else:
            self.tokens = self.tokens.with_spare(Token(interaction))

    def inherit_tokens(self, earlier: "BoardMessage") -> None:
        """Take over the tokens of the round before, to post with."""
        self.tokens = earlier.tokens.for_next_board()
        if self.tokens.poster:
            earlier._replied_to.add(self.tokens.poster.original_id)

    def is_copy(self, message: IncomingMessage) -> bool:
        """Whether a message is this round's board, or a copy of it. Every board's controls name its round."""
        mark = f":{self._round_id}"
        return self.channel.is_me(message.author_id) and any(mark in each for each in message.control_ids)

    def note_copy(self, message_id: int, reply_to: int | None) -> bool:
        """Note a message that has this board's controls. Returns whether it is a stray."""
        if reply_to:
            self._replied_to.add(reply_to)
        if message_id not in self._known_ids:
            self.strays.add(message_id)
        return message_id in self.strays

    def forget(self) -> None:
        """Note that the message is gone, so that the next write posts another."""
        self.tokens = self.tokens.after_losing(self.id)
        self.id, self.shown = 0, None

    async def write(self, screen: Screen, chosen: Route) -> None:
        try:
            with without_long_waits():
                await (self._post(screen, chosen.token) if chosen.posts else self._edit(screen, chosen.token))
        except REQUEST_ERRORS:
            self.shown = None  # the request may or may not have taken effect
            raise

    async def answer(self, interaction: discord.Interaction, screen: Screen) -> None:
        """Post the board as the answer to an interaction."""
        pressed = interaction.message
        original_id = pressed.id if pressed and not pressed.flags.ephemeral else 0
        try:
            await self._post(screen, Token(interaction, original_id=original_id))
        except REQUEST_ERRORS:
            await replies.withdraw_unconfirmed(interaction)
            raise

    def apply_remedy(self, error: Exception, failed: Route, screen: Screen) -> Remedy:
        """Look up the remedy for a failed write, and make the change that it calls for, if any."""
        channel, now = self.channel, self._clock.now()
        if failed.token:  # while tokens worked, nothing looked at the channel's permissions
            channel.refresh_permissions()
        remedy = remedy_for(
            Failure(
                failed.way,
                status_of(error),
                code_of(error),
                has_timed_out=isinstance(error, TimeoutError),
                is_from_proxy=isinstance(error, TryLater) and error.by_proxy,
                had_picture=bool(screen.picture) and not channel.has_refused_picture,
                can_use_channel=channel.access.can_write(has_message=bool(self.id)),
                has_last_resort=self.tokens.usable(self.tokens.last_resort, now) is not None,
            )
        )
        match remedy:
            case Remedy.POST_ANEW:
                self.forget()
            case Remedy.REPLACE_MESSAGE:
                self.strays.add(self.id)
                self.forget()
            case Remedy.REST_TOKENS:
                rest = round((retry_after_of(error) or REST_AFTER_TIMEOUT) * SECOND)
                self.tokens = replace(self.tokens, resting_until=now + rest)
            case Remedy.DROP_PICTURE:
                channel.has_refused_picture = True
            case Remedy.DROP_TOKEN if failed.token:
                self.tokens = self.tokens.without(failed.token)
            case Remedy.USE_LAST_RESORT:
                channel.may_send = False
        return remedy

    async def look_for_strays(self) -> None:
        """After a post that got no answer, read the channel to learn whether it was made all the same."""
        if self._unanswered_post and self.channel.access.can_view and self.channel.may_read_history:
            await self._limiter.wait_turn()
            with suppress(discord.Forbidden):
                for message in filter(self.is_copy, await self.channel.messages_after(self._unanswered_post)):
                    self.note_copy(message.id, message.reply_to)
        self._unanswered_post = 0

    async def remove_strays(self) -> None:
        await self.look_for_strays()
        for message_id in self.strays - {self.id}:
            await self._limiter.wait_turn()
            stray = self.channel.messages.get_partial_message(message_id)
            self.channel.refresh_permissions()
            with suppress(discord.NotFound, discord.Forbidden):
                if self.channel.permissions.view_channel:
                    await (
                        stray.edit(**_moved_notice()) if message_id in self._replied_to else stray.delete()
                    )
            self.strays.discard(message_id)
            self._known_ids.add(message_id)

    async def _post(self, screen: Screen, token: Token | None) -> None:
        before = snowflake_at(self._clock.now() - SECOND)
        try:
            await self._post_and_replace(screen, token)
        except REQUEST_ERRORS as error:
            if not 400 <= status_of(error) < 500:
                self._unanswered_post = self._unanswered_post or before
            raise

    async def _post_and_replace(self, screen: Screen, token: Token | None) -> None:
        files, channel = await self._files(screen), self.channel
        old_id, old_editor = self.id, self.tokens.usable(self.tokens.editor, self._clock.now())
        if token:
            sent_at = self._clock.now()
            is_follow_up = token.original_id and token.interaction.response.is_done()
            if is_follow_up and not (files or screen.ping or channel.is_private):
                sent = await requests.follow_up_json(token, screen.text_json() | self._controls_json(screen))
            else:
                sent = await replies.send(token.interaction, screen, *files, is_private=channel.is_private)
            self.id = sent.message_id
            # If it filled a placeholder, its id is too early. The answer's arrival would be too late, since
            # players may have typed by then.
            self.appeared_at = max(time_of(self.id), sent_at) if sent.was_placeholder else time_of(self.id)
            channel.is_private |= sent.is_private
            if not sent.is_original:
                self._replied_to.add(token.original_id)
            elif token is old_editor:
                old_editor = None  # its original response is now the new board, and mustn't be removed
            original_id = self.id if sent.is_original else token.original_id
            self.tokens = self.tokens.with_editor(Token(token.interaction, self.id, original_id))
        else:
            message = replies.new_message(screen, *files, can_embed=channel.permissions.embed_links)
            self.id = (await channel.messages.send(**message)).id
            self.appeared_at = time_of(self.id)
            self.tokens = self.tokens.with_editor(None)
        self.shown = screen
        self._clock.observe(time_of(self.id), is_event=False)
        self._known_ids.add(self.id)
        self.strays.discard(self.id)
        if old_id and not await self._remove_with(old_editor) and not channel.needs_token:
            self.strays.add(old_id)

    async def _edit(self, screen: Screen, token: Token | None) -> None:
        if token and self.shown and screen.picture == self.shown.picture:  # as nearly every edit is
            controls = {} if screen.rows == self.shown.rows else self._controls_json(screen)
            await requests.edit_json(token, screen.text_json() | controls)
            self.shown = screen
            return
        changes: dict[str, Any] = screen.body(can_embed=bool(token) or self.channel.permissions.embed_links)
        if not self.shown or screen.rows != self.shown.rows:
            changes["view"] = screen.view()
        if not self.shown or screen.picture != self.shown.picture:
            changes["attachments"] = await self._files(screen)
        if token:
            await requests.edit(token, changes)
        else:
            await self.channel.messages.get_partial_message(self.id).edit(**changes)
        self.shown = screen

    async def _remove_with(self, token: Token | None) -> bool:
        """Take away the old board that a token can edit. Returns whether that worked."""
        if not token:
            return False
        try:
            if token.message_id in self._replied_to:
                await requests.edit(token, _moved_notice())
            else:
                await requests.delete(token)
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


def _moved_notice() -> dict[str, Any]:
    """The edit that shrinks an old board to one line."""
    screen = Screen(tr("-# ⬇️ The board has moved down."))
    return screen.body() | {"view": screen.view(), "attachments": []}

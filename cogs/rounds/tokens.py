"""The interaction tokens that a board can be written with. They last 15 minutes, and are never stored."""

from dataclasses import dataclass
from typing import Any

import discord

from cogs.core import replies
from cogs.core.clock import Clock, time_of
from cogs.core.discord_internals import write_json
from cogs.core.heard import EPHEMERAL
from engine.game import MINUTE, SECOND

TOKEN_LIFE = 14 * MINUTE + 30 * SECOND


@dataclass(slots=True)
class Token:
    interaction: discord.Interaction
    message_id: int = 0  # the message that it can edit
    original_id: int = 0  # the public message that its follow-ups are shown as replies to, if any

    @property
    def edits_original(self) -> bool:
        return self.message_id == self.original_id

    async def edit(self, changes: dict[str, Any]) -> None:
        await self._acknowledge()
        if self.edits_original:
            await self.interaction.edit_original_response(**changes)
        else:
            await self.interaction.followup.edit_message(self.message_id, **changes)

    async def edit_json(self, payload: dict[str, Any]) -> None:
        """As `edit`, with less work. It can't change a picture."""
        await self._acknowledge()
        await write_json(self.interaction, self._address, payload)

    async def follow_up_json(self, payload: dict[str, Any]) -> replies.Sent:
        sent = await write_json(self.interaction, None, payload)
        return replies.Sent(int(sent["id"]), False, bool(sent.get("flags", 0) & EPHEMERAL))

    async def _acknowledge(self) -> None:
        if self.edits_original and not self.interaction.response.is_done():
            await replies.acknowledge(self.interaction)

    async def delete(self) -> None:
        await write_json(self.interaction, self._address, None)

    @property
    def _address(self) -> int | str:
        return "@original" if self.edits_original else self.message_id


class Tokens:
    """One token that can edit the board, and spares that can only post it again."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._editor: Token | None = None
        self._spare: Token | None = None
        self._last_resort: Token | None = None  # a spare with no public response to reply to
        self._resting_until = 0

    @property
    def editor(self) -> Token | None:
        return self._usable(self._editor)

    def best(self, *, has_channel: bool) -> Token | None:
        """The token to write with. One that has no public response is worse than the channel."""
        return (
            self.editor
            or self._usable(self._spare)
            or (None if has_channel else self._usable(self._last_resort))
        )

    def edit_with(self, token: Token | None) -> None:
        self._editor = token
        if token:
            self._spare, self._last_resort = (
                spare if spare and spare.interaction.id > token.interaction.id else None
                for spare in (self._spare, self._last_resort)
            )

    def keep_spare(self, token: Token) -> None:
        if token.original_id:
            self._spare = token
        elif not self._last_resort or self._last_resort.interaction.id <= token.interaction.id:
            self._last_resort = token

    def inherit(self, earlier: "Tokens") -> Token | None:
        """Take another board's tokens as spares. Returns the one whose response a post may reply to."""
        self._resting_until = earlier._resting_until
        for token in filter(None, (earlier._last_resort, earlier._spare, earlier._editor)):
            self.keep_spare(Token(token.interaction, original_id=token.original_id))
        return self._spare

    def lose_message(self, message_id: int) -> None:
        """Note that the board is gone. The token that edited it can still post."""
        editor, self._editor = self._editor, None
        if editor:
            original_id = 0 if editor.original_id == message_id else editor.original_id
            self.keep_spare(Token(editor.interaction, original_id=original_id))

    def discard(self, token: Token) -> None:
        self._editor, self._spare, self._last_resort = (
            kept if kept and kept.interaction is not token.interaction else None
            for kept in (self._editor, self._spare, self._last_resort)
        )

    def rest(self, seconds: float) -> None:
        """Offer no token for a while, since a channel's tokens may share one rate limit."""
        self._resting_until = self._clock.now() + round(seconds * SECOND)

    def _usable(self, token: Token | None) -> Token | None:
        return (
            token
            if token and self._resting_until <= self._clock.now() < time_of(token.interaction.id) + TOKEN_LIFE
            else None
        )

"""The interaction tokens that a board can be written with. They last 15 minutes, and are never stored."""

from dataclasses import dataclass
from typing import Any

import discord

from cogs.core import replies
from cogs.core.clock import Clock, time_of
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
        if self.edits_original:
            await replies.acknowledge(self.interaction)
            await self.interaction.edit_original_response(**changes)
        else:
            await self.interaction.followup.edit_message(self.message_id, **changes)

    async def delete(self) -> None:
        if self.edits_original:
            await self.interaction.delete_original_response()
        else:
            await self.interaction.followup.delete_message(self.message_id)


class Tokens:
    """One token that can edit the board, and perhaps a newer one that can only post."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._editor: Token | None = None
        self._spare: Token | None = None
        self._resting_until = 0

    @property
    def editor(self) -> Token | None:
        return self._usable(self._editor)

    def best(self, *, has_channel: bool) -> Token | None:
        """The token to write with. One that has no public response is worse than the channel."""
        spare = self._usable(self._spare)
        return self.editor or (spare if spare and (spare.original_id or not has_channel) else None)

    def edit_with(self, token: Token | None) -> None:
        self._editor = token
        if token and self._spare and self._spare.interaction.id <= token.interaction.id:
            self._spare = None

    def keep_spare(self, token: Token | None) -> None:
        self._spare = token

    def discard(self, token: Token) -> None:
        self._editor, self._spare = (
            kept if kept and kept.interaction is not token.interaction else None
            for kept in (self._editor, self._spare)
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

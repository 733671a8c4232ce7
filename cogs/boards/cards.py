"""A round's open cards: private messages, such as the Spell pad, that close when the round is over."""

import asyncio
from contextlib import suppress

import discord

from cogs.boards import requests
from cogs.boards.tokens import Token
from cogs.core import replies
from cogs.core.clock import Clock
from cogs.core.http_errors import REQUEST_ERRORS
from cogs.ui.screen import Screen
from engine.messages import tr


class Cards:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # By message id, each with what it will say in its reader's language. A restart loses these, and a
        # card then closes at its next press.
        self._open: dict[int, tuple[Token, Screen]] = {}

    def __bool__(self) -> bool:
        return bool(self._open)

    async def send(self, interaction: discord.Interaction, screen: Screen) -> None:
        """Answer an interaction with a new card."""
        sent = await replies.tell(interaction, screen)
        self._open = self._still_reachable()
        self._keep(Token.of_reply(interaction, sent))

    def note_press(self, interaction: discord.Interaction) -> None:
        """Take the newer token of a press that redraws its card."""
        if pressed := interaction.message:
            self._keep(Token(interaction, pressed.id, pressed.id))

    def forget(self, message: discord.Message | None) -> None:
        """Leave a message alone from now on, because it is about to be something other than a card."""
        if message:
            self._open.pop(message.id, None)

    async def remove(self, interaction: discord.Interaction) -> None:
        """Answer a press on a card by deleting the card."""
        self.forget(interaction.message)
        await replies.acknowledge(interaction)
        with suppress(*REQUEST_ERRORS):
            await interaction.delete_original_response()

    async def close_all(self) -> None:
        cards, self._open = self._still_reachable(), {}
        await asyncio.gather(*(requests.try_to_show(token, screen) for token, screen in cards.values()))

    def _keep(self, token: Token) -> None:
        self._open[token.message_id] = token, closed_card()

    def _still_reachable(self) -> dict[int, tuple[Token, Screen]]:
        now = self._clock.now()
        return {message_id: card for message_id, card in self._open.items() if card[0].is_fresh(now)}


def closed_card() -> Screen:
    return Screen(tr("That game is over."))

"""Each player's one private board, in a round where everyone plays a sheet of their own."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import discord

from cogs.core import replies
from cogs.core.http_errors import REQUEST_ERRORS, without_long_waits
from cogs.rounds.tokens import Token
from cogs.ui.screen import Screen


class OwnBoards:
    def __init__(self) -> None:
        self._tokens: dict[int, Token] = {}  # by player. After a restart, a press on a board brings its back

    def __bool__(self) -> bool:
        return bool(self._tokens)

    async def answer(self, interaction: discord.Interaction, screen: Screen, last_message_id: int) -> None:
        """Answer with a player's board: in its place if that is in view, and else moved down."""
        player, pressed = interaction.user.id, interaction.message
        known = self._tokens.get(player)
        if pressed and pressed.flags.ephemeral:
            self._tokens[player] = Token(interaction, pressed.id, pressed.id)
            await replies.update(interaction, screen)
        elif pressed and known and known.message_id > last_message_id and await self.refresh(player, screen):
            await replies.acknowledge(interaction)
        else:
            await self.send(interaction, screen)

    async def send(self, interaction: discord.Interaction, screen: Screen) -> None:
        """Answer with a new board, and delete the player's old one."""
        sent = await replies.tell(interaction, screen)
        old = self._tokens.get(interaction.user.id)
        self._tokens[interaction.user.id] = Token(
            interaction, sent.message_id, sent.message_id if sent.is_original else 0
        )
        if old:
            with suppress(*REQUEST_ERRORS):
                await old.delete()

    async def replace_all(self, draw: Callable[[int], Screen]) -> None:
        """Edit every board that can be reached, to the screen that `draw` gives for its player."""
        await asyncio.gather(*(self.refresh(player, draw(player)) for player in self._tokens))

    async def refresh(self, player: int, screen: Screen) -> bool:
        """Edit a player's board where it is. Returns False if there is none that can be reached."""
        with suppress(KeyError, *REQUEST_ERRORS), without_long_waits():
            await self._tokens[player].edit(screen.body() | {"view": screen.view()})
            return True
        return False

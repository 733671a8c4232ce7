"""The **More** button of a live board: a private card with the other aids, and every hint so far."""

import math
from typing import Any

import discord

from cogs.core import replies
from cogs.core.controls import control
from cogs.rounds import answers
from cogs.rounds.aids import Aid
from cogs.rounds.cog import Cog
from cogs.rounds.round import Round
from cogs.rounds.rounds import ANY_GAME
from cogs.ui.screen import Button, Screen, control_id, in_rows, lines, page_buttons, paragraphs
from engine.game import Game
from engine.messages import tr

HINTS_PER_PAGE = 12


class MoreCog(Cog):
    @control("more.open")
    async def open_card(self, interaction: discord.Interaction, round_id: int) -> None:
        round = await self.rounds.find(interaction, ANY_GAME, round_id)
        if not answers.is_on_card(interaction, round):
            # A press on the card can't edit the board, so the board takes this one's token.
            await round.board.acknowledge(interaction)
        await round.cards.send(interaction, await _card(interaction, round, 0))

    @control("more.turn")
    async def turn_page(self, interaction: discord.Interaction, round_id: int, page: int) -> None:
        round = await self.rounds.find(interaction, ANY_GAME, round_id)
        await replies.update(interaction, await _card(interaction, round, page))
        round.cards.note_press(interaction)

    @control("more.keep_playing")
    async def keep_playing(self, interaction: discord.Interaction) -> None:
        await replies.update(interaction, Screen(tr("Nothing has changed. Play on!")))


async def _card(interaction: discord.Interaction, round: Round[Game], page: int) -> Screen:
    scene, aids = round.scene(), _aids_for(interaction, round)
    hints = round.driver.hints(round.game, interaction.user.id)
    if not await round.try_save():  # like a board, the card shows no hint that a crash could take back
        hints = []
    pages = math.ceil(len(hints) / HINTS_PER_PAGE)
    shown = hints[page * HINTS_PER_PAGE :][:HINTS_PER_PAGE]
    text = paragraphs(
        lines(tr("**Hints so far**"), *shown) if shown else "",
        lines(*(aid.line() for aid in aids), tr("**Help** · The rules of {title}", title=round.spec.title)),
    )
    rules = Button(tr("Help"), control_id("help.game", round.spec.name))
    rows = in_rows([*(aid.button(scene) for aid in aids), rules])
    return Screen(text, rows=(page_buttons(page, pages, "more.turn", round.id), *rows))


def _aids_for(interaction: discord.Interaction, round: Round[Game]) -> list[Aid[Any]]:
    """The aids that a player may use now, and that their board has no button for."""
    scene = round.scene()
    board = (
        answers.private_board(round, interaction.user.id) if answers.is_on_card(interaction, round) else None
    )
    on_board = {button.id for row in (board or round.spec.board(scene)).rows for button in row}
    return [
        aid
        for aid in round.spec.aids
        if aid.is_offered(scene, interaction) and aid.button(scene).id not in on_board
    ]

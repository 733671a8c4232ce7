"""The buttons that end a duel early. A daily has only one try, so it asks first."""

import discord
from discord import ButtonStyle

from cogs.core import replies
from cogs.core.controls import control
from cogs.games.jotto.driver import side_of
from cogs.rounds.starting import StartingCog
from cogs.ui.reasons import explain, sentence
from cogs.ui.screen import Button, Screen, control_id
from engine.errors import InputError
from engine.games.jotto.duel import Duel
from engine.messages import tr


class ResigningCog(StartingCog):
    @control("jotto.resign")
    async def press_resign(self, interaction: discord.Interaction, round_id: int) -> None:
        round = await self.find(interaction, Duel, round_id)
        side_of(round.game, interaction.user.id)
        if round.record.daily:
            await replies.tell(interaction, _ask_before_giving_up(round.id))
        elif round.game.is_accepted:
            await self.move(interaction, round, Duel.stop, tr("You resigned."))
        else:
            await self.move(interaction, round, Duel.stop, tr("The challenge is called off."))

    @control("jotto.give_up")
    async def give_up_daily(self, interaction: discord.Interaction, round_id: int) -> None:
        round = await self.find(interaction, Duel, round_id)
        side_of(round.game, interaction.user.id)
        if refused := round.game.stop(round.act(interaction.user, interaction.id)):
            raise InputError(sentence(explain(refused)))
        self.lifecycle.changed(round)
        await replies.update(interaction, Screen(tr("You resigned.")))
        round.board.adopt(interaction)
        round.board.refresh()  # a private board may have had no token until now

    @control("jotto.keep_playing")
    async def keep_playing(self, interaction: discord.Interaction) -> None:
        await replies.update(interaction, Screen(tr("You didn't resign.")))


def _ask_before_giving_up(round_id: int) -> Screen:
    give_up = Button(tr("Give up"), control_id("jotto.give_up", round_id), ButtonStyle.danger)
    keep = Button(tr("Keep playing"), control_id("jotto.keep_playing"))
    return Screen(tr("Give up your daily Jotto? You have only one try at it."), rows=((give_up, keep),))

"""Asks a player for a secret word, by a form or by the buttons that lead to it."""

from dataclasses import astuple, dataclass

import discord
from discord import ButtonStyle

from cogs.core import replies
from cogs.ui.screen import Button, Screen, control_id, lines
from data.languages import DEFAULT_LANGUAGE
from engine.games.jotto.clues import DEFAULT_SIZE
from engine.messages import tr


@dataclass(frozen=True, slots=True)
class DuelSettings:
    """The settings of the duel that a secret is being asked for.

    `round_id` is the challenge being accepted, or 0 for a new duel. The fields are encoded in order in the
    ids of controls, which stay in messages across releases. So a new field must go last and have a default.
    """

    round_id: int = 0
    level: str = ""
    autoscore: int = 0
    opponent: int = 0
    size: int = DEFAULT_SIZE
    language: str = DEFAULT_LANGUAGE

    def control_id(self, action: str) -> str:
        return control_id(action, *astuple(self))


async def ask_for_secret(interaction: discord.Interaction, settings: DuelSettings, notice: str) -> None:
    """Open the form, or offer a button that opens it if the interaction has been answered already.

    `notice` is shown before the instructions.
    """
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="secret", required=False, max_length=20, placeholder=tr("Pick for me")
    )
    advice = tr("Leave it empty and I'll pick for you.")
    label: discord.ui.Label[discord.ui.Modal] = discord.ui.Label(
        text=tr("A word of {size} different letters", size=settings.size),
        description=f"{notice} {advice}".strip(),
        component=box,
    )
    if not await replies.ask(interaction, tr("Your secret word"), settings.control_id("jotto.secret"), label):
        await offer_form(interaction, settings, lines(notice, tr("Choose a secret word.")), tr("Type one"))


async def offer_form(interaction: discord.Interaction, settings: DuelSettings, text: str, label: str) -> None:
    """Reply privately, with a button that opens the form and one that picks a secret instead."""
    typed = Button(label, settings.control_id("jotto.ask"), ButtonStyle.primary)
    picked = Button(tr("Pick for me"), settings.control_id("jotto.secret"))
    await replies.tell(interaction, Screen(text, rows=((typed, picked),)))

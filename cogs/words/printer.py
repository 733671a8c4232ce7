"""/words print: sends a list as a PDF worksheet, with buttons for the other paper and size of type."""

from functools import partial
from io import BytesIO

import discord

from cogs.core import replies
from cogs.core.controls import control
from cogs.core.managers import require_manager
from cogs.core.places import home_of
from cogs.paper.formats import PageFormat, Paper
from cogs.paper.printout import MAX_PRINTED, check_list_size, print_list
from cogs.rounds.spec import Games
from cogs.ui.screen import Button, Screen, control_id, dotted, lines, paragraphs
from cogs.words.worker import Worker
from db import word_lists
from db.database import Database
from db.word_lists import DENIED, OPPOSITE, tidy_name
from engine.messages import tr

_LETTER_LOCALES = (discord.Locale.american_english, discord.Locale.latin_american_spanish)


def print_button(name: str, size: int) -> tuple[Button, ...]:
    """The Print button for a list of `size` words, if such a list can be printed."""
    can_print = name not in OPPOSITE and size <= MAX_PRINTED
    return (Button(tr("Print"), control_id("words.print", name)),) if can_print else ()


class Printer:
    def __init__(self, database: Database, worker: Worker, games: Games) -> None:
        self._database, self._worker = database, worker
        self._printables = [spec.paper for spec in games.values() if spec.paper]

    @control("words.print")
    async def send(self, interaction: discord.Interaction, name: str) -> None:
        """Reply with a list's worksheet, on the paper that is usual for the user's locale."""
        paper = Paper.LETTER if interaction.locale in _LETTER_LOCALES else Paper.A4
        await replies.tell(interaction, *await self._reply(interaction, tidy_name(name), PageFormat(paper)))

    @control("words.reprint")
    async def press_format(
        self, interaction: discord.Interaction, name: str, paper: Paper, is_large: bool
    ) -> None:
        await replies.update(interaction, *await self._reply(interaction, name, PageFormat(paper, is_large)))

    async def _reply(
        self, interaction: discord.Interaction, name: str, page_format: PageFormat
    ) -> tuple[Screen, discord.File]:
        require_manager(interaction)
        stored = await self._database.read(word_lists.imported, home_of(interaction), name)
        check_list_size(stored.size)
        denied = await self._database.read(word_lists.find, home_of(interaction), DENIED)
        await replies.acknowledge(interaction)
        # Even a short list goes to the process, so that the bot itself never loads the PDF library.
        printout = await self._worker.run_in_process(
            partial(print_list, name, stored, self._printables, page_format, denied.words.split())
        )
        about = lines(
            dotted(f"**{name}**", tr("Large type") if page_format.is_large else ""), printout.summary
        )
        text = paragraphs(about, lines(*(f"⚠️ {note}" for note in printout.notes)))
        screen = Screen(text, tr("Worksheet"), rows=(_format_buttons(name, page_format),))
        return screen, discord.File(BytesIO(printout.pdf), f"{name}.pdf")


def _format_buttons(name: str, shown: PageFormat) -> tuple[Button, ...]:
    """A button for each format that differs in one way from the one that is shown."""

    def button(label: str, paper: Paper, is_large: bool) -> Button:
        return Button(label, control_id("words.reprint", name, paper, int(is_large)))

    papers = [
        button(tr("{paper} paper", paper=paper.label), paper, shown.is_large)
        for paper in Paper
        if paper is not shown.paper
    ]
    size = tr("Normal type") if shown.is_large else tr("Large type")
    return (*papers, button(size, shown.paper, not shown.is_large))

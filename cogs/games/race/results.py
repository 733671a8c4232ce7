"""A finished game as a table for a teacher: who got which word, and the words that nobody got."""

import asyncio
from collections.abc import Iterator, Sequence

import discord

from cogs.ui.csv_file import csv_files
from cogs.ui.scene import Scene
from engine.game import Ending
from engine.messages import tr
from engine.race.rules import Race

Row = tuple[str | int, ...]


def leads_to(earlier: Race, later: Race) -> bool:
    """Whether two consecutive rounds by one starter in one channel belong to the same match or marathon."""
    step = 0 if earlier.ending is Ending.REPLACED else 1
    return earlier.series.number + step == later.series.number


async def results_files(scenes: Sequence[Scene[Race]]) -> list[discord.File]:
    """A CSV file with a row for every find in these rounds, and for every word that nobody found."""
    headings = (tr("Round"), tr("Word"), tr("Player"), tr("Result"), tr("Points"))
    rows = await asyncio.to_thread(lambda: [row for scene in scenes for row in _rows_of(scene)])
    return await csv_files(f"{scenes[-1].game.puzzle.word_list} results", headings, rows)


def _rows_of(scene: Scene[Race]) -> Iterator[Row]:
    race = scene.game
    if race.ended_at < race.starts_at:  # it was stopped before its letters were shown
        return
    order = race.lexicon.alphabet.board_order
    for find in sorted(race.all_finds, key=lambda find: order(find.word)):
        word = tr("(hidden)") if race.is_hidden(find.word) else race.sheet_of(find.player).spelling(find.word)
        result = tr("Bonus word") if find.bonus else tr("Found")
        yield race.series.number, word, scene.plain_name(find.player), result, find.points
    for word in race.missing:
        if not race.is_hidden(word):
            yield race.series.number, race.spelling(word), "", tr("Nobody got it"), 0

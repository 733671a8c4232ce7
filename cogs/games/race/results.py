"""A finished game as a table for a teacher: who got which word, and the words that nobody got."""

import asyncio
from collections.abc import Iterator, Sequence

import discord

from cogs.ui.csv_file import csv_files
from cogs.ui.scene import Scene
from engine.game import NOBODY, Ending
from engine.messages import tr
from engine.race.rules import Answer, Race

Row = tuple[str | int, ...]


def leads_to(earlier: Race, later: Race) -> bool:
    """Whether two consecutive rounds by one starter in one channel belong to the same match or marathon."""
    step = 0 if earlier.ending is Ending.REPLACED else 1
    return earlier.series.number + step == later.series.number


async def results_files(scenes: Sequence[Scene[Race]]) -> list[discord.File]:
    """A CSV file with a row for every word of these rounds, and for each player who found it."""
    headings = (tr("Round"), tr("Word"), tr("Player"), tr("Result"), tr("Points"), tr("Answer"))
    rows = await asyncio.to_thread(lambda: [row for scene in scenes for row in _rows_of(scene)])
    return await csv_files(f"{scenes[-1].game.puzzle.word_list} results", headings, rows)


def _rows_of(scene: Scene[Race]) -> Iterator[Row]:
    race = scene.game
    if race.ended_at < race.starts_at:  # it was stopped before its letters were shown
        return
    for answer in race.answers():
        word, find = _as_listed(race, answer), answer.find
        if find:
            result = tr("Bonus word") if find.bonus else tr("Found")
            given = word if find.word == answer.word else _spelling(race, find.word, find.player)
            yield race.series.number, word, scene.plain_name(find.player), result, find.points, given
        elif not race.is_hidden(answer.word):
            result = tr("Nobody got it") if answer.was_asked else tr("Not reached")
            yield race.series.number, word, "", result, 0, ""


def _as_listed(race: Race, answer: Answer) -> str:
    if answer.entry and not race.is_hidden(answer.word):
        return answer.entry.spelling
    return _spelling(race, answer.word, answer.find.player if answer.find else NOBODY)


def _spelling(race: Race, word: str, player: int) -> str:
    return tr("(hidden)") if race.is_hidden(word) else race.sheet_of(player).spelling(word)

"""The pages behind a race's buttons: its words and scores, and the places of a whole match."""

from collections.abc import Sequence

from cogs.games.race.text import word_grid
from cogs.ui.scene import Scene
from cogs.ui.screen import (
    MAX_OPTIONS,
    Menu,
    Screen,
    code_block,
    control_id,
    dotted,
    in_pages,
    lines,
    page_buttons,
    page_label,
    score_row,
)
from cogs.ui.table_page import TablePage
from data.definitions import has_definitions
from engine.game import ranked
from engine.messages import tr
from engine.race.rules import Race

PAGE_WORDS, PAGE_SCORES = 2 * MAX_OPTIONS, 25


def word_page(scene: Scene[Race], number: int) -> Screen:
    """Page `number`, counting from 0. The words that may be shown so far come first, then the scores."""
    race = scene.game
    visible = {*race.finds, *(race.words.board if race.is_revealed else ())}
    words = in_pages(sorted(visible, key=race.lexicon.alphabet.board_order), PAGE_WORDS) or [[]]
    scores = [score_row(rank, scene.name(player), score) for rank, player, score in ranked(race.standings)]
    pages = [*words, *in_pages(scores, PAGE_SCORES)]
    number = min(max(number, 0), len(pages) - 1)
    turn = page_buttons(number, len(pages), "race.turn", scene.record.id)
    footer = page_label(number, len(pages))
    if number >= len(words):
        return Screen(lines(*pages[number]), tr("Scores"), footer, rows=(turn,))
    parts = in_pages(definable(race, pages[number]), MAX_OPTIONS)
    menus = (
        (
            Menu(
                tr("Define: {first} to {last}", first=part[0], last=part[-1]),
                control_id("define.pick", scene.record.id, place),
                tuple(part),
            ),
        )
        for place, part in enumerate(parts)
    )
    text = code_block(word_grid(race, pages[number]).lines) or tr("No word has been found yet.")
    return Screen(
        text, tr("All words"), dotted(footer, tr("found words are in capitals")), rows=(*menus, turn)
    )


def places_page(scene: Scene[Race], reader: int, number: int | None = None) -> Screen:
    """A page of every player's place in a match. Without a `number`, it is the page that has the reader."""
    totals = scene.game.series_standings
    page = TablePage.of(totals, reader, number)
    footer = dotted(page.footer(), "" if reader in totals else tr("You have no place in this match"))
    turn = page.buttons("race.turn_places", scene.record.id)
    return Screen(page.text(scene.names, reader), tr("Match places"), footer, rows=(turn,))


def definable(race: Race, words: Sequence[str]) -> list[str]:
    """Those of the words that a Define menu may offer, as they are spelt."""
    if not has_definitions(race.lexicon.language):
        words = [word for word in words if (entry := race.entry_of(word)) and entry.meaning]
    return [race.spelling(word) for word in dict.fromkeys(words) if not race.is_hidden(word)]

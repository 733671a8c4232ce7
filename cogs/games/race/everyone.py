"""The public board of a race in which everyone may score every word, and one player's place in a race.

A player's private board is the game's usual board, drawn from their own sheet.
"""

from collections import Counter

from cogs.games.race import board as parts
from cogs.games.race.aids import MY_BOARD, SPELL
from cogs.games.race.pages import PAGE_WORDS
from cogs.games.race.text import word_grid
from cogs.ui.scene import Scene
from cogs.ui.screen import Picture, Screen, code_block, dotted, lines, score_row
from cogs.ui.text import listing, points
from engine.game import ranked
from engine.messages import number, tr, trn
from engine.race.everyone import Everyone
from engine.race.rules import Race

LIVE_PLACES, NAMED_TYPISTS = 5, 3


def public_board(
    scene: Scene[Race], title: str, letters: str, heading: str, picture: Picture | None = None
) -> Screen:
    """The board that the whole channel sees: the letters, the clock and the scores, but no found word."""
    race = scene.game
    table = [
        score_row(rank, scene.name(player), score)
        for rank, player, score in ranked(race.standings)[:LIVE_PLACES]
    ]
    if (others := len(race.standings) - LIVE_PLACES) > 0:
        table.append(trn("…and {count} more player", "…and {count} more players", others))
    size = trn("{count} word to find", "{count} words to find", len(race.words.board))
    foot = lines(_how_to_guess(scene), dotted(f"**{letters}**", parts.time_left(scene)))
    rows = parts.live_rows(scene, SPELL, MY_BOARD)
    return Screen(lines(heading, size, *table), title, rows=rows, picture=picture, foot=foot)


def _how_to_guess(scene: Scene[Race]) -> str:
    how = tr("Everyone can score every word, so keep yours secret: press **Guess**. Typed words don't count.")
    typists = scene.game.typists[::-1] if isinstance(scene.game, Everyone) else []
    # A player who has erased their data has no name, and needs no reminder.
    names = listing([scene.name(player) for player in typists if player in scene.names], NAMED_TYPISTS)
    return lines(how, tr("✋ {names}: good word! Press **Guess** to score it.", names=names) if names else "")


def own_place(scene: Scene[Race], player: int) -> Screen:
    """One player's place and words in a finished round, for a private reply."""
    race = scene.game
    place = race.place_of(player)
    if player in race.places.excluded:
        return Screen(tr("You have no place in that round, because this server's managers excluded you."))
    if place is None:
        return Screen(tr("You didn't score in that round."))
    sheet = race.sheet_of(player)
    words = [find.word for find in race.finds_by(player)]
    finders = Counter(find.word for find in race.all_finds)
    alone = [word for word in words if finders[word] == 1] if len(race.standings) > 1 else []
    text = lines(
        dotted(
            tr("Place **{place}** of {players}", place=number(place), players=number(len(race.standings))),
            points(race.standings[player]),
        ),
        code_block(word_grid(sheet, words, PAGE_WORDS).lines),
        lines(tr("Only you found:"), code_block(word_grid(sheet, alone, parts.BONUS_WORDS).lines))
        if alone
        else "",
    )
    return Screen(text, tr("Your round"))

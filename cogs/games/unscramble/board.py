"""The Unscramble board."""

from collections.abc import Sequence

from cogs.games.race import board as parts
from cogs.games.race import final
from cogs.games.race.aids import SHUFFLE
from cogs.games.race.series import labels, stopped_in_pause, text_for
from cogs.games.race.text import DOT, Grid, meaning, shown
from cogs.ui.names import escaped
from cogs.ui.scene import Scene
from cogs.ui.screen import DONE, Button, Screen, code_block, dotted, lines
from cogs.ui.text import WIDTH, clock, in_capitals, points, rows, spaced
from data.definitions import own_clue
from engine.game import Ending
from engine.games.unscramble.game import MAX_UNTRIED, Unscramble
from engine.games.unscramble.turns import Turn
from engine.messages import tr, trn

LIVE_WORDS = 12


def draw(scene: Scene[Unscramble]) -> Screen:
    if not scene.game.ending:
        return _live(scene)
    return stopped_in_pause(scene, _again_button(scene)) or _final(scene)


def status(scene: Scene[Unscramble]) -> str:
    """The current word's letters, points and clock. These end the board, so they stay in view longest."""
    game = scene.game
    left = clock(game.turn.clock.end_of_words() - max(scene.now, game.turn.clock.opened_at))
    return lines(
        f"`{pattern(game.turn).replace('_', DOT)}`",
        dotted(
            f"**{spaced(game.letters)}**",
            points(game.turn.worth),
            tr("{time} left", time=left) if game.timing.has_clock else "",
        ),
    )


def pattern(turn: Turn) -> str:
    """The answer, with a blank for each letter that hasn't been given away.

    A long word has no room for spaces, so its blanks are dots, because underscores would run together.
    """
    wide = spaced(turn.pattern)
    return wide if len(wide) <= WIDTH else turn.pattern.upper().replace("_", "·")


def progress(game: Unscramble) -> str:
    return trn(
        "{found} of {count} word",
        "{found} of {count} words",
        len(game.puzzle.jumbles),
        found=len(game.all_finds),
    )


def word_rows(game: Unscramble, turns: Sequence[Turn]) -> list[str]:
    """The words in the order played: those found in capitals, and the rest in lower case."""
    words = [_shown(game, turn) for turn in turns]
    return [row.strip() for row in rows("", words)] if words else []


def _shown(game: Unscramble, turn: Turn) -> str:
    word, twin = turn.find.word if turn.find else turn.jumble.answer, turn.jumble.twin
    if twin and word == turn.jumble.answer:
        return twin.spelling.upper() if turn.find else twin.spelling.lower()
    return shown(game, word)


def _hint(game: Unscramble) -> str:
    """Once a letter has been given away, so is any meaning that the word's list has for it."""
    entry = game.entry_of(game.turn.jumble.answer)
    text = own_clue(entry) if entry and game.turn.stage else ""
    return f"💡 {escaped(text)}" if text else ""


def _live(scene: Scene[Unscramble]) -> Screen:
    game = scene.game
    *earlier, _ = game.turns
    number = tr("Word {number} of {count}", number=len(game.turns), count=len(game.puzzle.jumbles))
    text = lines(
        labels(scene, number),
        code_block(word_rows(game, earlier[-LIVE_WORDS:])),
        parts.score_line(scene),
        text_for(scene).status(),
        _answer(scene, earlier[-1]) if earlier else _instruction(scene),
        parts.feed(scene),
        _hint(game),
        status(scene),
    )
    return Screen(text, spaced(game.letters), rows=parts.live_rows(scene, SHUFFLE))


def _final(scene: Scene[Unscramble]) -> Screen:
    game = scene.game
    grid = Grid(word_rows(game, game.turns))
    text = lines(
        dotted(f"**{_ending(scene)}**", progress(game)),
        labels(scene),
        _answer(scene, game.turn),
        code_block(grid.lines),
        final.standings(scene, lambda player: final.word_count(game, player)),
        text_for(scene).news(),
    )
    controls = final.final_rows(scene, grid, _again_button(scene))
    return Screen(text, spaced(game.letters), colour=DONE, rows=controls)


def _again_button(scene: Scene[Unscramble]) -> Button:
    puzzle = scene.game.puzzle
    return scene.again_button(len(puzzle.jumbles), puzzle.seconds, puzzle.word_list)


def _instruction(scene: Scene[Unscramble]) -> str:
    if scene.hears_typing:
        return tr("Type a word that uses every letter.")
    return tr("Press **Guess** or use `/guess` for a word that uses every letter.")


def _answer(scene: Scene[Unscramble], turn: Turn) -> str:
    twin = turn.jumble.twin
    word = twin.spelling.upper() if twin else in_capitals(scene.game, turn.jumble.answer)
    if turn.find:
        news = tr("It was **{word}**.", word=word)
    elif turn.skipper:
        news = tr("⏭️ {name} skipped **{word}**.", name=scene.name(turn.skipper), word=word)
    else:
        news = tr("⌛ Nobody got **{word}**.", word=word)
    gloss = meaning(scene.game, turn.jumble.answer, twin)
    return f"{news} *{escaped(gloss)}*" if gloss else news


def _ending(scene: Scene[Unscramble]) -> str:
    if scene.game.ending is Ending.COMPLETED:
        return tr("That was the last word")
    if scene.game.ending is Ending.TIME_UP and scene.game.timing.has_clock:
        return tr("Stopped after {count} words that nobody tried", count=MAX_UNTRIED)
    return final.ending_line(scene)

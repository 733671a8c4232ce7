"""The Jotto board, and a player's private notes. A live board never shows a secret."""

from discord import ButtonStyle

from cogs.games.jotto import ending
from cogs.games.jotto.aids import NOTES
from cogs.games.jotto.computer import computer_for
from cogs.games.jotto.text import (
    COLUMN,
    MAX_TURNS_SHOWN,
    clue_lines,
    false_report_message,
    guess_lines,
    label_lines,
    why_no_points,
)
from cogs.ui.names import column_headings, column_legend
from cogs.ui.reasons import explain, sentence
from cogs.ui.scene import Scene
from cogs.ui.screen import DONE, Button, Menu, Rows, Screen, code_block, control_id, dotted, lines
from cogs.ui.text import in_capitals
from data.definitions import define, has_definitions
from engine.game import NOBODY
from engine.games.jotto.clues import fitting
from engine.games.jotto.duel import HUNT_GUESSES, Duel, FalseReport, Side
from engine.messages import tr, translatable, trn

COUNT_BUTTONS = 4  # with More, they fill the board's one row
TURNS_WITH_KEY = 2
LIVE_TURNS = 8  # a live board shows only as many turns as fit a phone; Notes shows the rest
LEVEL_NAMES = {
    "easy": translatable("easy"),
    "normal": translatable("normal"),
    "expert": translatable("expert"),
}


def draw(scene: Scene[Duel]) -> Screen:
    if scene.game.ending:
        return _final(scene)
    return _live(scene) if scene.game.is_accepted else _challenge(scene)


def _challenge(scene: Scene[Duel]) -> Screen:
    challenger, friend = (side.player for side in scene.game.sides)
    text = tr(
        "**{challenger}** challenges **{friend}** to a duel.\n"
        "Each picks a secret word of {size} different letters, and hunts the other's.",
        challenger=scene.name(challenger),
        friend=scene.name(friend),
        size=scene.game.puzzle.size,
    )
    accept = scene.button(tr("Accept"), "jotto.accept", style=ButtonStyle.success)
    return Screen(text, "Jotto", rows=((accept, scene.button(tr("Decline"), "jotto.resign")),), ping=friend)


def _live(scene: Scene[Duel]) -> Screen:
    duel = scene.game
    rows = _guess_table(scene, LIVE_TURNS)
    if duel.puzzle.mode == "computer" and duel.computer_clues:
        rows += [
            "",
            tr("What the computer knows"),
            *label_lines(duel, duel.computer_clues, with_untried=False),
        ]
    text = lines(
        scene.daily_label,
        code_block(rows),
        _legend(scene),
        _key(duel),
        tr("-# **Notes** has all of your guesses.") if len(duel.sides[0].guesses) > LIVE_TURNS else "",
        _mistake_line(scene),
        why_no_points(duel),
        _prompt(scene),
    )
    buttons = _count_buttons(scene) if duel.awaits_report else (scene.guess_button(), NOTES.button(scene))
    return Screen(text, _title(duel), rows=((*buttons, scene.more_button()),))


def _count_buttons(scene: Scene[Duel]) -> tuple[Button, ...]:
    """The answers to the computer's guess. When the true count is a high one, it has the last button."""
    guesses = scene.game.sides[1].guesses
    last = COUNT_BUTTONS - 1
    return tuple(
        scene.button(str(count), "jotto.report", len(guesses), count, style=ButtonStyle.primary)
        for count in (*range(last), max(last, guesses[-1].count))
    )


def _key(duel: Duel) -> str:
    """What the table's numbers mean. It is shown for the first turns only."""
    is_needed = 0 < len(duel.sides[0].guesses) <= TURNS_WITH_KEY
    return tr("-# Each number is how many of that word's letters are in the secret.") if is_needed else ""


def _mistake_line(scene: Scene[Duel]) -> str:
    """A line about the latest move if it was a false report or a refused guess, and otherwise ""."""
    last_mistake = scene.game.last_mistake
    if isinstance(last_mistake, FalseReport):
        return f"🚨 {false_report_message(scene.game, last_mistake)}"
    return f"❌ {sentence(explain(last_mistake, scene.game))}" if last_mistake else ""


def _prompt(scene: Scene[Duel]) -> str:
    duel = scene.game
    name = scene.name(duel.to_move.player)
    if duel.awaits_report:
        question = tr(
            "**{name}**, the computer guesses **{word}**. Press how many of its letters are in your secret.",
            name=name,
            word=in_capitals(duel, duel.sides[1].guesses[-1].guess),
        )
        is_first = len(duel.sides[1].guesses) == 1
        return lines(
            question, tr("-# To see your secret, press **More**, then **Notes**.") if is_first else ""
        )
    return lines(_whose_turn(duel, name), _how_to_guess(scene))


def _whose_turn(duel: Duel, name: str) -> str:
    first = duel.sides[0]
    if duel.puzzle.mode == "hunt":
        return trn(
            "**{name}**, your turn. {count} guess left.",
            "**{name}**, your turn. {count} guesses left.",
            HUNT_GUESSES - len(first.guesses),
            name=name,
        )
    if first.found:
        return tr("**{name}**, your turn. Last chance: guess their word to tie.", name=name)
    return tr("**{name}**, your turn.", name=name)


def _how_to_guess(scene: Scene[Duel]) -> str:
    size = scene.game.puzzle.size
    if not scene.hears_typing:
        return tr("Press **Guess** or use `/guess` for a word of {size} different letters.", size=size)
    if not scene.record.guild_id:
        return tr("Type a word of {size} different letters.", size=size)
    return tr(
        "Type a word of {size} different letters.\n-# If a typed word gets no answer, press **Guess**.",
        size=size,
    )


def _final(scene: Scene[Duel]) -> Screen:
    duel = scene.game
    puzzle, (first, second) = duel.puzzle, duel.sides
    again = scene.again_button(puzzle.level, int(puzzle.autoscore), first.player, second.player, puzzle.size)
    if not duel.is_accepted:
        # Don't reveal the challenger's secret, since they may want to use it for the next challenge.
        return Screen(ending.why_unplayed(scene), _title(duel), colour=DONE, rows=((again,),))
    # An erased player, whose id is below NOBODY, doesn't have their secret shown.
    not_erased = (side for side in duel.sides if side.player >= NOBODY)
    secrets = [side for side in not_erased if side.secret and side.secret not in duel.lexicon.blocked]
    false_reports = len(duel.false_reports)
    text = lines(
        scene.daily_label,
        code_block(_guess_table(scene)),
        _legend(scene),
        ending.result(scene),
        ending.reward(duel),
        trn("🚨 {count} wrong count given", "🚨 {count} wrong counts given", false_reports)
        if false_reports
        else "",
        *(ending.secret_line(scene, side) for side in secrets),
    )
    words = tuple(sorted({side.spelling for side in secrets if _has_definition(duel, side.secret)}))
    menu = (Menu(tr("Define a secret"), control_id("define.pick", scene.record.id), words),) if words else ()
    rows: Rows = (menu, scene.final_buttons(again))
    return Screen(text, _title(duel), colour=DONE, rows=rows)


def _has_definition(duel: Duel, word: str) -> bool:
    return has_definitions(duel.lexicon.language) and bool(define(word))


def _title(duel: Duel) -> str:
    return dotted("Jotto", tr(LEVEL_NAMES[duel.puzzle.level]) if duel.puzzle.mode == "computer" else "")


def _guess_table(scene: Scene[Duel], limit: int = MAX_TURNS_SHOWN) -> list[str]:
    return guess_lines(scene.game, column_headings(_column_names(scene), COLUMN), limit)


def _legend(scene: Scene[Duel]) -> str:
    return column_legend(_column_names(scene), COLUMN)


def _column_names(scene: Scene[Duel]) -> list[str]:
    duel = scene.game
    sides = duel.sides[:1] if duel.puzzle.mode == "hunt" else duel.sides
    return [tr("Computer") if side.player == NOBODY else scene.plain_name(side.player) for side in sides]


def notes(duel: Duel, side: Side) -> Screen:
    """A player's private notes: their guesses, what those prove about each letter, and their own secret."""
    fits = len(fitting(computer_for(duel).words, side.clues))
    text = lines(
        code_block(clue_lines(duel, side)),
        code_block(label_lines(duel, side.clues)),
        trn("**{count} word** still fits your answers.", "**{count} words** still fit your answers.", fits),
        tr("Your own secret is ||{word}||.", word=side.spelling.upper()) if side.secret else "",
    )
    return Screen(text, tr("Your notes"))

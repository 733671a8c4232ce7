"""The Wordwheel board. The wheel is a picture, or text where none can be attached."""

import math
from collections import defaultdict
from dataclasses import replace
from functools import partial

from cogs.games.race import board as parts
from cogs.games.race import final
from cogs.games.race.aids import SHUFFLE, SPELL
from cogs.games.race.everyone import public_board
from cogs.games.race.series import labels, stopped_in_pause, text_for
from cogs.games.race.text import Grid, finds_within, progress, shown
from cogs.games.wheel.aids import HINT
from cogs.games.wheel.picture import WheelPicture, draw_wheel
from cogs.games.wheel.text import (
    describe,
    grade,
    hint_text,
    in_one_line,
    next_target,
    nine_finds,
    performance,
    shading_text,
    wheel_lines,
)
from cogs.ui.names import escaped
from cogs.ui.scene import Scene
from cogs.ui.screen import DONE, Button, Picture, Screen, code_block, dotted, lines
from cogs.ui.text import in_capitals, listing
from engine.game import NOBODY
from engine.games.wheel.game import Wheel
from engine.messages import tr, trn

# The finds, the shading and the hints share this many lines, so that the board fits a phone.
LIVE_LINES = 5
LINE_WIDTH = 40  # characters of ordinary text
NAMED_FINDERS = 10


def draw(scene: Scene[Wheel]) -> Screen:
    wheel = scene.game
    if wheel.hides_finds:
        task = (
            tr("Find the nine-letter word.")
            if wheel.puzzle.nine_only
            else tr("Every word needs **{letter}**.", letter=wheel.centre.upper())
        )
        # This is drawn from a blank sheet, or the picture would show the long word once anyone found it.
        picture = _picture(wheel.sheet_of(NOBODY)) if scene.can_attach else None
        heading = lines(task, text_for(scene).status(), labels(scene))
        return public_board(scene, _title(scene), in_one_line(wheel), heading, picture)
    if not wheel.ending:
        return _live(scene)
    return stopped_in_pause(scene, _again_button(scene)) or _final(scene)


def _live(scene: Scene[Wheel]) -> Screen:
    wheel = scene.game
    shading = shading_text(wheel)
    grid = finds_within(wheel, max(1, LIVE_LINES - math.ceil(len(shading) / LINE_WIDTH) - bool(wheel.hints)))
    text = lines(
        labels(scene),
        tr("🔄 Rescrambled by {name}", name=scene.name(wheel.rescrambled_by)) if wheel.rescrambled_by else "",
        _words_left(wheel),
        code_block(grid.lines),
        shading,
        parts.score_line(scene),
        text_for(scene).status(),
        _hint_line(scene),
        "" if scene.can_attach else code_block(wheel_lines(wheel, with_hints=False)),
    )
    foot = parts.foot(scene, _task(scene), in_one_line(wheel))
    picture = _picture(wheel) if scene.can_attach else None
    return Screen(
        text, _title(scene), rows=parts.live_rows(scene, SPELL, HINT, SHUFFLE), picture=picture, foot=foot
    )


def _hint_line(scene: Scene[Wheel]) -> str:
    wheel = scene.game
    if not wheel.hints:
        return ""
    asker = wheel.hints[-1].player
    return dotted(hint_text(wheel), tr("{name} asked", name=scene.name(asker)) if asker != NOBODY else "")


def _task(scene: Scene[Wheel]) -> str:
    if scene.game.puzzle.nine_only:
        if scene.hears_typing:
            return tr("Type the nine-letter word.")
        return tr("Press **Guess** or use `/guess` for the nine-letter word.")
    centre = scene.game.centre.upper()
    if scene.hears_typing:
        return tr("Type words with **{letter}** in them, 3 letters or more.", letter=centre)
    return tr(
        "Press **Guess** or use `/guess` for words with **{letter}** in them, 3 letters or more.",
        letter=centre,
    )


def _words_left(wheel: Wheel) -> str:
    if wheel.puzzle.nine_only:
        return ""
    if wheel.finds:
        left = trn("**{count} word left**", "**{count} words left**", len(wheel.missing))
    else:
        left = trn("**{count} word to find**", "**{count} words to find**", len(wheel.missing))
    return dotted(left, next_target(wheel))


def _final(scene: Scene[Wheel]) -> Screen:
    wheel = scene.game
    puzzle = wheel.puzzle
    grid = Grid([]) if puzzle.nine_only else parts.with_bonus(wheel, parts.revealed(wheel))
    overall = grade(wheel, wheel.board_finds())
    text = lines(
        dotted(f"**{final.ending_line(scene)}**", tr("{progress} found", progress=progress(wheel)), overall),
        labels(scene),
        _solution_line(scene),
        _anagram_line(scene),
        code_block(grid.lines),
        final.standings(scene, partial(performance, wheel)),
        text_for(scene).news(),
    )
    rows = final.final_rows(scene, grid, _again_button(scene))
    return Screen(text, _title(scene), in_one_line(wheel), DONE, rows)


def _again_button(scene: Scene[Wheel]) -> Button:
    puzzle = scene.game.puzzle
    kind = "nine" if puzzle.nine_only else "all"
    return scene.again_button(
        puzzle.seconds // 60, int(scene.game.shading), kind, puzzle.text, puzzle.word_list, puzzle.mode
    )


def _solution_line(scene: Scene[Wheel]) -> str:
    wheel = scene.game
    word, hints = wheel.puzzle.word, len(wheel.hints)
    if finders := [scene.name(find.player) for find in nine_finds(wheel) if find.word == word]:
        values = {"word": in_capitals(wheel, word), "name": listing(finders, NAMED_FINDERS)}
        if not hints:
            return tr("The word was **{word}**, found by {name}.", **values)
        return trn(
            "The word was **{word}**, found by {name}, after {count} hint.",
            "The word was **{word}**, found by {name}, after {count} hints.",
            hints,
            **values,
        )
    if not hints:
        return tr("The word was **{word}**.", word=wheel.spelling(word))
    return trn(
        "The word was **{word}**, after {count} hint.",
        "The word was **{word}**, after {count} hints.",
        hints,
        word=wheel.spelling(word),
    )


def _anagram_line(scene: Scene[Wheel]) -> str:
    wheel = scene.game
    finders: defaultdict[str, list[str]] = defaultdict(list)
    for find in nine_finds(wheel):
        if find.word != wheel.puzzle.word:
            finders[escaped(shown(wheel, find.word))].append(scene.name(find.player))
    return lines(
        *(
            tr("Solved with its anagram, **{word}**, by {name}.", name=listing(names), word=word)
            for word, names in finders.items()
        )
    )


def _title(scene: Scene[Wheel]) -> str:
    number = scene.game.puzzle.number
    return tr("Wordwheel #{number}", number=number) if number else tr("Wordwheel")


def _picture(wheel: Wheel) -> Picture:
    by_letter, by_length = wheel.tallies()
    picture = WheelPicture(
        wheel.centre, wheel.letters[1:], wheel.hint_row, by_letter, by_length, wheel.puzzle.text
    )
    subject = replace(picture, by_letter=(), by_length=()), wheel.shading
    return Picture(partial(draw_wheel, picture), describe(wheel), subject, (by_letter, by_length))

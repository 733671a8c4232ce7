"""The Wordwheel board, and the private pad for spelling a word."""

from collections import Counter
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from cogs.games.race import board as parts
from cogs.games.race.text import progress, word_grid
from cogs.games.wheel.picture import WheelPicture, draw_wheel
from cogs.games.wheel.text import grade, in_one_line, performance, shading_lines, targets_line, wheel_lines
from cogs.ui.names import printable, unmentioned
from cogs.ui.scene import Scene
from cogs.ui.screen import DONE, Button, Picture, Rows, Screen, code_block, dotted, lines
from cogs.ui.text import spaced
from engine.games.wheel import GRID, Wheel
from engine.messages import tr, trn

LIVE_WORDS_PER_LENGTH = 18


def draw(scene: Scene[Wheel]) -> Screen:
    return _final(scene) if scene.game.ending else _live(scene)


def _live(scene: Scene[Wheel]) -> Screen:
    wheel = scene.game
    found = [word for word, find in wheel.finds.items() if not find.bonus]
    grid = parts.with_bonus(wheel, word_grid(wheel, found, LIVE_WORDS_PER_LENGTH))
    shading = [] if scene.can_attach else shading_lines(wheel)
    blocks = [row for block in (wheel_lines(wheel), shading, grid.lines) if block for row in ("", *block)][1:]
    text = lines(
        parts.labels(scene),
        "" if wheel.feed else _task(scene),
        code_block(blocks),
        _words_left(wheel),
        tr("💡 Hint {number}, asked for by {name}", number=len(wheel.hints), name=scene.name(wheel.hinted_by))
        if wheel.hints
        else "",
        tr("🔄 Rescrambled by {name}", name=scene.name(wheel.rescrambled_by)) if wheel.rescrambled_by else "",
        parts.score_line(scene),
    )
    # Only the footer comes below the picture, where a phone's keyboard leaves it in view.
    verdicts = parts.feed(scene, lambda player: unmentioned(printable(scene.plain_name(player))))
    footer = lines(verdicts, dotted(f"🔠 {in_one_line(wheel)}", parts.time_left(wheel, scene.now)))
    picture = _picture(wheel) if scene.can_attach else None
    return Screen(text, _title(scene), footer, rows=_live_rows(scene, grid.is_whole), picture=picture)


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
    left = trn("**{count} word to find**", "**{count} words to find**", len(wheel.missing))
    return lines(left, targets_line(wheel))


def _live_rows(scene: Scene[Wheel], is_whole: bool) -> Rows:
    aids = ((tr("Spell"), "wheel.spell"), (tr("Hint"), "wheel.hint"), (tr("Shuffle"), "race.shuffle"))
    shading = () if scene.game.puzzle.nine_only else (scene.button(tr("Shading"), "wheel.shading"),)
    rescramble = () if scene.record.daily else (scene.button(tr("Rescramble"), "wheel.rescramble"),)
    solution = scene.button(tr("Solution"), "race.stop", style=ButtonStyle.danger)
    return (
        (scene.guess_button(), *(scene.button(*aid) for aid in aids)),
        (*shading, *rescramble, solution, *parts.all_words_button(scene, is_needed=not is_whole)),
    )


def _final(scene: Scene[Wheel]) -> Screen:
    wheel = scene.game
    puzzle = wheel.puzzle
    grid = parts.with_bonus(wheel, parts.revealed(wheel))
    overall = grade(wheel, len(wheel.words.board) - len(wheel.missing))
    text = lines(
        dotted(f"**{parts.ending_line(scene)}**", tr("{progress} found", progress=progress(wheel)), overall),
        parts.labels(scene),
        _solution_line(scene),
        code_block(grid.lines),
        parts.standings(scene, partial(performance, wheel)),
    )
    kind = "nine" if puzzle.nine_only else "all"
    again = scene.again_button(puzzle.seconds // 60, int(wheel.shading), kind, puzzle.text, puzzle.word_list)
    return Screen(text, _title(scene), in_one_line(wheel), DONE, parts.final_rows(scene, grid, again))


def _solution_line(scene: Scene[Wheel]) -> str:
    wheel = scene.game
    word, hints = wheel.puzzle.word, len(wheel.hints)
    if find := wheel.finds.get(word):
        values = {"word": word.upper(), "name": scene.name(find.player)}
        if not hints:
            return tr("The word was **{word}**, found by {name}.", **values)
        return trn(
            "The word was **{word}**, found by {name}, after {count} hint.",
            "The word was **{word}**, found by {name}, after {count} hints.",
            hints,
            **values,
        )
    if not hints:
        return tr("The word was **{word}**.", word=word)
    return trn(
        "The word was **{word}**, after {count} hint.",
        "The word was **{word}**, after {count} hints.",
        hints,
        word=word,
    )


def _title(scene: Scene[Wheel]) -> str:
    number = scene.game.puzzle.number
    return tr("Wordwheel #{number}", number=number) if number else tr("Wordwheel")


def _picture(wheel: Wheel) -> Picture:
    by_letter, by_length = wheel.tallies()
    picture = WheelPicture(
        wheel.centre, wheel.letters[1:], wheel.hint_row, by_letter, by_length, wheel.puzzle.text
    )
    alt_text = tr(
        "A wheel with {centre} at the centre and {rim} around it.",
        centre=wheel.centre.upper(),
        rim=spaced(wheel.letters[1:]),
    )
    subject = replace(picture, by_letter=(), by_length=()), wheel.shading
    return Picture(partial(draw_wheel, picture), alt_text, subject, (by_letter, by_length))


def pad(scene: Scene[Wheel], word: str = "", news: str = "") -> Screen:
    """Each key holds the word that pressing it would spell, so the pad needs no state of its own."""
    wheel = scene.game
    unspent = Counter(word)
    keys: list[Button] = []
    for place, letter in enumerate(wheel.letters):
        style = ButtonStyle.primary if place == 0 else ButtonStyle.secondary
        key = scene.button(letter.upper(), "wheel.key", place, word + letter, style=style)
        keys.append(replace(key, disabled=unspent[letter] > 0))
        unspent[letter] -= 1
    undo = scene.button(tr("Undo"), "wheel.key", "undo", word[:-1])
    enter = scene.button(tr("Enter"), "wheel.enter", word, style=ButtonStyle.success)
    spelled = "•" * len(word) if wheel.is_hidden(word) else word
    rows = (
        *(tuple(keys[place] for place in row) for row in GRID),
        (replace(undo, disabled=not word), replace(enter, disabled=not word)),
    )
    return Screen(
        lines(news or tr("Press letters, then **Enter**."), code_block([spaced(spelled + "_")])), rows=rows
    )

"""The wheel and its aids as text, which is enough to play by."""

from cogs.ui.text import WIDTH, rows, spaced
from engine.games.wheel import GRID, Tally, Wheel
from engine.messages import tr, translatable, trn

GRADES = (translatable("Good"), translatable("Very good"), translatable("Excellent"))


def wheel_lines(wheel: Wheel) -> list[str]:
    """The rim round a bracketed centre, and the hint boxes once they hold a letter."""
    cells = [f"[{wheel.centre}]", *(f" {letter} " for letter in wheel.letters[1:])]
    lines = [" ".join(cells[place] for place in row).upper() for row in GRID]
    if wheel.hint_row.strip("_"):
        lines += ["", spaced(wheel.hint_row)]
    return [line.center(WIDTH - 4).rstrip() for line in lines]


def in_one_line(wheel: Wheel) -> str:
    return f"{spaced(wheel.letters[1:5])} [{wheel.centre.upper()}] {spaced(wheel.letters[5:])}"


def tally_cell(tally: Tally) -> str:
    """Blank once none is left, and always five wide, so that the others stay where they are."""
    return f"{tally.label.upper()}:{tally.left or '':<3}"


def shading_lines(wheel: Wheel) -> list[str]:
    by_letter, by_length = wheel.tallies()
    if not by_letter:
        return []
    lines = rows(tr("Left"), map(tally_cell, by_letter)) + rows(tr("Size"), map(tally_cell, by_length))
    return [line.rstrip() for line in lines]


def targets_line(wheel: Wheel) -> str:
    return " · ".join(f"{tr(grade)} {target}" for grade, target in zip(GRADES, wheel.targets, strict=True))


def grade(wheel: Wheel, words: int) -> str:
    """The best target that so many words reach, or nothing."""
    reached = [name for name, target in zip(GRADES, wheel.targets, strict=True) if words >= target]
    return tr(reached[-1]) if reached and not wheel.puzzle.nine_only else ""


def performance(wheel: Wheel, player: int) -> str:
    """How one player did, for the closing summary."""
    words = [find.word for find in wheel.finds_by(player)]
    notes = (
        trn("{count} word", "{count} words", len(words)),
        tr("the nine") if wheel.puzzle.word in words else "",
        grade(wheel, len(words)),
    )
    return ", ".join(filter(None, notes))

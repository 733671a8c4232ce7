"""The wheel, its hints and its counts of words left, as text.

A round can be played from this with no picture.
"""

from cogs.ui.text import WIDTH, rows, spaced
from engine.games.wheel.game import Tally, Wheel
from engine.games.wheel.puzzles import GRID
from engine.messages import tr, translatable, trn
from engine.race.rules import Scored

GRADES = (translatable("Good"), translatable("Very good"), translatable("Excellent"))


def wheel_lines(wheel: Wheel, *, with_hints: bool = True) -> list[str]:
    """The wheel as a square grid with its centre in brackets, and the hint boxes if any holds a letter."""
    cells = [f"[{wheel.centre}]", *(f" {letter} " for letter in wheel.letters[1:])]
    lines = [" ".join(cells[place] for place in row).upper() for row in GRID]
    if with_hints and wheel.hint_row.strip("_"):
        lines += ["", spaced(wheel.hint_row)]
    return [line.center(WIDTH - 4).rstrip() for line in lines]


def in_one_line(wheel: Wheel) -> str:
    return f"{spaced(wheel.letters[1:5])} [{wheel.centre.upper()}] {spaced(wheel.letters[5:])}"


def tally_cell(tally: Tally) -> str:
    """A label and its count of words left, which is blank at 0.

    The width is fixed, so that cells don't shift.
    """
    return f"{tally.label.upper()}:{tally.left or '':<3}"


def shading_lines(wheel: Wheel) -> list[str]:
    """The words left, by first letter and then by length. Those with none left are dropped to save room."""
    lines = []
    for label, tallies in zip((tr("Left"), tr("Size")), wheel.tallies(), strict=True):
        if cells := [tally_cell(tally).rstrip() for tally in tallies if tally.left]:
            lines += rows(label, cells)
    return lines


def describe(wheel: Wheel) -> str:
    """The picture's alt text, which gives all the information that is in the picture."""
    centre, rim = wheel.centre.upper(), spaced(wheel.letters[1:])
    sentences = [tr("A wheel with {centre} at the centre and {rim} around it.", centre=centre, rim=rim)]
    if wheel.hint_row.strip("_"):
        sentences.append(tr("The nine-letter word so far: {boxes}.", boxes=spaced(wheel.hint_row)))
    by_letter, by_length = (
        ", ".join(f"{tally.label.upper()}: {tally.left}" for tally in tallies) for tallies in wheel.tallies()
    )
    if by_letter:
        sentences.append(tr("Words left by first letter: {counts}.", counts=by_letter))
        sentences.append(tr("Words left by length: {counts}.", counts=by_length))
    return " ".join(sentences)


def targets_line(wheel: Wheel) -> str:
    return " · ".join(f"{tr(grade)} {target}" for grade, target in zip(GRADES, wheel.targets, strict=True))


def next_target(wheel: Wheel) -> str:
    """The next grade and how many words it takes, or nothing once the best is reached."""
    for name, target in zip(GRADES, wheel.targets, strict=True):
        if wheel.board_finds() < target:
            return tr("{grade} at {count}", grade=tr(name), count=target)
    return ""


def grade(wheel: Wheel, words: int) -> str:
    """The best grade that this number of words earns, or "" if it earns none."""
    reached = [name for name, target in zip(GRADES, wheel.targets, strict=True) if words >= target]
    return tr(reached[-1]) if reached and not wheel.puzzle.nine_only else ""


def nine_found(wheel: Wheel) -> Scored | None:
    """The find of the nine-letter word, or None. In a nine-only round, an anagram of that word counts too."""
    if wheel.puzzle.nine_only:
        return next(iter(wheel.finds.values()), None)
    return wheel.finds.get(wheel.puzzle.word)


def performance(wheel: Wheel, player: int) -> str:
    """How one player did, for the closing summary."""
    nine = nine_found(wheel)
    notes = (
        trn("{count} word", "{count} words", len(wheel.finds_by(player))),
        tr("the nine") if nine and nine.player == player else "",
        grade(wheel, wheel.board_finds(player)),
    )
    return ", ".join(filter(None, notes))

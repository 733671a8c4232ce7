"""The wheel, its hints and its counts of words left, as text.

A round can be played from this with no picture.
"""

from cogs.games.race.final import word_count
from cogs.ui.text import WIDTH, spaced
from engine.games.wheel.game import Tally, Wheel
from engine.games.wheel.puzzles import GRID
from engine.messages import tr, trn
from engine.race import grades
from engine.race.rules import Scored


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


def shading_text(wheel: Wheel) -> str:
    """The words left, by first letter and then by length. Those with none left are dropped to save room."""
    by_letter, by_length = ([tally for tally in tallies if tally.left] for tallies in wheel.tallies())
    if not by_letter:
        return ""
    letters = ", ".join(f"{tally.label.upper()} **{tally.left}**" for tally in by_letter)
    lengths = ", ".join(
        tr("{length} letters **{left}**", length=tally.label, left=tally.left) for tally in by_length
    )
    return tr(
        "Words left, by first letter: {letters}. By length: {lengths}.", letters=letters, lengths=lengths
    )


def hint_text(wheel: Wheel) -> str:
    """The letters of the nine-letter word that hints have shown."""
    return f"💡 `{spaced(wheel.hint_row)}`"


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
    return targets_text(len(wheel.words.board))


def targets_text(words: int) -> str:
    """Each grade, and how many of a wheel's board words it takes."""
    return " · ".join(f"{tr(name)} {target}" for name, target in grades.targets(words).items())


def next_target(wheel: Wheel) -> str:
    """The next grade and how many more words it takes, or nothing once the best is reached."""
    found = wheel.board_finds()
    if not (ahead := grades.next_grade(found, len(wheel.words.board))):
        return ""
    name, more = ahead
    if found:
        return tr("Find {count} more for {grade}", count=more, grade=tr(name))
    return trn("Find {count} word for {grade}", "Find {count} words for {grade}", more, grade=tr(name))


def grade(wheel: Wheel, words: int) -> str:
    """The best grade that this number of words earns, or "" if it earns none."""
    name = grades.grade_for(words, len(wheel.words.board))
    return tr(name) if name and not wheel.puzzle.nine_only else ""


def nine_finds(wheel: Wheel) -> list[Scored]:
    """Each player's find of the nine-letter word. In a nine-only round, an anagram of it counts too."""
    return [find for find in wheel.all_finds if wheel.puzzle.nine_only or find.word == wheel.puzzle.word]


def performance(wheel: Wheel, player: int) -> str:
    """How one player did, for the closing summary."""
    notes = (
        word_count(wheel, player),
        tr("the nine-letter word") if any(find.player == player for find in nine_finds(wheel)) else "",
        grade(wheel, wheel.board_finds(player)),
    )
    return ", ".join(filter(None, notes))

"""A Jotto duel as text: both sides' guesses, and what the answers prove."""

from collections.abc import Sequence
from itertools import zip_longest

from cogs.ui.screen import in_pages
from cogs.ui.text import in_capitals, rows
from engine.games.jotto.clues import Clue, Label, label_letters
from engine.games.jotto.duel import Duel, FalseReport, Side
from engine.messages import tr, translatable

COLUMN = 11  # the width of each side's column, in characters
MAX_TURNS_SHOWN = 60
CLUES_TO_A_LINE = 3

_LABELS = {
    Label.CONFIRMED: translatable("Confirmed"),
    Label.POSSIBLE: translatable("Possible"),
    Label.OUT: translatable("Out"),
    Label.UNTRIED: translatable("Untried"),
}


def guess_lines(duel: Duel, headings: Sequence[str], limit: int = MAX_TURNS_SHOWN) -> list[str]:
    """A table of the latest `limit` turns, with a column for each heading.

    The count of the computer's last guess is hidden until the player has reported it.
    """

    def cells(side: Side) -> list[str]:
        column = [guess_cell(duel, clue, clue.count) for clue in side.guesses]
        if side.found:
            column[-1] = guess_cell(duel, side.guesses[-1], "JOTTO")
        elif side is duel.sides[1] and duel.awaits_report and not duel.ending:
            column[-1] = guess_cell(duel, side.guesses[-1], "?")
        return column

    def line(number: object, columns: Sequence[str]) -> str:
        return f"{number:>3} {' '.join(column[:COLUMN].ljust(COLUMN) for column in columns)}".rstrip()

    turns = zip_longest(*map(cells, duel.sides[: len(headings)]), fillvalue="")
    lines = [line(number, turn) for number, turn in enumerate(turns, 1)]
    return [line("", headings), *(lines[-limit:] or [line(1, ["_" * duel.puzzle.size] * len(headings))])]


def label_lines(duel: Duel, clues: Sequence[Clue], *, with_untried: bool = True) -> list[str]:
    """The letters of the alphabet, grouped by what the clues prove: confirmed, possible, out or untried."""
    labels = label_letters(clues, duel.puzzle.size, duel.lexicon.alphabet.letters)
    names = {label: tr(name) for label, name in _LABELS.items() if with_untried or label is not Label.UNTRIED}
    width = max(map(len, names.values()))
    lines = []
    for label, name in names.items():
        if letters := [letter.upper() for letter in labels if labels[letter] is label]:
            lines += rows(name.ljust(width), letters)
    return lines


def clue_lines(duel: Duel, side: Side) -> list[str]:
    """One side's guesses and their counts, several to a line."""
    cells = [guess_cell(duel, clue, clue.count) for clue in side.clues[-MAX_TURNS_SHOWN:]]
    return ["  ".join(line) for line in in_pages(cells, CLUES_TO_A_LINE)]


def guess_cell(duel: Duel, clue: Clue, answer: object) -> str:
    """A guess and its answer. The guess is as wide as its tiles, so that the answers line up."""
    return f"{in_capitals(duel, clue.guess):<{duel.puzzle.size}} {answer}"


def false_report_message(duel: Duel, report: FalseReport) -> str:
    return tr(
        "Cheating! {word} scores {truth}, not {said}.",
        word=in_capitals(duel, report.guess),
        truth=report.truth,
        said=report.said,
    )


def why_no_points(duel: Duel) -> str:
    """Why beating the computer earns no points in this duel, or "" if it does earn them."""
    if duel.puzzle.practice:
        return tr("-# Practice: it earns no leaderboard points.")
    if duel.secret_reused:
        return tr("No points, because you used that secret in a recent duel.")
    return tr("No points, because you gave more than one wrong count.") if duel.forfeits_points else ""

"""An assignment's public card. It says how many have finished, and never who, or how well."""

from discord import ButtonStyle

from cogs.ui.screen import DONE, Button, Screen, control_id, dotted, lines, paragraphs
from cogs.ui.text import timestamp
from db.contests import Contest
from engine.messages import tr, trn
from engine.quiz.puzzles import QuizPuzzle

MARKS = "assignment.marks"
MAX_CHANNEL_LENGTH = 50  # so that a name fits in a menu


def title_of(puzzle: QuizPuzzle) -> str:
    return dotted(tr("Practice") if puzzle.practice else tr("Assignment"), puzzle.title)


def name_of(puzzle: QuizPuzzle) -> str:
    """An assignment's name for managers. It has the channel, since one list may go to several classes."""
    return dotted(puzzle.title, puzzle.channel and f"#{puzzle.channel[:MAX_CHANNEL_LENGTH]}")


def draw(contest: Contest, finished: int, now: int) -> Screen:
    puzzle = QuizPuzzle.load(contest.puzzle)
    start, marks = (
        control_id("assignment.start", contest.id),
        Button(tr("Marks"), control_id(MARKS, contest.id)),
    )
    count = trn("✅ {count} pupil has finished.", "✅ {count} pupils have finished.", finished)
    if now >= contest.closes_at:
        text = lines(tr("**This assignment has closed.**"), count if finished else "")
        return Screen(text, title_of(puzzle), colour=DONE, rows=((Button(tr("My answers"), start), marks),))
    text = paragraphs(
        lines(
            trn(
                "Spell **{count} word** from its letters.",
                "Spell **{count} words** from their letters.",
                len(puzzle.questions),
            ),
            tr("The accents must be right.") if puzzle.needs_accents else "",
            tr("There is no clock, and you can stop and come back. No other pupil sees your answers."),
        ),
        lines(
            count if finished else tr("Nobody has finished yet."),
            tr("It closes on {when}.", when=timestamp(contest.closes_at, "F")),
        ),
    )
    return Screen(text, title_of(puzzle), rows=((Button(tr("Start"), start, ButtonStyle.success), marks),))

"""An assignment's marks, for managers: a summary, and a table with a row for each pupil."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import discord

from cogs.contests.assignments.card import name_of
from cogs.ui.names import escaped, plain_name
from cogs.ui.screen import dotted, lines, paragraphs
from cogs.ui.table_parts import Cell
from cogs.ui.text import percent
from cogs.ui.workbook_file import workbook_parts
from db import players, rounds, tries
from db.contests import Contest
from db.database import Database
from db.rounds import StoredRound
from db.word_lists import tidy_name
from engine.game import Ending
from engine.letters import A_TO_Z
from engine.lexicon import Lexicon
from engine.messages import tr
from engine.quiz.game import Judged, Mark, Quiz
from engine.quiz.puzzles import QuizPuzzle
from engine.spellings import Entry

HARDEST_WORDS = 5
MAX_FILE_NAME_LENGTH = 80
RIGHT, RIGHT_AT_LAST, MISSED, OPEN = "✓", "(✓)", "✗", "…"  # the signs that begin a cell


async def report(database: Database, contest: Contest, lexicon: Lexicon) -> tuple[str, list[discord.File]]:
    """The summary, and the workbook if anyone has started."""
    puzzle, read = QuizPuzzle.load(contest.puzzle), database.read
    # One at a time, because a whole class's moves in one answer would hold up the event loop.
    played = [each for id in await read(tries.round_ids, contest.id) if (each := await read(rounds.find, id))]
    names = await read(players.names_of, contest.guild_id, [each.record.starter_id for each in played])
    marks = await asyncio.to_thread(Marks, puzzle, played, names, lexicon)
    summary, rows = await asyncio.to_thread(lambda: (marks.summary(), marks.rows()))
    if not rows:
        return summary, []
    async with workbook_parts(
        f"{tidy_name(name_of(puzzle), MAX_FILE_NAME_LENGTH)} marks", tr("Marks"), marks.headings(), rows
    ) as parts:
        return summary, [await part.load() for part in parts]


@dataclass(frozen=True, slots=True)
class Pupil:
    id: int
    name: str
    quiz: Quiz
    marks: Mapping[Entry, Mark]

    @property
    def has_finished(self) -> bool:
        return self.quiz.ending is Ending.COMPLETED


class Marks:
    """Replaying a large class takes a while, so build this and use it in a thread."""

    def __init__(
        self, puzzle: QuizPuzzle, played: Sequence[StoredRound], names: Mapping[int, str], lexicon: Lexicon
    ) -> None:
        self._entries = [question.entry for question in puzzle.questions]
        pupils = []
        for stored in played:
            record = stored.record
            quiz = Quiz.restore(record.puzzle, lexicon, record.starts_at, stored.moves)
            marks = {mark.question.entry: mark for mark in quiz.marks}
            pupils.append(Pupil(record.starter_id, plain_name(names.get(record.starter_id)), quiz, marks))
        self._pupils = sorted(pupils, key=lambda pupil: (A_TO_Z.fold(pupil.name), pupil.id))

    def summary(self) -> str:
        if not self._pupils:
            return tr("Nobody has started yet.")
        finished, total = [pupil for pupil in self._pupils if pupil.has_finished], len(self._entries)
        counts = dotted(
            tr("Finished: **{count}**", count=len(finished)),
            tr("Not finished: **{count}**", count=len(self._pupils) - len(finished)),
        )
        mean = sum(pupil.quiz.right for pupil in finished) / max(len(finished), 1)
        average = tr("Average of those who finished: **{share}**", share=percent(mean / total))
        hardest = self._hardest_words()
        key = tr(
            "-# In the spreadsheet, {right} is right, {at_last} is right at the second try, and {missed} is "
            "wrong or skipped.",
            right=RIGHT,
            at_last=RIGHT_AT_LAST,
            missed=MISSED,
        )
        return paragraphs(
            lines(counts, average if finished else ""),
            lines(tr("**The hardest words**"), *hardest) if hardest else "",
            key,
        )

    def headings(self) -> list[str]:
        totals = (tr("Right"), tr("Right first time"), tr("Answered"), tr("Out of"))
        words = (entry.spelling for entry in self._entries)
        return [tr("Pupil"), tr("Finished"), *totals, *words, tr("Player ID")]

    def rows(self) -> list[list[Cell]]:
        return [
            [
                pupil.name,
                tr("Yes") if pupil.has_finished else tr("No"),
                pupil.quiz.right,
                sum(mark.is_perfect for mark in pupil.quiz.marks),
                pupil.quiz.done,
                len(self._entries),
                *(_cell(pupil.marks[entry]) for entry in self._entries),
                pupil.id,
            ]
            for pupil in self._pupils
        ]

    def _hardest_words(self) -> list[str]:
        """A line for each of the words that the smallest share of pupils got right first time."""
        tried = {
            entry: [mark for p in self._pupils if (mark := p.marks[entry]).is_perfect or mark.is_mistake]
            for entry in self._entries
        }
        perfect = {entry: sum(mark.is_perfect for mark in marks) for entry, marks in tried.items()}
        hard = [entry for entry in self._entries if perfect[entry] < len(tried[entry])]
        hard.sort(key=lambda entry: (perfect[entry] / len(tried[entry]), -len(tried[entry])))
        return [_hard_word(entry, tried[entry], perfect[entry]) for entry in hard[:HARDEST_WORDS]]


def _hard_word(entry: Entry, marks: Sequence[Mark], perfect: int) -> str:
    share = tr("{right} of {count} right first time", right=perfect, count=len(marks))
    wrong = Counter(typed.lower() for mark in marks for typed in mark.typed(Judged.WRONG))
    often = [tr("often {word}", word=escaped(typed)) for typed, count in wrong.most_common(1) if count > 1]
    return dotted(f"**{escaped(entry.spelling)}**", share, *often)


def _cell(mark: Mark) -> Cell:
    """A sign, and then all that the pupil typed, in order. It is empty if they didn't reach the word."""
    if not mark.answers:
        return None
    if mark.is_right:
        sign = RIGHT if mark.is_perfect else RIGHT_AT_LAST
    else:
        sign = MISSED if mark.is_missed else OPEN
    typed = " / ".join(answer.typed or tr("(skipped)") for answer in mark.answers)
    return f"{sign} {typed}"

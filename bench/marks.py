"""Times the marks of the largest assignment: `python -m bench.marks [URL] [--pupils N]`.

Every pupil has given two answers to each of 50 words. It runs on a scratch SQLite file, or on the empty
database at URL.
"""

import argparse
import asyncio
import random
import time
from contextlib import aclosing
from tempfile import TemporaryDirectory

from cli.serve import tune_collector
from cogs.contests.assignments import marks, setting
from data.lists import load_lexicon
from db import contests, schema, tries
from db.connection import Connection
from db.contests import ASSIGNMENT, Contest
from db.database import Database
from db.rounds import RoundRecord
from db.stored_list import StoredList
from db.urls import database_at
from engine.game import Act
from engine.quiz.game import Quiz
from engine.quiz.puzzles import QuizPuzzle
from engine.spellings import Entry

SERVER, FIRST_PUPIL = 10**18, 2 * 10**18  # ids are as long as Discord's
REPEATS, PROBE_SECONDS = 7, 0.001


async def fill(connection: Connection, pupils: int) -> Contest:
    rng, lexicon = random.Random(1), load_lexicon()
    listed = StoredList.of(map(Entry, rng.sample(lexicon.everyday(8), setting.MAX_WORDS)))
    drawn = setting.draw_from(listed, StoredList(), setting.ALL_WORDS, lexicon, rng)
    puzzle = QuizPuzzle(title="week 1", questions=drawn.questions, alphabet=lexicon.alphabet, closes_at=1)
    contest = Contest("c1", "en", ASSIGNMENT, Quiz.name, puzzle.dump(), "", SERVER, SERVER, 1, 1)
    for pupil in range(FIRST_PUPIL, FIRST_PUPIL + pupils):
        quiz = Quiz(puzzle.in_own_order(rng), lexicon, 0)
        while not quiz.ending:
            word = quiz.current.question.entry.spelling
            for typed in (f"{word}x", rng.choice((word, f"{word}z"))):
                quiz.answer(Act(pupil, 0), typed)
        where = (SERVER, SERVER, SERVER)
        record = RoundRecord(pupil, quiz.name, quiz.puzzle.dump(), 0, *where, pupil, contest_id=contest.id)
        await tries.begin(connection, record, quiz.moves, SERVER)
        await connection.insert("names", [(pupil, SERVER, f"Pupil {pupil - FIRST_PUPIL}")])
    return await contests.add(connection, contest)


async def measure(database: Database, pupils: int) -> None:
    async with aclosing(database):
        if await schema.check_writable(database) < len(schema.migrations()):
            raise SystemExit(f"{database.name} has been used. Name an empty database.")
        await schema.migrate(database)
        contest = await database.write(fill, pupils)
        print(f"{pupils} pupils by {setting.MAX_WORDS} words\n{'ms':>8}{'longest stall':>16}{'KiB':>6}")
        for _ in range(REPEATS):
            start, stall = time.perf_counter(), 0.0
            marking = asyncio.create_task(marks.report(database, contest, load_lexicon()))
            while not marking.done():
                asleep_at = time.perf_counter()
                await asyncio.sleep(PROBE_SECONDS)
                stall = max(stall, time.perf_counter() - asleep_at)
            summary, [file] = marking.result()
            assert f"Finished: **{pupils}**" in summary
            elapsed = time.perf_counter() - start
            print(f"{elapsed * 1000:>8.0f}{stall * 1000:>16.0f}{len(file.fp.read()) / 1024:>6.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", nargs="?")
    parser.add_argument("--pupils", type=int, default=setting.MAX_PUPILS)
    options = parser.parse_args()
    load_lexicon()
    tune_collector()
    with TemporaryDirectory() as folder:
        database = database_at(options.url or f"sqlite:///{folder}/bench.db", "The URL")
        asyncio.run(measure(database, options.pupils))


if __name__ == "__main__":
    main()

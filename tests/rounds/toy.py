"""The least game that the live rounds can run, and a database that needs no thread."""

import sqlite3
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from bot import GAMES
from cogs.rounds.driver import ChannelDriver
from cogs.ui.screen import Screen
from db.connection import StorageError
from db.sqlite import Sqlite, SqliteConnection
from engine.game import MISS, SECOND, Ending, Game, Outcome, Puzzle, Reason, Refused, Result


@dataclass(frozen=True, kw_only=True)
class ToyPuzzle(Puzzle):
    seconds: int = 60
    rounds: int = 1
    ticks: bool = True


class Toy(Game):
    """Every word but "wrong" is worth a point. "bug" breaks the outcome."""

    name, puzzle_type, PAUSE = "toy", ToyPuzzle, 5 * SECOND

    @property
    def deadline(self):
        return self.starts_at + self.puzzle.seconds * SECOND

    @property
    def words(self):
        return [move.text for move in self.moves if move.kind in ("word", MISS)]

    def guess(self, act, word):
        if refused := self.closed_to(act):
            return refused
        self.record(act, MISS if word == "wrong" else "word", word)
        return Refused(Reason.NOT_A_WORD) if word == "wrong" else word

    def outcome(self):
        if "bug" in self.words:
            raise ZeroDivisionError("a secret word")
        return Outcome((Result(1, len(self.words), 1),))

    def sequel(self, now, deal=None):
        rest = replace(self.puzzle, rounds=self.puzzle.rounds - 1)
        return Toy(rest, self.lexicon, now + self.PAUSE) if rest.rounds else None

    def _apply(self, move):
        assert move.kind in ("word", MISS)


class ToyDriver(ChannelDriver):
    def play(self, game, act, words, rng):
        return [game.guess(act, word) for word in words]

    def hear(self, game, record, act, text, rng):
        return [] if text == "chat" else self.play(game, act, [text], rng)

    def answer(self, scene, verdicts):
        return str(verdicts)

    def form_label(self, game):
        return "A word"

    def has_countdown(self, game):
        return game.puzzle.ticks

    def may_hear(self, game, text):
        return text != "chat"

    def would_score(self, game, text):
        return text not in ("chat", "wrong")

    def follows_chat(self, game):
        return game.ending is not Ending.REPLACED

    def why_in_the_way(self, game, link):
        return "A round is on here already."

    def sequel(self, game, now, deal):
        return game.sequel(now, deal)

    def _nothing(self, *_):
        return None

    claims = private_game = private_result = is_filler = sequel_list = _nothing


def draw(scene):
    game = scene.game
    left = f"{round((game.deadline - scene.now) / SECOND)} left" if game.puzzle.ticks else "open"
    return Screen(f"{' '.join(game.words)} | {game.ending or left}", rows=((scene.guess_button(),),))


TOYS = {"toy": replace(GAMES["twist"], game=Toy, draw=draw, driver=ToyDriver(), deal=lambda *_: ToyPuzzle())}


class InlineConnection(SqliteConnection):
    def __init__(self, sqlite):
        super().__init__(sqlite, sqlite)

    async def _on_thread(self, run):
        return run()


class InlineDatabase(Sqlite):
    """SQLite in memory, run on the event loop, so that fake time never passes while a query is out."""

    def __init__(self):
        super().__init__(Path("unused"))
        self.sqlite, self.is_away = sqlite3.connect(":memory:", isolation_level=None), False

    @asynccontextmanager
    async def _reader(self):
        yield InlineConnection(self.sqlite)

    @asynccontextmanager
    async def _transaction(self):
        if self.is_away:
            raise StorageError("The database is away.")
        with self.sqlite:
            self.sqlite.execute("BEGIN")
            yield InlineConnection(self.sqlite)

"""The race in which everyone can score every word.

Each player has a **sheet**: a plain solo race on the same puzzle, which knows nothing of the others.
The whole race passes each guess and aid to that player's sheet, stores the moves that the sheet makes,
and counts the sheets' finds, so that its scores, outcome and final board work as any race's do.

A word that is typed in the channel doesn't score, because others could copy it. Its player is reminded to
guess in private.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from engine.game import Act, Move, Reason, Refused
from engine.lexicon import Lexicon
from engine.race.hints import HintedRace
from engine.race.modes import Mode
from engine.race.places import PLACE_MOVES
from engine.race.puzzle import RacePuzzle
from engine.race.rules import Scored

Sheet = TypeVar("Sheet", bound=HintedRace)
Result = TypeVar("Result")

TYPED = "typed"  # the kind of move that notes a good word in the channel. It doesn't hold the word


class Everyone(HintedRace, Generic[Sheet]):
    """A race with a sheet for each player. A game subclasses both this and its plain race, in that order."""

    sheet_type: type[Sheet]

    def __init__(self, puzzle: RacePuzzle, lexicon: Lexicon, starts_at: int) -> None:
        super().__init__(puzzle, lexicon, starts_at)
        self.sheets: dict[int, Sheet] = {}  # of the players who have made a move
        self.typists: list[int] = []  # who typed a good word in the channel, and hasn't found one since

    @property
    def hides_finds(self) -> bool:
        return not self.ending

    @property
    def was_played(self) -> bool:
        return bool(self.sheets)

    def sheet_of(self, player: int) -> Sheet:  # type: ignore[override]
        if sheet := self.sheets.get(player):
            return sheet
        sheet = self.sheet_type(replace(self.puzzle, mode=Mode.RACE, solo=True), self.lexicon, self.starts_at)
        sheet.ends_when_cleared = False  # its player waits for the others, and may still find bonus words
        return sheet

    def guess(self, act: Act, word: str) -> Scored | Refused:
        if not act.aliases:
            return self.on_sheet(act, lambda sheet: sheet.guess(act, word))
        if not self.closed_to(act) and any(word in self.sheet_of(alias).finds for alias in act.aliases):
            return Refused(Reason.TAKEN, act.player, "" if self.is_hidden(word) else word, act.player)
        verdict = self.guess(replace(act, aliases=()), word)  # a sheet knows of no other player
        if isinstance(verdict, Scored):
            self.retire_aliases(act)
        return verdict

    def note_typed(self, act: Act, words: Sequence[str]) -> None:
        """Note that a player typed these words in the channel, if any would have scored in private."""
        is_news = act.player not in self.typists and not self.closed_to(act)
        if is_news and any(map(self.sheet_of(act.player).would_score, words)):
            self.record(act, TYPED)

    def shuffle(self, act: Act, rng: random.Random) -> Refused | None:
        return self.on_sheet(act, lambda sheet: sheet.shuffle(act, rng))

    def hint(self, act: Act, rng: random.Random, *, is_starter: bool = False) -> Refused | None:
        return self.on_sheet(act, lambda sheet: sheet.hint(act, rng))

    def on_sheet(self, act: Act, play: Callable[[Sheet], Result]) -> Result | Refused:
        """Let a player do something on their own sheet, and keep the moves that it makes."""
        if closed := self.closed_to(act):
            return closed
        sheet = self.sheet_of(act.player)
        moves_before = len(sheet.moves)
        result = play(sheet)
        for move in sheet.moves[moves_before:]:
            self._append(move)
            self._count_from(sheet, move)
        return result

    def refuse(self, act: Act) -> Refused:
        """The answer to an aid that would change every player's sheet."""
        return self.closed_to(act) or Refused(Reason.NOT_IN_THIS_MODE, act.player)

    def _apply(self, move: Move) -> None:
        if move.kind in ("carry", *PLACE_MOVES):
            super()._apply(move)
        elif move.kind == TYPED:
            self.typists.append(move.player)
        else:
            sheet = self.sheet_of(move.player)
            sheet.apply(move)
            self._count_from(sheet, move)

    def _count_from(self, sheet: Sheet, move: Move) -> None:
        self.sheets[move.player] = sheet
        self.failed_tries |= sheet.failed_tries
        if move.kind == "find":
            self.typists = [player for player in self.typists if player != move.player]
            self._count(sheet.finds[self._word_of(move)], move.at)

"""TextTwist's options and puzzle, and how a round, a match or a marathon is dealt."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from engine.deal import Deal
from engine.errors import InputError
from engine.games.twist.racks import (
    SIZES,
    Rack,
    chosen_rack,
    marathon_rack,
    next_rack,
    random_rack,
    scrambled,
)
from engine.lexicon import Lexicon, Words
from engine.messages import tr, translatable
from engine.options import Options, option
from engine.race.modes import PARTS, Mode, mode_option
from engine.race.puzzle import MATCH_LENGTHS, RacePuzzle, as_dealt, mode_for
from engine.race.series import Marathon, Match, Series


@dataclass(frozen=True)
class TwistOptions(Options):
    mode: str = mode_option(Mode.EVERYONE, Mode.MARATHON, Mode.RELAXED, Mode.CHALLENGE)
    seconds: int = option(60, range(10, 601), translatable("How long each round lasts"))
    size: int = option(6, SIZES, translatable("How many letters"))
    rounds: int = option(
        1, MATCH_LENGTHS, translatable("Play a match of this many rounds"), in_terminal=False
    )

    @property
    def starts_run(self) -> bool:
        return PARTS[self.mode].is_endless


@dataclass(frozen=True, kw_only=True)
class TwistPuzzle(RacePuzzle):
    number: int = 1  # which round of the match this is
    rounds: int = 1
    upcoming: tuple[Rack, ...] = ()  # a match's later racks, already scrambled
    # In a marathon: its score before this round, the size that it began with, and the record to beat.
    run_score: int = 0
    first_size: int = 0
    best_run: int = 0

    def series(self) -> Series:
        if PARTS[self.mode].is_endless:
            usual = TwistOptions()
            is_ranked = (self.first_size, self.seconds, self.word_list) == (usual.size, usual.seconds, "")
            return Marathon(
                self.number, earlier_score=self.run_score, record=self.best_run, is_ranked=is_ranked
            )
        return Match(self.number, rounds=self.rounds) if self.rounds > 1 else Series(self.number)

    def following(self) -> Self:
        rack, *rest = self.upcoming
        number = self.number + 1
        return replace(
            self, letters=rack.letters, words=rack.words, upcoming=tuple(rest), number=number, practice=False
        )

    @classmethod
    def unpack(cls, fields: dict[str, Any]) -> dict[str, Any]:
        racks = (Rack(letters, Words.unpacked(tiers)) for letters, tiers in fields.get("upcoming", ()))
        return super().unpack(fields) | {"upcoming": tuple(racks)}


def new_puzzle(racks: Sequence[Rack], seconds: int, lexicon: Lexicon, rng: random.Random) -> TwistPuzzle:
    """The first round of a match that has one round for each rack."""
    first, *rest = (Rack(scrambled(rack, lexicon, rng), rack.words) for rack in racks)
    return TwistPuzzle(
        letters=first.letters, words=first.words, seconds=seconds, rounds=len(racks), upcoming=tuple(rest)
    )


def deal_puzzle(options: TwistOptions, deal: Deal, letters: str | None = None) -> TwistPuzzle:
    """A round, or the first of a match or a marathon. Chosen letters make it practice."""
    is_marathon = options.starts_run and not deal.is_nonstop
    racks = [] if letters is None else [chosen_rack(letters, deal.lexicon, deal.server_words)]
    if is_marathon and racks and "mode" in deal.chosen:
        raise InputError(tr("A marathon deals its own letters. Choose letters or that mode, not both."))
    if is_marathon and not racks:
        puzzle = new_puzzle([marathon_rack(options.size, 1, deal)], options.seconds, deal.lexicon, deal.rng)
        return as_dealt(replace(puzzle, first_size=options.size, best_run=deal.best_run), deal, Mode.MARATHON)
    is_contest = PARTS[mode_for(deal, options.mode, is_chosen_puzzle=bool(racks))].is_contest
    if is_contest and options.rounds > 1 and "rounds" in deal.chosen:
        raise InputError(tr("A challenge is one round. Choose `rounds` or that mode, not both."))
    while len(racks) < (1 if deal.is_nonstop or is_contest else options.rounds):
        racks.append(next_rack(options.size, deal))
    puzzle = replace(new_puzzle(racks, options.seconds, deal.lexicon, deal.rng), practice=letters is not None)
    return as_dealt(puzzle, deal, Mode.RACE if is_marathon else options.mode)


def daily_puzzle(lexicon: Lexicon, rng: random.Random) -> TwistPuzzle:
    options = TwistOptions()
    rack = random_rack(options.size, lexicon, rng)
    return replace(new_puzzle([rack], options.seconds, lexicon, rng), solo=True)

"""Draws new puzzles from a place's settings and words."""

import asyncio
import random
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import discord

from cogs.core.languages import Languages
from cogs.core.places import Place
from cogs.core.rights import check_may_post_here
from cogs.rounds.round import Round
from cogs.rounds.spec import Games, GameSpec
from cogs.ui.screen import lines
from cogs.ui.text import listing
from db import runs, setups, word_lists
from db.database import Database
from db.players import Recent
from db.rounds import RoundRecord
from db.setups import Setup
from engine.deal import Deal
from engine.errors import InputError, UnusableWordList
from engine.game import Game, Puzzle
from engine.messages import tr
from engine.options import Value
from engine.race.puzzle import MatchPuzzle

Draw = Callable[[Any, Deal], Puzzle]  # given the game's options

# With more of a server's own words than this, searching them is slow enough to be done in a thread.
MANY_WORDS = 500


class Dealer:
    def __init__(self, games: Games, database: Database, languages: Languages, rng: random.Random) -> None:
        self._games, self._database, self._languages, self._rng = games, database, languages, rng

    async def load_setup(self, game: str, place: Place, player: int, word_list: str = "") -> Setup:
        owner = recent_owner(place, player)
        return await self._database.read(setups.load, game, place.home_id, player, owner, word_list)

    async def setup_for(self, interaction: discord.Interaction, game: str, word_list: str = "") -> Setup:
        """The setup where an interaction happened. Raises InputError if no game may start there."""
        word_lists.check_imported(word_list)
        check_may_post_here(interaction)
        place = Place.of(interaction)
        if not self._games[game].holds_channel:
            place = replace(place, channel_id=interaction.user.id)  # its recent puzzles are the player's own
        setup = await self.load_setup(game, place, interaction.user.id, word_list)
        allowed = setup.server.channels
        here = (interaction.channel_id, getattr(interaction.channel, "parent_id", None))
        if allowed and not any(channel in allowed for channel in here):
            channels = listing([f"<#{channel}>" for channel in allowed], 10)
            raise InputError(tr("This server keeps its games to {channels}.", channels=channels))
        return setup

    async def deal(
        self,
        spec: GameSpec[Any],
        setup: Setup,
        place: Place,
        player: int,
        chosen: Mapping[str, Value],
        word_list: str = "",
        draw: Draw | None = None,
        *,
        is_nonstop: bool = False,
    ) -> tuple[Puzzle, Deal]:
        """A puzzle, and what it was drawn from. The chosen options override the saved ones."""
        deal = await self._new_deal(setup, place, setup.language(chosen), word_list)
        deal.chosen, deal.is_nonstop = set(chosen), is_nonstop
        options = spec.options.resolve(*setup.defaults, chosen)
        if options.starts_run:
            deal.best_run = await self._database.read(runs.best, setup.server.guild_id, spec.name, player)

        def checked_draw() -> Puzzle:
            deal.server_words = deal.server_words.ready_for(deal.lexicon.alphabet)
            self._check_list(spec, deal)
            deal_puzzle = draw or spec.deal
            assert deal_puzzle
            try:
                puzzle = deal_puzzle(options, deal)
                if isinstance(puzzle, MatchPuzzle) and "rounds" in chosen:
                    return puzzle.as_match(int(chosen["rounds"]), lambda: deal_puzzle(options, deal))
                return puzzle
            except UnusableWordList as refusal:
                raise InputError(lines(str(refusal), self._advice_on_list(spec, deal))) from None

        server_words = deal.server_words
        if len(server_words.allowed) + len(server_words.denied) + len(server_words.listed) > MANY_WORDS:
            return await asyncio.to_thread(checked_draw), deal
        return checked_draw(), deal

    async def deal_again(self, record: RoundRecord, word_list: str) -> Deal:
        """Rebuild the deal that a resumed round's sequel needs. If its list has gone, it does without."""
        place = Place.of_round(record)
        try:
            setup = await self.load_setup(record.game, place, record.starter_id, word_list)
        except InputError:
            setup = await self.load_setup(record.game, place, record.starter_id)
        deal = await self._new_deal(setup, place, record.language, word_list)
        deal.server_words = await asyncio.to_thread(deal.server_words.ready_for, deal.lexicon.alphabet)
        return deal

    async def _new_deal(self, setup: Setup, place: Place, language: str, word_list: str) -> Deal:
        saved = {name for layer in setup.defaults for name in layer}
        lexicon = await self._languages.lexicon(language)
        return Deal(
            lexicon, self._rng, setup.server_words, setup.recent, word_list, place.is_solo, saved=saved
        )

    def _check_list(self, spec: GameSpec[Any], deal: Deal) -> None:
        """Refuse a list that has no word of a length that the game needs, naming a game that can use it."""
        sizes = set(deal.server_words.listed_by_length)
        if deal.word_list and not sizes:
            raise InputError(tr("No word of that list can be spelt in this game's language."))
        if sizes and sizes.isdisjoint(spec.list_sizes):
            refusal = tr("That list has no word of a length that {title} needs.", title=spec.title)
            raise InputError(lines(refusal, self._advice_on_list(spec, deal)))

    def _advice_on_list(self, spec: GameSpec[Any], deal: Deal) -> str:
        """The command for another game that has a use for the deal's list, if any has."""
        sizes = {len(word) for word in deal.server_words.listed if word not in deal.server_words.denied}
        others = (g for g in self._games.values() if g is not spec and not sizes.isdisjoint(g.list_sizes))
        if other := max(others, key=lambda other: len(other.list_sizes), default=None):
            return tr("Try `/{game} start list:{name}`.", game=other.name, name=deal.word_list)
        return ""


def recent_owner(place: Place, player: int) -> int:
    """Whose latest puzzles are avoided: the channel's, or outside a server the player's."""
    return place.channel_id if place.home_id else player


def note_deal(round: Round[Game], deal: Deal) -> None:
    """Have later rounds here avoid a deal's puzzles, and keep it if this round's sequel will need it."""
    record = round.record
    owner = recent_owner(Place.of_round(record), record.starter_id)
    if deal.recent and owner > 0 and round.channel_driver:
        round.note_recent(Recent(owner, record.game, record.home_id, deal.recent))
    if round.channel_driver and round.channel_driver.sequel_list(round.game) is not None:
        round.deal = deal

"""Draws new puzzles from a place's settings and words."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any

from cogs.core.places import Place
from cogs.core.services import Services
from cogs.rounds.round import Round
from cogs.rounds.spec import Games, GameSpec
from cogs.ui.screen import lines
from db import runs, setups
from db.players import Recent
from db.rounds import RoundRecord
from db.setups import Setup
from engine.deal import Deal
from engine.errors import InputError, UnfitList
from engine.game import Game, Puzzle
from engine.messages import tr
from engine.options import Value

Draw = Callable[[Any, Deal], Puzzle]  # given the game's options

MANY_WORDS = 500  # of a server's own, which take long enough to search that it is done in a thread


class Dealer:
    def __init__(self, services: Services, games: Games) -> None:
        self._services, self._games = services, games

    async def load_setup(self, game: str, place: Place, player: int, word_list: str = "") -> Setup:
        owner = recent_owner(place, player)
        return await self._services.database.read(setups.load, game, place.home_id, player, owner, word_list)

    async def new_deal(self, setup: Setup, place: Place, language: str, word_list: str = "") -> Deal:
        saved = {name for layer in setup.defaults for name in layer}
        lexicon = await self._services.languages.lexicon(language)
        return Deal(
            lexicon,
            self._services.rng,
            setup.server_words,
            setup.recent,
            word_list,
            place.is_solo,
            saved=saved,
        )

    async def draw(
        self,
        spec: GameSpec[Any],
        setup: Setup,
        deal: Deal,
        chosen: Mapping[str, Value],
        player: int,
        draw: Draw | None = None,
    ) -> Puzzle:
        """A puzzle with the chosen options, over the saved ones. `draw` takes the place of the spec's."""
        options, deal.chosen = spec.options.resolve(*setup.defaults, chosen), set(chosen)
        if options.starts_run:
            deal.best_run = await self._services.database.read(
                runs.best, setup.server.guild_id, spec.name, player
            )

        def checked_draw() -> Puzzle:
            deal.server_words = deal.server_words.ready_for(deal.lexicon.alphabet)
            self._check_list(spec, deal)
            deal_puzzle = draw or spec.deal
            assert deal_puzzle
            try:
                return deal_puzzle(options, deal)
            except UnfitList as refusal:
                raise InputError(lines(str(refusal), self._advice_on_list(spec, deal))) from None

        server_words = deal.server_words
        if len(server_words.allowed) + len(server_words.denied) + len(server_words.listed) > MANY_WORDS:
            return await asyncio.to_thread(checked_draw)
        return checked_draw()

    async def deal_for(self, record: RoundRecord, word_list: str) -> Deal:
        """The deal of a stored round that goes on dealing. If its list has gone, it does without."""
        place = Place.of_round(record)
        try:
            setup = await self.load_setup(record.game, place, record.starter_id, word_list)
        except InputError:
            setup = await self.load_setup(record.game, place, record.starter_id)
        deal = await self.new_deal(setup, place, record.language, word_list)
        deal.server_words = await asyncio.to_thread(deal.server_words.ready_for, deal.lexicon.alphabet)
        return deal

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


def keep_deal(round: Round[Game], deal: Deal) -> None:
    """Have later rounds here avoid a deal's puzzles, and keep it if this round's sequel will need it."""
    record = round.record
    owner = recent_owner(Place.of_round(record), record.starter_id)
    if deal.recent and owner > 0:
        round.unstored_recent.append(Recent(owner, record.game, record.home_id, deal.recent))
    round.deal = deal if round.game.deals_as_it_goes else None

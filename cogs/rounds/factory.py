"""Builds live rounds, new or stored, each with the writer of its board."""

from collections.abc import Callable
from functools import partial

from cogs.core.places import Place
from cogs.core.services import Services
from cogs.rounds.board_writer import BoardWriter
from cogs.rounds.journal import Journal
from cogs.rounds.live_round import LiveRound
from cogs.rounds.spec import Games
from cogs.ui.scene import G
from db import rounds
from db.rounds import RoundRecord, StoredRound
from engine.game import Game
from engine.lexicon import Lexicon

Listener = Callable[[LiveRound[Game]], None]


class RoundFactory:
    def __init__(
        self, services: Services, games: Games, journal: Journal, on_gone: Listener, on_done: Listener
    ) -> None:
        """`on_gone` and `on_done` are as for `BoardWriter`, and are given the round."""
        self._services, self._games, self._journal = services, games, journal
        self._on_gone, self._on_done = on_gone, on_done
        self._last_id = 0

    async def load_last_id(self) -> None:
        """Read the highest id that is stored, so that no new round can repeat one."""
        self._last_id = await self._services.database.read(rounds.last_id)

    def new(self, game: G, place: Place, starter: int) -> LiveRound[G]:
        self._last_id = rounds.next_id(self._last_id, self._services.clock.now(), self._services.shards)
        where = place.guild_id, place.channel_id, place.home_id
        record = RoundRecord(
            self._last_id,
            game.name,
            game.puzzle.dump(),
            game.starts_at,
            *where,
            starter,
            is_guest=place.is_guest,
            language=game.lexicon.language,
        )
        return self._build(record, game)

    def restore(self, stored: StoredRound, lexicon: Lexicon) -> LiveRound[Game]:
        """A stored round, with its moves replayed."""
        record = stored.record
        round = self._build(record, self._games[record.game].restore(record, lexicon, stored.moves))
        round.names = stored.names
        round.stored_record, round.stored_moves = record, len(stored.moves)
        round.is_settled = round.game.ending is not None
        return round

    def _build(self, record: RoundRecord, game: G) -> LiveRound[G]:
        reads_messages = self._services.client.intents.message_content
        round = LiveRound(self._games[game.name], record, game, reads_messages=reads_messages)
        round.allows_cheat = self._services.fair_play.allows_cheat(record.home_id)
        on_gone, on_done = partial(self._on_gone, round), partial(self._on_done, round)
        round.board = BoardWriter(self._services, self._journal, round, on_gone, on_done)
        return round

"""A round's life: it opens, its time runs, and it ends once, however that comes about.

Whoever changes a game calls `changed` before any await. Storing, settling, the board and the next
round of a match all follow from that.
"""

import logging
import traceback
from collections.abc import Callable
from dataclasses import replace

import discord

from cogs.core.places import Place
from cogs.core.services import Services
from cogs.rounds.dealer import Dealer, keep_deal
from cogs.rounds.factory import RoundFactory
from cogs.rounds.journal import Journal
from cogs.rounds.live_round import LiveRound
from cogs.rounds.reactions import ReactionQuota
from cogs.rounds.registry import Registry
from cogs.rounds.spec import Games
from cogs.rounds.stale_boards import StaleBoards
from cogs.rounds.timers import Timers
from cogs.ui.names import name_to_store
from cogs.ui.scene import G
from db import rounds
from db.connection import StorageError
from db.rounds import StoredRound
from engine.errors import InputError
from engine.game import NOBODY, Act, Ending, Game
from engine.lexicon import Lexicon

log = logging.getLogger(__name__)


class RoundLifecycle:
    def __init__(
        self, services: Services, games: Games, registry: Registry, journal: Journal, dealer: Dealer
    ) -> None:
        self._dealer = dealer
        # Told of each round that held a channel, once it is over and shown.
        self.on_channel_free: list[Callable[[LiveRound[Game]], None]] = []
        self._services, self._registry, self._journal = services, registry, journal
        self._clock = services.clock
        self._factory = RoundFactory(services, games, journal, self.abandon, self._retire)
        self._timers = Timers(services, self._on_due)
        self._stale_boards = StaleBoards(services.tasks)
        self._closing: set[int] = set()  # ended, and waiting for their final boards
        self._reactions = ReactionQuota(services.limiter)

    def prepare(self, interaction: discord.Interaction, game: G, *, reactions: bool = False) -> LiveRound[G]:
        """Make a round where the interaction happened. Nothing is stored or shown until it is opened."""
        round = self._factory.new(game, Place.of(interaction), interaction.user.id)
        round.note_name(
            interaction.user.id, name_to_store(interaction.user.display_name, interaction.user.name)
        )
        if interaction.guild_id:
            round.permissions = interaction.app_permissions
        self._reactions.grant(round, is_wanted=reactions)
        return round

    def open_unasked(self, game: Game, place: Place, *, reactions: bool) -> LiveRound[Game]:
        """Open a round that nobody started, in a channel that has none. Its board is a channel message."""
        round = self._factory.new(game, place, NOBODY)
        self._reactions.grant(round, is_wanted=reactions)
        self._register(round)
        self.changed(round, is_move=False)
        return round

    async def open(
        self, round: LiveRound[Game], interaction: discord.Interaction, beside: LiveRound[Game] | None = None
    ) -> None:
        """Claim the channel, store the round and post its board. If any fails, the channel stays free."""
        try:
            await self.make_way(round, beside)
            self._register(round)
            await round.board.open(interaction)
        except Exception:
            # A daily is stored with its try before it gets here, and voiding it gives the try back.
            if self._registry.get(round.id) or round.record.daily:
                round.is_void = True
                self.abandon(round)
            raise
        self.start_timer(round)
        self._stale_boards.mend(round.record.channel_id)

    async def swap(
        self, old: LiveRound[Game], new: LiveRound[Game], interaction: discord.Interaction
    ) -> None:
        """Put a new round in an old one's place. If the new one can't be opened, the old one goes on."""
        new.names |= old.names
        new.record = replace(new.record, starter_id=old.record.starter_id, reacts=old.record.reacts)
        self.hold(old)
        try:
            await self.open(new, interaction, beside=old)
            old.game.end(old.act(interaction.user, interaction.id), Ending.REPLACED)
            self.changed(old)
        finally:
            self.release(old)

    async def make_way(self, round: LiveRound[Game], beside: LiveRound[Game] | None = None) -> None:
        """Wait for a round that is about to leave this one's place. Raises InputError if one is staying."""
        while (other := self._registry.in_the_way_of(round)) and other is not beside:
            if other.board.opening.locked():
                async with other.board.opening:
                    continue
            if not other.caught_up.is_set():
                await other.catch_up()
            elif self._clock.now() >= other.game.deadline:
                await self._clock.sleep(self._services.pace.grace / 4)
            else:
                other.board.post_if_missing()
                raise InputError(other.why_in_the_way())

    def changed(self, round: LiveRound[Game], *, is_move: bool = True) -> None:
        """Store and show a game that has changed. If it has ended, settle it and open what follows."""
        game = round.game
        self._journal.note(round)
        if game.ending and round.id not in self._closing:
            self._closing.add(round.id)
            self._timers.stop(round)
            self._mark_chat_as_taken(round)
            if sequel := self._sequel_of(round):
                self._follow(round, sequel)
        self.start_timer(round)
        round.board.refresh(is_move=is_move, follow=round.driver.follows_chat(game))

    def abandon(self, round: LiveRound[Game]) -> None:
        """End a round that has nowhere to be shown. The points won in it stand."""
        now, game = self._clock.now(), round.game
        game.end(
            Act(NOBODY, min(now, game.deadline)), Ending.ABANDONED if now < game.deadline else Ending.TIME_UP
        )
        self._closing.add(round.id)
        self._timers.stop(round)
        self._journal.note(round)
        round.board.shut()

    async def resume_all(self) -> None:
        """Take up the rounds of an earlier run. Each is held until it has caught up."""
        database = self._services.database
        await self._factory.load_last_id()
        for stored in await database.read(rounds.unfinished, self._services.shards):
            try:
                round = self._resume(stored, await self._services.languages.lexicon(stored.record.language))
                if round.game.deals_as_it_goes and not round.game.ending:
                    round.deal = await self._dealer.deal_for(round.record, round.game.word_list)
            except StorageError:
                raise
            except Exception as error:
                self.set_aside(stored.record.id, error)

    def set_aside(self, round_id: int, error: Exception) -> None:
        """Take a round that a bug has stopped out of play. It stays in the database, unsettled."""
        log.error("Round %d is set aside: %s", round_id, _origin_of(error))
        self._services.metrics.rounds_set_aside.inc()
        if round := self._registry.get(round_id):
            round.is_set_aside = True
            round.caught_up.set()
            self._timers.stop(round)
            self._retire(round)
            self._services.tasks.start(round.board.show_fault(), f"board {round_id}")
        self._services.tasks.start(self._services.database.write(rounds.set_aside, round_id), "set aside")

    def remembered(self) -> list[LiveRound[Game]]:
        """Every round whose board may yet be drawn: those in play, and those with a final board to mend."""
        return [*self._registry, *self._stale_boards]

    def start_timer(self, round: LiveRound[Game]) -> None:
        """Time a round that is in play, or idle since a restart. One that is catching up has no timer."""
        if round.caught_up.is_set() or round.wake:
            self._timers.start(round)

    def hold(self, round: LiveRound[Game]) -> None:
        """Keep a round from taking guesses or ending, because some guesses may have been missed."""
        round.caught_up.clear()
        self._timers.stop(round)

    def release(self, round: LiveRound[Game]) -> None:
        # In this order, so that guesses which were kept waiting are played before time is called.
        round.caught_up.set()
        self.start_timer(round)

    def _resume(self, stored: StoredRound, lexicon: Lexicon) -> LiveRound[Game]:
        round, record = self._factory.restore(stored, lexicon), stored.record
        if round.game.ending:
            self._closing.add(round.id)
        elif round.is_shared and (old := self._registry.shared(record.channel_id)):
            # The bot stopped in the middle of a swap.
            old.game.end(Act(record.starter_id, record.starts_at), Ending.REPLACED)
            self._closing.add(old.id)
        self._register(round)
        self.hold(round)
        return round

    def _register(self, round: LiveRound[Game]) -> None:
        self._registry.add(round)
        self._services.metrics.live_rounds.labels(round.game.name).inc()
        self._reactions.note_start(round)

    def _sequel_of(self, round: LiveRound[Game]) -> Game | None:
        """The game that follows an ended one. A run that can't be dealt more ends, with its points."""
        try:
            return round.game.sequel(self._clock.now(), round.deal)
        except InputError as error:
            log.warning("Round %d can't be followed: %s", round.id, error)
            return None

    def _follow(self, round: LiveRound[Game], game: Game) -> None:
        """Open the next round of a match or a run. It is stored in the same commit that settles this one."""
        record = round.record
        sequel = self._factory.new(game, Place.of_round(record), record.starter_id)
        sequel.record = replace(sequel.record, reacts=record.reacts)
        sequel.names, sequel.permissions = dict(round.names), round.permissions
        if round.deal:
            keep_deal(sequel, round.deal)
        sequel.board.message.inherit(round.board.message)
        self._register(sequel)
        self.start_timer(sequel)
        self.changed(sequel, is_move=False)

    def _mark_chat_as_taken(self, round: LiveRound[Game]) -> None:
        """Note that what was typed during a shared round was for it, lest a restart replay it elsewhere."""
        for other in self._registry.in_channel(round.record.channel_id) if round.is_shared else ():
            if (
                not (other.driver.holds_channel or other.game.ending)
                and other.listens_until > round.game.starts_at
            ):
                other.record = replace(other.record, listens_from=round.game.ended_at)
                self._journal.note(other)

    def _retire(self, round: LiveRound[Game]) -> None:
        """Let go of a round whose final board is up, or never will be."""
        round.is_announced = True
        self._journal.note(round)
        if self._registry.get(round.id):
            self._services.metrics.live_rounds.labels(round.game.name).dec()
        self._registry.remove(round)
        self._stale_boards.keep_if_stale(round)
        if round.own_boards and round.game.ending and not round.is_set_aside:
            self._services.tasks.start(round.close_own_boards(self._clock.now()), "own boards")
        self._closing.discard(round.id)
        self._reactions.note_end(round)
        for tell in self.on_channel_free if round.is_shared else ():
            tell(round)

    def _on_due(self, round: LiveRound[Game]) -> None:
        if round.wake:
            return round.wake()  # its timer starts again once it has caught up
        try:
            round.game.pass_time()
            self.changed(round)
        except Exception as error:
            self.set_aside(round.id, error)
        return None


def _origin_of(error: Exception) -> str:
    """An error's kind and place. Its text is left out: a database quotes the row, which may hold a secret."""
    where = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {where.name}, line {where.lineno}"

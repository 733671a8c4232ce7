"""All the live rounds of this process: how one comes in, how a command finds one, and how one leaves.

Whether a round comes from a command, a schedule, the round before it or a restart, `Rounds.add` is its
only way in. This class also builds the parts of `cogs.rounds`, and gives each what it needs.
"""

import logging
import traceback
from collections.abc import Awaitable, Callable, Iterable, Mapping
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any, cast

import discord
from cachetools import LRUCache

from cogs.boards.channel import BoardChannel
from cogs.boards.kept_tokens import unseal
from cogs.boards.writer import Pacing
from cogs.core import replies
from cogs.core.clock import time_of
from cogs.core.places import Place, home_of
from cogs.core.retry import until_database_is_back
from cogs.core.services import Services
from cogs.rounds import answers
from cogs.rounds.answers import RoundOver
from cogs.rounds.dealer import Dealer, Draw, note_deal
from cogs.rounds.fault_boards import FAULT_NOTICE
from cogs.rounds.guesses import Guesses
from cogs.rounds.hearing import Hearing
from cogs.rounds.history import History
from cogs.rounds.journal import Journal
from cogs.rounds.phases import FINISHED, Phase, Wait
from cogs.rounds.placing import read_placing
from cogs.rounds.reactions import Reactions
from cogs.rounds.recovery import Recovery
from cogs.rounds.registry import Registry
from cogs.rounds.round import Round, Surroundings
from cogs.rounds.spec import Games, GameSpec, RoundSpec
from cogs.ui.names import name_to_store
from cogs.ui.placing import Placing
from cogs.ui.scene import G, Scene
from db import board_tokens, players, rounds
from db.connection import StorageError
from db.rounds import RoundRecord, StoredRound
from db.setups import Setup
from engine.deal import Deal
from engine.errors import InputError
from engine.game import NOBODY, SECOND, Ending, Game, Puzzle
from engine.lexicon import Lexicon
from engine.messages import tr
from engine.options import Value

log = logging.getLogger(__name__)

ANY_GAME: type[Game] = Game  # type: ignore[type-abstract]
MAX_STALE_BOARDS = 1000
READING_PAUSE = 5 * SECOND  # after a nonstop round, for players to read its last board

OpenContest = Callable[[discord.Interaction, GameSpec[Any], Puzzle, Deal], Awaitable[None]]


class Rounds:
    open_contest: OpenContest  # what `start` does with a puzzle that is played apart. `cogs.contests` sets it

    def __init__(self, services: Services, games: Games) -> None:
        self.games, self._services = games, services
        # By name, all that a round can be of. `cogs.contests` adds the quiz that an assignment is.
        self.specs: dict[str, RoundSpec[Any]] = dict(games)
        database, clock, tasks = services.database, services.clock, services.tasks
        self._database, self._clock, self._tasks = database, clock, tasks
        limiter, metrics, fair_play = services.limiter, services.metrics, services.fair_play
        self.registry = Registry()
        self.hearing = Hearing(self.registry)
        self.journal = Journal(database, clock, tasks, metrics, services.sealer, services.pace.commit_gap)
        self.dealer = Dealer(games, database, services.languages, services.rng)
        self._reactions = Reactions(limiter, tasks, metrics)
        self.guesses = Guesses(
            self.registry, self.hearing, self._reactions, fair_play, services.rng, tasks, metrics
        )
        history = History(limiter, metrics, clock.sleep)
        self.recovery = Recovery(self.registry, self.guesses, history, limiter, clock, tasks)
        pacing = Pacing(services.pace, limiter, services.load, metrics)
        self._around = Surroundings(self, self.journal, pacing, fair_play, clock, tasks)
        # By channel, rounds that are done, but whose boards still look live after a kick or a failed edit.
        self._stale: LRUCache[int, Round[Game]] = LRUCache(MAX_STALE_BOARDS)
        self._last_id = 0

    def in_channel(self, channel_id: int) -> tuple[Round[Game], ...]:
        return self.registry.in_channel(channel_id)

    def in_memory(self) -> set[Round[Game]]:
        """Every round that may yet be drawn or stored, including some that are done."""
        return {*self.registry, *self._stale.values(), *cast(Iterable[Round[Game]], self.journal.unsaved())}

    # Coming in.

    def add(self, round: Round[Game]) -> None:
        """Take a round into play. Adding one whose id is here already does nothing."""
        if self.registry.get(round.id):
            return
        self.registry.add(round)
        self._services.metrics.live_rounds.labels(round.spec.name).inc()
        self._reactions.note_start(round)
        if round.is_resumed or self.recovery.is_offline(round.record.guild_id):
            round.hold(Wait.OFFLINE)
        if not round.is_resumed:
            round.begin()
            self.recovery.wake_before(round)
        round.follow_exclusions()  # the bot may have stopped just after storing one

    def _new(self, game: G, channel: BoardChannel, starter: int, *, reacts: bool, **more: Any) -> Round[G]:
        """Build a round, with `more` fields for its record. Nothing is stored or shown until it is added."""
        self._last_id = rounds.next_id(self._last_id, self._clock.now(), self._services.shards)
        place = channel.place
        record = RoundRecord(
            id=self._last_id,
            game=game.name,
            puzzle=game.puzzle.dump(),
            starts_at=game.starts_at,
            guild_id=place.guild_id,
            channel_id=place.channel_id,
            home_id=place.home_id,
            starter_id=starter,
            is_private=channel.is_private,
            reacts=reacts,
            is_guest=place.is_guest,
            language=game.lexicon.language,
            **more,
        )
        return Round(self.specs[game.name], record, game, channel, self._around)

    def new_for(
        self,
        interaction: discord.Interaction,
        game: G,
        *,
        reactions: bool = False,
        is_private: bool = False,
        daily: str = "",
        contest_id: str = "",
        home_id: int | None = None,
    ) -> Round[G]:
        """Build a round where an interaction happened, to `open`. In a DM, none needs a private board."""
        place, user = Place.of(interaction), interaction.user
        channel = BoardChannel(
            self._services.client,
            place if home_id is None else replace(place, home_id=home_id),
            is_private=is_private and not place.is_solo,
            permissions=interaction.app_permissions if interaction.guild_id else None,
        )
        reacts = reactions and self._reactions.are_possible_in(channel)
        round = self._new(game, channel, user.id, reacts=reacts, daily=daily, contest_id=contest_id)
        round.note_name(user.id, name_to_store(user.display_name, user.name))
        return round

    async def private_game(self, spec: RoundSpec[G], puzzle: Puzzle, lexicon: Lexicon, player: int) -> G:
        """A new game of a given puzzle for one player, once the bot has room for it."""
        await self._services.load.wait_to_start()
        game = spec.game.create(puzzle, lexicon, self._clock.now())
        spec.seat(game, player)
        return game

    async def start(
        self,
        interaction: discord.Interaction,
        kind: type[Game],
        chosen: Mapping[str, Value],
        word_list: str = "",
        *,
        save: bool = False,
        draw: Draw | None = None,
    ) -> None:
        """Deal a round for a command or a press, and open it. `draw` replaces the spec's way to deal."""
        spec, player = self.games[kind.name], interaction.user.id
        setup = await self.setup_for(interaction, spec.name, word_list)
        puzzle, deal = await self.dealer.deal(
            spec, setup, Place.of(interaction), player, chosen, word_list, draw
        )
        round = None
        if puzzle.is_contest:
            await self.open_contest(interaction, spec, puzzle, deal)
        else:
            game = kind.create(puzzle, deal.lexicon, time_of(interaction.id))
            spec.seat(game, player)
            round = self.new_for(interaction, game, reactions=setup.server.reactions)
            note_deal(round, deal)
            if save:  # or a start that is refused would change the player's defaults
                await self.make_way(round, interaction)
        if save:
            await self._database.write(players.save_defaults, spec.name, player, chosen)
        if round:
            await self.open(round, interaction)
        await answers.advise(interaction, tr("Saved. Those options are now your defaults.") if save else "")

    async def setup_for(self, interaction: discord.Interaction, game: str, word_list: str = "") -> Setup:
        """Read the settings and words for a player's new round. Raises if they may not start one here."""
        if self.games[game].holds_channel:
            self._services.fair_play.check_included(home_of(interaction), interaction.user.id)
            replies.expect_public_answer(interaction)
        await self._services.load.wait_to_start()
        return await self.dealer.setup_for(interaction, game, word_list)

    async def open(
        self, round: Round[Game], interaction: discord.Interaction, *, replacing: Round[Game] | None = None
    ) -> None:
        """Add a round, and answer an interaction with its board. If that fails, its place is free again."""
        try:
            await self.make_way(round, interaction, replacing)
            self.add(round)
            await round.answer(interaction)
        except Exception:
            is_try = bool(round.record.contest_id)
            if self.registry.get(round.id) and is_try and round.is_self_paced:
                raise  # it is kept, since it has no clock to lose, and its board may have arrived after all
            # A try at a contest is stored before it gets here, and abandoning its round gives it back.
            if self.registry.get(round.id) or is_try:
                round.abandon()
            raise
        self._mend_stale_board(round.record.channel_id)

    def _mend_stale_board(self, channel_id: int) -> None:
        if stale := self._stale.pop(channel_id, None):
            self._tasks.start(answers.show_final_board(stale), "stale board")

    async def make_way(
        self, round: Round[Game], interaction: discord.Interaction, replacing: Round[Game] | None = None
    ) -> None:
        """Wait for a round that is about to leave this one's place. Raises InputError if one is staying."""
        while (other := self.registry.in_the_way_of(round)) and other is not replacing:
            if other.waits:
                await other.until_ready()
            elif other.game_time() >= other.game.deadline:
                await self._clock.sleep(self._services.pace.grace / 4)
            else:
                other.board.post_if_missing(interaction)
                self.hearing.note_attention(other, interaction)
                raise InputError(answers.why_in_the_way(other))

    async def swap(self, old: Round[Game], game: Game, interaction: discord.Interaction) -> None:
        """Put a new game in an old round's place. If the new one can't be opened, the old one goes on."""
        act = old.act(interaction.user, interaction.id)
        with old.held(Wait.SWAPPING):
            await self.open(self._successor(old, game), interaction, replacing=old)
            old.apply(lambda replaced: replaced.end(act, Ending.REPLACED))

    async def host(
        self, game: str, place: Place, chosen: Mapping[str, Value], *, nonstop: bool = False, pause: int = 0
    ) -> Round[Game] | None:
        """Start a round that no player asked for, with the server's defaults. None if the channel has one.

        A nonstop round gives way to one that isn't.
        """
        spec, setup = self.games[game], await self.dealer.load_setup(game, place, NOBODY)
        puzzle, deal = await self.dealer.deal(spec, setup, place, NOBODY, chosen, is_nonstop=nonstop)
        while not nonstop and (other := self.registry.shared(place.channel_id)) and other.is_filler:
            await other.withdraw()
            pause = READING_PAUSE
        if self.registry.shared(place.channel_id):
            return None
        dealt = spec.game.create(puzzle, deal.lexicon, self._clock.now() + pause)
        channel = BoardChannel(self._services.client, place)
        reacts = setup.server.reactions and self._reactions.are_possible_in(channel)
        round = self._new(dealt, channel, NOBODY, reacts=reacts)
        note_deal(round, deal)
        self.add(round)
        self._mend_stale_board(place.channel_id)
        return round

    async def resume(self) -> None:
        """Take up the rounds of an earlier run. If the database fails, this can safely be called again."""
        services = self._services
        await services.fair_play.load(self._database, services.shards)
        self._last_id = max(self._last_id, await self._database.read(rounds.last_id))
        for stored in await self._database.read(rounds.unfinished, services.shards):
            try:
                round = await self._restore(stored)
            except StorageError:
                raise
            except Exception as error:
                self._note_set_aside(stored.record.id, error)
                continue
            earlier = self.registry.shared(round.record.channel_id)
            if round.is_shared and not round.has_ended and earlier and earlier.id < round.id:
                earlier.end(
                    Ending.REPLACED, round.record.starter_id
                )  # the bot stopped in the middle of a swap
            self.add(round)

    async def restore_tokens(self) -> None:
        """Give the resumed rounds' boards the tokens that they had. Any that have expired go unused."""
        services = self._services
        for row in await self._database.read(board_tokens.load, services.shards):
            round = self.registry.get(row.round_id)
            if round and (kept := unseal(row, services.sealer, services.client)):
                if row.message_id == board_tokens.PUBLIC_BOARD:
                    round.board.message.restore_tokens(kept)
                else:
                    round.private_boards.restore_token(kept)

    async def _restore(self, stored: StoredRound) -> Round[Game]:
        record, game = stored.record, await self.restore_game(stored)
        channel = BoardChannel(self._services.client, Place.of_round(record), is_private=record.is_private)
        round = Round(self.specs[record.game], record, game, channel, self._around, stored)
        if (
            round.channel_driver
            and not game.ending
            and (word_list := round.channel_driver.sequel_list(game)) is not None
        ):
            round.deal = await self.dealer.deal_again(record, word_list)
        return round

    def _successor(self, round: Round[Game], game: Game) -> Round[Game]:
        """A new round that carries on from another, in the same place and with the same starter."""
        record = round.record
        new = self._new(game, copy(round.board.channel), record.starter_id, reacts=record.reacts)
        new.names |= round.names
        return new

    # Being found.

    async def find(
        self, interaction: discord.Interaction, kind: type[G], round_id: int = 0, guess: str = ""
    ) -> Round[G]:
        """The round that a control names, or else the one that a command is meant for, ready for a move."""
        while (round := self.find_now(interaction, kind, round_id, guess)).waits:
            await round.until_ready()
        if round_id and interaction.message:  # it has been seen, even if a crash lost the note of that
            round.board_appeared(time_of(interaction.message.id))
        return round

    def find_now(
        self, interaction: discord.Interaction, kind: type[G], round_id: int = 0, guess: str = ""
    ) -> Round[G]:
        """As `find`, without waiting for missed guesses, for a handler that only looks at the game."""
        player = interaction.user.id
        if round_id:
            if not (round := cast(Round[G] | None, self.registry.get(round_id))) or round.has_ended:
                raise RoundOver(round_id)
        elif not (round := self.registry.meant_by_command(interaction.channel_id or 0, player, kind, guess)):
            own = self.registry.private_rounds(player)
            if guess and any(each.record.channel_id == interaction.channel_id for each in own):
                raise InputError(tr("To answer there, press **Guess** on your own board."))
            raise InputError(answers.no_game_here(self.games, kind))
        if round.is_shared:
            self._services.fair_play.check_included(round.record.guild_id, player)
        if not guess:  # `/guess` picks its game by the word, so it doesn't show which one is being looked at
            self.hearing.note_attention(round, interaction)
        return round

    async def stored_scene(self, round_id: int, kind: type[G]) -> Scene[G]:
        """Read any round, live or finished, as far as it is stored."""
        if not (stored := await self._database.read(rounds.find, round_id)):
            raise InputError(tr("That game is no longer stored."))
        if stored.record.is_set_aside:
            raise InputError(tr(FAULT_NOTICE))
        return Scene(cast(G, await self.restore_game(stored)), stored.record, stored.names, self._clock.now())

    async def placing_of(self, record: RoundRecord) -> Placing | None:
        if not record.contest_id or record.game not in self.games:
            return None
        return await self._database.read(read_placing, record, self.games, self._clock.now())

    async def restore_game(self, stored: StoredRound) -> Game:
        lexicon = await self._services.languages.lexicon(stored.record.language)
        game: Game = self.specs[stored.record.game].restore(stored.record, lexicon, stored.moves)
        return game

    def set_reactions(self, round: Round[Game], are_wanted: bool) -> None:
        """Turn a round's ticks on or off. After its first find, that would make good words seem refused."""
        if are_wanted != round.record.reacts:
            round.board.channel.refresh_permissions()
            round.set_reacts(are_wanted and self._reactions.are_possible_in(round.board.channel))

    def wake(self, round: Round[Game], *, is_urgent: bool) -> None:
        if is_urgent:
            self.recovery.wake(round)
        else:
            self._tasks.start(self.recovery.wake_in_turn(round), "recovery")

    def has_kept_words(self, round: Round[Game]) -> bool:
        return self.guesses.has_kept(round)

    # Leaving.

    def phase_changed(self, round: Round[Game]) -> None:
        if round.phase is Phase.CLOSING:
            if not round.board.is_closed:
                self._add_sequel(round)
            self.hearing.note_end(round)
        if round.phase in FINISHED:
            self._remove(round)
        self.guesses.play_kept(round)  # last, since a word may end the round and so bring it here again

    def _add_sequel(self, round: Round[Game]) -> None:
        """Add the next round of a series, if there is one. The commit that settles this round stores it."""
        try:
            game = round.channel_driver and round.channel_driver.sequel(
                round.game, self._clock.now(), round.deal
            )
        except InputError as error:
            log.warning("Round %d can't be followed, so its series ends: %s", round.id, error)
            return
        if game:
            sequel = self._successor(round, game)
            if round.deal:
                note_deal(sequel, round.deal)
            sequel.board.message.inherit_tokens(round.board.message)
            self.add(sequel)

    def _remove(self, round: Round[Game]) -> None:
        if round.error:
            self._note_set_aside(round.id, round.error)
        if not self.registry.remove(round):
            return
        self._services.metrics.live_rounds.labels(round.spec.name).dec()
        self._reactions.note_end(round)
        if round.board.is_stale and not round.error:
            self._stale[round.record.channel_id] = round
        if round.error or round.cards or round.private_boards or round.board.message.may_have_strays:
            self._tasks.start(answers.tidy_boards(round), f"last boards {round.id}")
        if round.is_shared:
            self._services.client.dispatch("channel_freed", round)
        if round.record.contest_id:
            self._services.client.dispatch("try_ended", round)

    def _note_set_aside(self, round_id: int, error: Exception) -> None:
        # The error's text is left out, because a database quotes the row, which may hold a secret word.
        where = traceback.extract_tb(error.__traceback__)[-1]
        log.error(
            "Round %d is set aside: %s in %s, line %s",
            round_id,
            type(error).__name__,
            where.name,
            where.lineno,
        )
        self._services.metrics.rounds_set_aside.inc()
        write = partial(self._database.write, rounds.set_aside, round_id)
        self._tasks.start(until_database_is_back(write, self._clock.sleep), "set aside")

    # What the client asks.

    @property
    def is_online(self) -> bool:
        return self.recovery.is_online

    @property
    def is_storing(self) -> bool:
        return self.journal.is_storing

    def receive(self, data: Mapping[str, Any]) -> None:
        self._clock.observe(time_of(int(data["id"])))
        self.guesses.receive(data)

    async def flush(self) -> None:
        await self.journal.flush()

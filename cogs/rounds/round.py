"""One live round. It alone changes its phase, its game and its record.

Every change to a game goes through `Round.apply`, which then stores it, sets the timer and redraws the
board. State is always changed before any `await`, so a round needs no lock. `phases.py` has its life.
"""

import asyncio
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, Protocol, TypeVar

import discord

from cogs.boards.cards import Cards
from cogs.boards.channel import BoardChannel
from cogs.boards.kept_tokens import KeptTokens
from cogs.boards.private import PrivateBoards
from cogs.boards.subject import Drawing
from cogs.boards.writer import BoardWriter, Pacing
from cogs.core.alarm import Alarm
from cogs.core.clock import Clock, time_of
from cogs.core.fair_play import FairPlay
from cogs.core.tasks import Tasks
from cogs.rounds import phases
from cogs.rounds.driver import ChannelDriver, TurnDriver
from cogs.rounds.fault_boards import FAULT_NOTICE, with_storage_warning
from cogs.rounds.journal import Entry, Journal
from cogs.rounds.phases import FINISHED, NOT_ENDED, Event, Phase, Wait
from cogs.rounds.spec import RoundSpec
from cogs.ui.names import name_to_store
from cogs.ui.placing import Placing
from cogs.ui.scene import G_co, Scene
from cogs.ui.screen import Screen
from db.aliases import is_alias_of
from db.connection import StorageError
from db.players import Name, Recent
from db.rounds import RoundRecord, StoredRound
from engine.deal import Deal
from engine.errors import InputError
from engine.game import ERASED, MINUTE, MISS, NEVER, NOBODY, POSTPONE, SECOND, Act, Ending, Game, Move
from engine.messages import tr

Result = TypeVar("Result")

# A first board that appears later than this moves the start of its round. A shorter delay isn't worth the
# extra move and the extra edit.
LATE_BOARD = SECOND // 2
# A round with a countdown is called off if it still hasn't been shown this long after it should have begun.
MAX_OPENING = 15 * MINUTE


class Owner(Protocol):
    """All that a round calls on `Rounds`, which holds it."""

    def phase_changed(self, round: "Round[Any]") -> None: ...

    def wake(self, round: "Round[Any]", *, is_urgent: bool) -> None:
        """Have a round that is `Wait.ASLEEP` look for the guesses that it missed."""

    def has_kept_words(self, round: "Round[Any]") -> bool:
        """Whether good words were typed for a round that is `OPENING`, as if it had once had a board."""

    async def placing_of(self, record: RoundRecord) -> Placing | None:
        """How a settled round compares, if it is a try at a contest."""


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What all the rounds of a process share."""

    owner: Owner
    journal: Journal
    pacing: Pacing
    fair_play: FairPlay
    clock: Clock
    tasks: Tasks


class Round(Generic[G_co]):
    def __init__(
        self,
        spec: RoundSpec[Any],
        record: RoundRecord,
        game: G_co,
        channel: BoardChannel,
        around: Surroundings,
        stored: StoredRound | None = None,
    ) -> None:
        """Nothing is stored or shown until `Rounds.add` is given the round. `stored` is for a resumed one."""
        self.spec, self.driver = spec, spec.driver
        # The same driver, for the methods that only one kind has. At least one of these is None.
        self.channel_driver = spec.driver if isinstance(spec.driver, ChannelDriver) else None
        self.turn_driver = spec.driver if isinstance(spec.driver, TurnDriver) else None
        self.id, self.language = record.id, record.language
        self.is_resumed = stored is not None
        self.names: dict[int, str] = stored.names if stored else {}
        self.deal: Deal | None = None  # kept if its sequel will need it
        self.last_message_id = 0  # the latest that was heard in its channel
        self.board = BoardWriter(self, channel, record.message_id, around.pacing, around.clock, around.tasks)
        self.private_boards = PrivateBoards(around.clock, self.keep_tokens)
        self.cards = Cards(around.clock)
        self.is_void = False  # it ended without ever being shown, so its contest can be tried again
        self.error: Exception | None = None  # the bug that set it aside

        self._record, self._game, self._around, self._clock = record, game, around, around.clock
        self._phase = _phase_of(record, game) if stored else Phase.OPENING
        self._entry = Entry(self, record, len(stored.moves)) if stored else Entry(self)
        self._aliases = {move.player for move in game.moves if move.player < NOBODY}
        self._placing: Placing | None = None
        self._waits: frozenset[Wait] = frozenset()
        self._waits_changed = asyncio.Event()
        self._timer = Alarm(self._pass_time, f"timer {record.id}", around.clock.sleep, around.tasks)
        game.is_locked = True

    # What it is.

    @property
    def phase(self) -> Phase:
        return self._phase

    @property
    def record(self) -> RoundRecord:
        return self._record

    @property
    def game(self) -> G_co:
        return self._game

    @property
    def starts_at(self) -> int:
        return self._game.starts_at

    @property
    def has_ended(self) -> bool:
        return self._phase not in NOT_ENDED

    @property
    def has_countdown(self) -> bool:
        """Whether it has a time limit, which its board shows."""
        return self.channel_driver is not None and self.channel_driver.has_countdown(self._game)

    @property
    def is_shared(self) -> bool:
        """Whether it is its channel's one race, which anyone may play."""
        return self.channel_driver is not None and not self._record.is_private

    @property
    def is_self_paced(self) -> bool:
        """Whether it is one player's own work, which they may leave for days, as an assignment is."""
        return not (self.channel_driver or self.turn_driver)

    @property
    def is_solo(self) -> bool:
        """Whether it is in a player's DM with the bot."""
        return self.board.channel.place.is_solo

    @property
    def is_filler(self) -> bool:
        """Whether it runs only to keep a nonstop channel open, and so gives way to a game night."""
        return self.channel_driver is not None and self.channel_driver.is_filler(self._game)

    @property
    def listens_until(self) -> int:
        """Until when a typed word may be a guess."""
        return (
            self.turn_driver.listens_until(self._game, self._record)
            if self.turn_driver
            else self._game.deadline
        )

    def last_move_at(self, player: int | None = None) -> int:
        """When a player, or anyone, last moved. If nobody has, when the round began."""
        times = (move.at for move in reversed(self._game.moves) if player in (None, move.player))
        return next(times, self.starts_at)

    def game_time(self, moment: int | None = None) -> int:
        """The time to give the game for something that happens now, or at `moment`.

        Until the round has been shown, that is always just before its start, however late it really is.
        The game's own rules then refuse every guess, and keep its letters secret.
        """
        moment = self._clock.now() if moment is None else moment
        return min(moment, self.starts_at - 1) if self._phase is Phase.OPENING else moment

    def act(self, user: discord.abc.User, source: int, typed: str = "") -> Act:
        """The act that a user made with the message or interaction `source`. Their name is noted."""
        self.note_name(user.id, name_to_store(user.display_name, user.name))
        return self.act_of(user.id, source, typed)

    def act_of(self, player: int, source: int, typed: str = "") -> Act:
        aliases = tuple(a for a in sorted(self._aliases) if is_alias_of(a, player)) if self._aliases else ()
        return Act(player, self.game_time(time_of(source)), source, aliases, typed)

    # Changing it.

    def begin(self) -> None:
        """Store a new round and post its board. Only `Rounds.add` calls this."""
        self._changed(is_minor=True)

    async def answer(self, interaction: discord.Interaction) -> None:
        """Post the board as an interaction's answer. Raises if the round can't be stored or shown."""
        with self.posting():
            await self.board.answer(interaction)

    def apply(self, change: Callable[[G_co], Result]) -> Result:
        """Change the game, which can be done in no other way, and return whatever `change` does."""
        if self._phase is Phase.SET_ASIDE:
            raise InputError(tr(FAULT_NOTICE))
        moves_before = len(self._game.moves)
        self._game.is_locked = False
        try:
            return change(self._game)
        finally:
            self._game.is_locked = True
            if new_moves := self._game.moves[moves_before:]:
                self._changed(is_minor=all(move.kind in (MISS, POSTPONE) for move in new_moves))

    def end(self, ending: Ending, player: int = NOBODY) -> None:
        """End the game now, with a final board, unless it has ended already."""
        if not self.has_ended:
            self.apply(lambda game: game.end(Act(player, self.game_time()), ending))

    def follow_exclusions(self) -> None:
        """Tell a channel's race which of its players the server excludes now."""
        if (driver := self.channel_driver) and self.is_shared and not self.has_ended:
            is_excluded = partial(self._around.fair_play.excludes, self._record.guild_id)
            self.apply(lambda game: driver.follow_exclusions(game, is_excluded, self.game_time()))

    def abandon(self) -> None:
        """End a round that has nowhere to be shown, with no final board and no sequel. Its points stand."""
        if self._phase in FINISHED:
            return
        self.is_void = self._phase is Phase.OPENING
        self.board.close()
        now, deadline = self.game_time(), self._game.deadline
        ending = Ending.ABANDONED if now < deadline else Ending.TIME_UP
        self.apply(lambda game: game.end(Act(NOBODY, min(now, deadline)), ending))
        self._transition(Event.CANNOT_SHOW)

    async def withdraw(self) -> None:
        """End a round that the server no longer wants. One that nobody has seen leaves no board."""
        await self.until_guesses_are_played()
        if self._phase is Phase.OPENING:
            self.abandon()
        self.end(Ending.STOPPED)

    def set_aside(self, error: Exception) -> None:
        """Take a round that has hit a bug out of play, without settling it."""
        if self._phase is not Phase.SET_ASIDE:
            self.error = error
            self._transition(Event.BUG)

    def _changed(self, *, is_minor: bool) -> None:
        self._around.journal.save_soon(self._entry)
        if self._game.ending and self._phase in NOT_ENDED:
            self._transition(Event.GAME_ENDED)
        self._set_timer()
        self.board.follow_chat(may_move_down=self.driver.follows_chat(self._game))
        self.board.redraw(is_minor=is_minor)

    def _transition(self, event: Event) -> None:
        self._phase = phases.after(self._phase, event)
        if self._phase in FINISHED:
            self.board.close()
            self._around.journal.save_soon(self._entry)
            self.release(*Wait)
        self._set_timer()
        self._around.owner.phase_changed(self)

    # Waiting.

    @property
    def waits(self) -> frozenset[Wait]:
        return self._waits

    def hold(self, reason: Wait) -> None:
        if self._phase not in FINISHED:
            self._set_waits(self._waits | {reason})

    def release(self, *reasons: Wait) -> None:
        self._set_waits(self._waits.difference(reasons))

    @contextmanager
    def held(self, reason: Wait) -> Iterator[None]:
        self.hold(reason)
        try:
            yield
        finally:
            self.release(reason)

    async def until_ready(self) -> None:
        """Wait until the round has no reason to wait. If it is asleep, this wakes it."""
        while self._waits:
            changed = self._waits_changed
            self._around.owner.wake(self, is_urgent=True)
            await changed.wait()

    async def until_guesses_are_played(self) -> None:
        """Wait until the round is ready, and every guess that waited for that has been played.

        Tasks wake in the order in which they began to wait. Words that were typed during an outage arrive
        only at its end, so a task that has waited through the outage has to let them go first.
        """
        while True:
            await self.until_ready()
            await asyncio.sleep(0)
            if not self._waits:
                return

    def _set_waits(self, waits: frozenset[Wait]) -> None:
        if waits != self._waits:
            # Waiting guesses are woken before the timer is set, so they are played before time is called.
            self._waits_changed.set()
            self._waits, self._waits_changed = waits, asyncio.Event()
            self._timer.set(None)  # or `_set_timer` would keep one that is due sooner
            self._set_timer()

    # Time.

    def _due_at(self) -> int:
        """When the timer should next ring, by Discord's clock."""
        game = self._game
        if self._phase not in NOT_ENDED or self._waits - {Wait.ASLEEP}:
            return NEVER
        if self._phase is Phase.OPENING and self.has_countdown:
            return game.starts_at + MAX_OPENING
        # Guesses made just before a deadline may still be on their way, so the timer rings a little after it.
        grace = int(self._around.pacing.pace.grace * SECOND) + self._clock.lag
        return game.wakes_at + grace if game.wakes_to_close else game.wakes_at

    def _set_timer(self) -> None:
        if (due := self._due_at()) >= NEVER:
            self._timer.set(None)
        else:
            self._timer.set_by(time.monotonic() + (due - self._clock.now()) / SECOND)

    async def _pass_time(self) -> None:
        if self._due_at() > self._clock.now():  # a move has made it later since the timer was set
            self._set_timer()
        elif self._waits:
            self._around.owner.wake(self, is_urgent=False)
        elif self._phase is Phase.OPENING and self._record.contest_id:
            self.abandon()  # a final board would give its words away
        elif self._phase is Phase.OPENING and self._around.owner.has_kept_words(self):
            self.board_appeared(self.starts_at)  # it has no time left to lose, so its words are believed
        elif self._phase is Phase.OPENING:
            self.end(Ending.ABANDONED)
        else:
            try:
                self.apply(lambda game: game.pass_time())
            except Exception as error:
                self.set_aside(error)

    # Storing.

    def note_name(self, player: int, name: str) -> None:
        if self.names.get(player) != name:
            self.names[player] = name
            self._entry.names.append(Name(player, self._record.guild_id, name))

    def note_recent(self, recent: Recent) -> None:
        """Have a list of recent puzzles or secrets stored with the round's next commit."""
        self._entry.recent.append(recent)

    def ignore_history_before(self, moment: int) -> None:
        """Never play a message from before this moment when the channel's history is read."""
        self._update_record(listens_from=max(moment, self._record.listens_from))

    def set_reacts(self, reacts: bool) -> None:
        self._update_record(reacts=reacts)

    def listen_from(self, moment: int) -> None:
        """Note that its player has turned to it, so that what they type from now on is for it."""
        self._update_record(listens_from=moment)

    async def close_history(self, moment: int) -> None:
        """Play any guesses that were missed, and then store that no message up to `moment` is to be replayed.

        A replayed message is judged afresh. So call this when an old message that was ignored would now
        count, as when its player is no longer excluded. Raises StorageError if this can't be stored yet.
        """
        if wait := self._around.pacing.pace.delivery_wait:  # or a crash could lose a word that is on its way
            await self._clock.sleep_until(moment + int(wait * SECOND) + self._clock.lag)
        await self.until_guesses_are_played()
        if not self.has_ended:
            self.ignore_history_before(moment + 1)
            await self.save()

    async def try_save(self) -> bool:
        """Wait until the game as it is now is on disk. Returns False if that failed; it will be retried."""
        return self._entry.has_whole_game or await self._around.journal.save(self._entry)

    async def save(self) -> None:
        """Wait until the game and the record are on disk. Raises StorageError if that failed."""
        journal, entry = self._around.journal, self._entry
        if not ((entry.has_whole_game and entry.stored_record == self._record) or await journal.save(entry)):
            raise StorageError(str(journal.fault or f"Round {self.id} could not be stored."))

    def _update_record(self, **changes: Any) -> None:
        if (record := replace(self._record, **changes)) != self._record:
            self._record = record
            self._around.journal.save_soon(self._entry)

    def _replayed(self, moves: Iterable[Move]) -> G_co:
        game: G_co = self.spec.restore(self._record, self._game.lexicon, moves)
        game.is_locked = True
        return game

    # Erasing a player.

    def mentions(self, player: int) -> bool:
        """Whether the round holds a player's id, name or words, stored or not."""
        return (
            player in self.names
            or player == self._record.starter_id
            or any(move.player == player for move in self._game.moves)
            or any(recent.owner_id == player for recent in self._entry.recent)
        )

    def forget(self, player: int, alias: int) -> None:
        """Replace an erased player's id with an anonymous one, as the database has, and drop their name.

        This makes no move. The game is rebuilt from the same moves under the new id.
        """
        moves = self._game.moves
        self._game = self._replayed(replace(m, player=alias) if m.player == player else m for m in moves)
        self._aliases.add(alias)
        self.names.pop(player, None)
        self._entry.forget(player)
        self.private_boards.forget(player)
        self._placing = None
        if self._record.starter_id == player:
            self._record = replace(self._record, starter_id=ERASED)
        self.board.redraw(is_minor=True)

    # Its board. `cogs/boards/subject.py` says what each of these is for.

    def scene(self) -> Scene[G_co]:
        channel = self.board.channel
        return Scene(
            self._game,
            self._record,
            self.names,
            self.game_time(),
            hears_typing=channel.hears_typing,
            can_attach=channel.can_attach,
            allows_cheat=self._around.fair_play.allows_cheat(self._record.home_id),
            placing=self._placing,
        )

    async def draw(self) -> Drawing:
        screen, is_final = self.spec.board(self.scene()), self.has_ended
        if await self.try_save():
            if is_final and self._record.contest_id:
                with suppress(StorageError):  # the final board is worth showing without it
                    self._placing = await self._around.owner.placing_of(self._record)
                screen = self.spec.board(self.scene())
            return Drawing(screen, is_final=is_final)
        # What is stored of a round that has ended still looks live, so it mustn't be posted as a new board.
        if not self._entry.stored_record or (self.has_ended and not self.board.message.id):
            return Drawing(None, is_current=False)
        moves, count = self._game.moves, self._entry.stored_moves
        # A later start is shown although it isn't stored. A restart works it out again from the board's time.
        stored = self._replayed([*moves[:count], *(move for move in moves[count:] if move.kind == POSTPONE)])
        screen = with_storage_warning(self.spec.board(replace(self.scene(), game=stored)))
        return Drawing(screen, is_current=False, keeps_first_message=not self._entry.stored_record.message_id)

    async def draw_answer(self) -> tuple[Screen, bool]:
        scene = self.scene()
        # An upload may take longer than an answer is allowed to, so any picture comes with the next write.
        if has_picture := (screen := self.spec.board(scene)).picture is not None:
            screen = self.spec.board(replace(scene, can_attach=False))
        await self.save()
        return screen, not has_picture

    def posting(self) -> AbstractContextManager[None]:
        return self.held(Wait.POSTING) if self._phase is Phase.OPENING else nullcontext()

    def board_appeared(self, at: int) -> None:
        if self._phase is Phase.OPENING:
            if at > self.starts_at + LATE_BOARD and not self._game.source_ids:
                self.apply(lambda game: game.postpone(at))
            self._transition(Event.SHOWN)

    def board_moved(self, message_id: int) -> None:
        if message_id != self._record.message_id:
            self._update_record(message_id=message_id, is_private=self.board.channel.is_private)

    def keep_tokens(self, message_id: int, kept: KeptTokens) -> None:
        if self._phase not in FINISHED:
            self._entry.tokens[message_id] = kept
            if self._entry.stored_record:  # or else they go with its first commit
                self._around.journal.save_soon(self._entry)

    def final_board_shown(self) -> None:
        if self._phase not in FINISHED:
            self._transition(Event.FINAL_BOARD_SHOWN)

    def board_lost(self) -> None:
        self.abandon()


def _phase_of(record: RoundRecord, game: Game) -> Phase:
    """The phase that a stored round was in. If it has been played or its clock has run, it was shown."""
    if game.ending:
        return Phase.CLOSING
    has_begun = game.source_ids or any(move.at > record.starts_at for move in game.moves)
    return Phase.LIVE if record.message_id or has_begun else Phase.OPENING

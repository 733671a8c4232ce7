"""Decides when a round's board is written: at once when idle, merged when busy, and never stale.

A write draws the game as it is then, waits until all that it drew is on disk, and only then sends it.
"""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace

import discord

from cogs.core import replies
from cogs.core.debounce import Debouncer
from cogs.core.http_errors import REQUEST_ERRORS, UNKNOWN_CHANNEL, code_of, describe, wait_asked_by
from cogs.core.services import Services
from cogs.rounds.backoff import REFUSAL_WAITS, Backoff, Waits, waits_after
from cogs.rounds.board_message import BoardMessage
from cogs.rounds.fault_boards import fault_board, stored_board
from cogs.rounds.journal import Journal
from cogs.rounds.picture_pace import PicturePace
from cogs.rounds.round import Round
from cogs.ui.screen import Screen
from data.translations import use_language
from engine.game import SECOND, Ending, Game

log = logging.getLogger(__name__)

# Heights on a phone, in lines. A board moves down before it leaves the screen, and a final one sooner.
MESSAGE_HEIGHT, REACTION_HEIGHT, SCREENFUL, FINAL_SCREENFUL = 2, 1, 12, 6
TALL_MESSAGE_HEIGHT = 6  # at the least, for one with buttons, such as another board
STORAGE_WAIT = 2
LATE_BOARD = 2 * SECOND  # a first board that takes longer than this to appear gets the time back


class BoardWriter:
    def __init__(
        self,
        services: Services,
        journal: Journal,
        round: Round[Game],
        on_gone: Callable[[], None],
        on_done: Callable[[], None],
    ) -> None:
        """`on_gone`: the channel no longer exists. `on_done`: the final board is up, or never will be."""
        self._services, self._round, self._on_gone, self._on_done = services, round, on_gone, on_done
        self._clock, self._pace, self._journal = services.clock, services.pace, journal
        self.message = BoardMessage(services, round)
        self.opening = asyncio.Lock()
        self._writes = Debouncer(self._take_turn, f"board {round.id}", services.clock.sleep, services.tasks)
        self._is_shut = False
        self._has_news = False  # as against only the time having changed
        self._move_heard_at: float | None = None
        self._backoff, self._pictures = Backoff(), PicturePace(self._pace.picture_gap)
        self._written_at = self._posted_at = self._move_written_at = -math.inf
        self._lines_below = 0
        self._should_follow = False

    @property
    def link(self) -> str:
        return self.message.channel.get_partial_message(self.message.id).jump_url

    @property
    def is_stale(self) -> bool:
        """Whether the message was given up while it still showed an earlier state."""
        return bool(self._backoff.failures and self.message.id and self._round.can_use_channel)

    @property
    def is_missing(self) -> bool:
        """Whether there is no message, because the last try to post one failed."""
        return not self.message.id and self._backoff.failures > 0

    async def open(self, interaction: discord.Interaction) -> None:
        """Answer an interaction with the board. Raises if it can't be stored or shown."""
        async with self.opening, self._writes.held():
            scene = self._round.scene(self._clock.now())
            # An upload may take longer than an answer is allowed, so any picture comes with the next write.
            has_picture = (screen := self._round.spec.board(scene)).picture is not None
            if has_picture:
                screen = self._round.spec.board(replace(scene, can_attach=False))
            await self._journal.require(self._round)
            await self.message.answer(interaction, screen)
            self._note_posted()
            self._written_at = self._pictures.uploaded_at = self._posted_at
            self._give_lost_time_back()
            if self.message.has_strays or has_picture:
                self._has_news = True
                self._write_by(self._posted_at)
            else:
                await self._tidy()

    def refresh(self, *, is_move: bool = True, follow: bool = False) -> None:
        """Have the board written soon, or a little later for a wrong guess. `follow` lets it move down."""
        self._has_news = True
        self._should_follow |= follow and self._lines_below >= (
            FINAL_SCREENFUL if self._round.game.ending else SCREENFUL
        )
        if is_move and self._move_heard_at is None:
            self._move_heard_at = time.monotonic()
        self._write_by(self._due_for_news(is_move=is_move))

    def rewrite(self) -> None:
        """Have the board written even if it looks the same, since it may have been deleted unheard."""
        self.message.is_in_doubt = True
        self.refresh(is_move=False)

    def post_if_missing(self) -> None:
        """Try again to post a board that was given up, unless the bot is known to lack the permission."""
        if self.is_missing and self.message.check_permissions():
            self.refresh(is_move=False)

    def adopt(self, interaction: discord.Interaction, *, is_unanswered: bool = False) -> None:
        """Take an interaction's token to write with."""
        is_on_board = interaction.message is not None and interaction.message.id == self.message.id
        was_out_of_reach = not (self.message.token or self._round.can_use_channel)
        self.message.adopt(interaction, can_edit=is_on_board and is_unanswered)
        if self._backoff.failures or was_out_of_reach:
            self._backoff.not_before = -math.inf
            self.refresh()

    async def retry_with(self, interaction: discord.Interaction) -> None:
        """Try a board that is failing again at once, with the token of a press on it."""
        if self._backoff.failures:
            self.adopt(interaction, is_unanswered=True)
            # Were a private reply its first answer, the token would edit that and not the board.
            await replies.acknowledge(interaction)

    async def try_once_more(self) -> None:
        """Show a final board that was given up, if its message is still there to be edited."""
        await self._show_last(self._round.spec.board(self._round.scene(self._clock.now())))

    async def show_fault(self) -> None:
        """Say on the board, and with no controls, that its round has been set aside."""
        async with self._writes.held():
            use_language(self._round.record.language)
            await self._show_last(fault_board())

    def note_message(self, message_id: int, *, is_tall: bool) -> None:
        """Note someone else's message, which pushes the board up, or shows that one is wanted."""
        if not (board_id := self.message.id):
            self.post_if_missing()
        if message_id > board_id:
            self._lines_below += TALL_MESSAGE_HEIGHT if is_tall else MESSAGE_HEIGHT

    def note_reaction(self) -> None:
        self._lines_below += REACTION_HEIGHT

    def note_copy(self, message_id: int, reply_to: int | None) -> None:
        """Note a message with this board's controls, so that it is removed if it is a stray."""
        # During a write it is most likely the board being posted, and the write ends with a sweep anyway.
        if self.message.note_copy(message_id, reply_to) and not self._writes.is_busy:
            self.refresh(is_move=False)

    def note_deleted(self, message_ids: Collection[int]) -> None:
        if self.message.id in message_ids:
            self.message.forget()
            self.refresh()

    def shut(self) -> None:
        """Stop writing, because there is nowhere to show the board any more."""
        self._is_shut = True
        self._writes.run_by(-math.inf)

    async def _show_last(self, screen: Screen) -> None:
        """Try each route to the message once, if it is still there, and plan nothing more."""
        with suppress(*REQUEST_ERRORS):
            await self.message.wait_for_route()
            while self.message.id and not await self.message.show(screen):
                await self.message.wait_for_route()

    def _give_lost_time_back(self) -> None:
        """Start the clock from when the first board appeared, if that was late and nobody has played."""
        round, game, shown_at = self._round, self._round.game, self.message.appeared_at
        is_late = round.driver.ticks(game) and shown_at > game.starts_at + LATE_BOARD
        if is_late and not (
            game.ending or game.sources or round.record.message_id or self.message.has_strays
        ):
            game.postpone(shown_at)
            self._journal.note(round)
            self.refresh(is_move=False)

    def _due_for_news(self, *, is_move: bool) -> float:
        pace = self._pace
        if is_move:
            due = max(self._move_written_at + pace.move_gap, self._written_at + pace.move_after_miss_gap)
        else:
            due = self._written_at + (pace.busy_miss_gap if self._services.load.is_busy else pace.miss_gap)
            if (now := time.monotonic()) < self._move_written_at + pace.lively_for:
                due = max(due, now + pace.miss_hold)
        return due if self.message.token else max(due, self._written_at + pace.channel_gap)

    def _write_by(self, due: float) -> None:
        game = self._round.game
        if not game.ending and (pause := game.starts_at - self._clock.now()) > 0:
            due = max(due, time.monotonic() + pause / SECOND)
        self._writes.run_by(max(due, self._backoff.not_before))

    async def _take_turn(self) -> None:
        use_language(self._round.record.language)
        try:
            if self._round.is_announced:
                return
            if self._is_shut:
                await self._close_unseen()
            elif self._has_news or self.message.token or self._services.limiter.is_idle:
                await self._write()
            else:
                self._plan_tick()
        except REQUEST_ERRORS as error:
            self._back_off(error)
        except Exception:
            log.exception("The board of round %d could not be drawn", self._round.id)
            self._retry_after(REFUSAL_WAITS)

    async def _write(self) -> None:
        round, message = self._round, self.message
        await self._clock.is_known.wait()
        await message.wait_for_route()
        if self._is_shut:
            return
        self._writes.cancel()
        now = self._written_at = time.monotonic()
        heard_at, is_final = self._move_heard_at, round.game.ending is not None
        self._has_news, self._move_heard_at = False, None
        if heard_at is not None:
            self._move_written_at = now
        screen: Screen | None = self._round.spec.board(round.scene(self._clock.now()))
        if not await self._journal.stored(round):
            if round.is_set_aside:
                return
            screen, is_final, heard_at = stored_board(round, self._clock.now()), False, None
            self._has_news = True
            self._write_by(now + STORAGE_WAIT * (1 if message.token else 5))

        repost = self._should_follow and (is_final or now >= self._posted_at + self._pace.repost_gap)
        repost &= round.game.ending is not Ending.REPLACED  # the board in its place must stay the last
        self._should_follow &= not repost
        if self._should_follow and not is_final and not round.driver.ticks(round.game):
            self._has_news = True  # with no countdown, no later write would move it
            self._write_by(self._posted_at + self._pace.repost_gap)
        before = message.id
        if screen and not await message.show(self._with_paced_picture(screen, now), repost=repost):
            self._has_news, self._move_heard_at = True, heard_at
            self._write_by(now)
            return
        if message.id != before:
            self._note_posted()
            self._give_lost_time_back()
        if heard_at is not None:
            self._services.metrics.board_latency.observe(time.monotonic() - heard_at)
        await self._tidy()
        self._backoff.failures = 0
        if is_final:
            self._on_done()

    async def _close_unseen(self) -> None:
        if await self._journal.stored(self._round):
            with suppress(*REQUEST_ERRORS):
                await self.message.sweep()
            self._on_done()
        else:
            self._writes.run_by(time.monotonic() + STORAGE_WAIT)

    async def _tidy(self) -> None:
        await self.message.sweep()
        if self._round.record != self._round.stored_record:
            self._journal.note(self._round)
        self._plan_tick()

    def _plan_tick(self) -> None:
        if self._round.driver.ticks(self._round.game) and not self._round.game.ending:
            self._write_by(
                time.monotonic() + (self._pace.tick if self.message.token else self._pace.channel_tick)
            )

    def _note_posted(self) -> None:
        self._posted_at, self._lines_below, self._should_follow = time.monotonic(), 0, False

    def _with_paced_picture(self, screen: Screen, now: float) -> Screen:
        screen, due = self._pictures.apply(screen, self.message.shown, now)
        if due is not None:
            self._has_news = True
            self._write_by(due)
        return screen

    def _back_off(self, error: Exception) -> None:
        if code_of(error) == UNKNOWN_CHANNEL:
            self._on_gone()
            return
        if not self._backoff.failures:
            log.warning("The board of round %d could not be written: %s", self._round.id, describe(error))
        self._retry_after(waits_after(error), wait_asked_by(error))

    def _retry_after(self, waits: Waits, at_least: float = 0) -> None:
        """Plan the next try. A board with a countdown is tried while that runs, and any other a few times."""
        game = self._round.game
        extra_tries = self._backoff.fail(waits, at_least)
        self._has_news = True
        self._writes.cancel()
        if self._is_shut or (game.ending and extra_tries > 1):
            self.shut()
        elif game.ending or self._round.driver.ticks(game) or not extra_tries:
            self._write_by(self._backoff.not_before)

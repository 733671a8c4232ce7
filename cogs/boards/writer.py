"""Writes one round's main board, at the time that `plan` chooses and with the request that `route` chooses.

Each write draws the game as it is at that moment, so changes that come close together share a request.
`BoardState` in `plan.py` explains the times that are noted here. They are all on the monotonic clock.
"""

import logging
import time
from collections.abc import Collection
from contextlib import nullcontext, suppress
from dataclasses import dataclass

import discord

from cogs.boards import plan
from cogs.boards.channel import BoardChannel
from cogs.boards.message import BoardMessage
from cogs.boards.plan import LONG_AGO, NOT_DUE, BoardState, Write
from cogs.boards.remedies import RETRY_DELAYS, Remedy, delay_after, gives_up
from cogs.boards.route import Way
from cogs.boards.subject import Subject
from cogs.boards.tokens import Token
from cogs.core import replies
from cogs.core.alarm import Alarm
from cogs.core.clock import Clock, time_of
from cogs.core.http_errors import REQUEST_ERRORS, UNKNOWN_CHANNEL, code_of, describe, retry_after_of
from cogs.core.load import Load
from cogs.core.metrics import Metrics
from cogs.core.pace import Pace
from cogs.core.rate_limiter import RateLimiter
from cogs.core.retry import may_pass, retry
from cogs.core.tasks import Tasks
from cogs.ui.screen import Screen
from data.translations import use_language
from engine.game import SECOND

log = logging.getLogger(__name__)

# How soon a board that couldn't show everything, because the database was away, is drawn again.
STORAGE_WAIT, STORAGE_WAIT_WITHOUT_TOKEN = 2, 10


@dataclass(frozen=True, slots=True)
class Pacing:
    """What all boards share, to keep within Discord's rate limits and the process's own."""

    pace: Pace
    limiter: RateLimiter
    load: Load
    metrics: Metrics


class BoardWriter:
    def __init__(
        self,
        subject: Subject,
        channel: BoardChannel,
        message_id: int,
        pacing: Pacing,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        self._subject, self._pacing, self._clock = subject, pacing, clock
        self.channel = channel
        self.message = BoardMessage(
            subject.id, channel, message_id, clock, pacing.limiter, subject.keep_tokens
        )
        self._state = BoardState(pacing.pace)
        self._alarm = Alarm(self._write_or_back_off, f"board {subject.id}", clock.sleep, tasks)
        self._is_in_doubt = False  # the message may have been deleted without the bot hearing of it
        self._has_shown_final = False
        self.is_closed = False

    @property
    def link(self) -> str:
        return self.channel.messages.get_partial_message(self.message.id).jump_url

    @property
    def is_stale(self) -> bool:
        """Whether the message still shows an earlier state, because a write failed or was never made."""
        is_behind = self._state.failures or (self.is_closed and not self._has_shown_final)
        return bool(is_behind and self.message.id and not self.channel.needs_token)

    @property
    def is_missing(self) -> bool:
        """Whether there is no message, because the last try to post one failed."""
        return not self.message.id and self._state.failures > 0

    @property
    def can_edit(self) -> bool:
        return not self.channel.needs_token or self.message.route().way is Way.EDIT_BY_TOKEN

    async def answer(self, interaction: discord.Interaction) -> None:
        """Post the board as the answer to an interaction. Raises if it can't be stored or shown."""
        async with self._alarm.paused():
            state = self._state
            state.note_write(time.monotonic())
            try:
                screen, is_complete = await self._subject.draw_answer()
                await self.message.answer(interaction, screen)
                state.written_at = state.tick_from = state.uploaded_at = time.monotonic()
                self._note_posted()
                if self.message.may_have_strays or not is_complete:
                    state.rewrite_at = state.written_at
            finally:
                self._plan()

    def redraw(self, *, is_minor: bool = False) -> None:
        """Have the board written soon, or a little later for a minor change such as a wrong guess."""
        state = self._state
        if is_minor and state.minor_change_at is None:
            state.minor_change_at = time.monotonic()
        elif not is_minor and state.major_change_at is None:
            state.major_change_at = time.monotonic()
        self._plan()

    def follow_chat(self, *, may_move_down: bool) -> None:
        """Decide, as the game changes, whether the next write moves the board below the chat."""
        self._state.is_final = self._subject.has_ended
        self._state.is_buried = may_move_down and plan.is_out_of_view(self._state)

    def redraw_even_if_unchanged(self) -> None:
        """Have the board written even if it looks the same, since it may have been deleted unnoticed."""
        self._is_in_doubt = True
        self.redraw(is_minor=True)

    def post_if_missing(self, interaction: discord.Interaction | None = None) -> None:
        """Try again to post a board that couldn't be, unless the bot is known to lack the permission."""
        if interaction and self.channel.needs_token and not self.message.id:
            self.add_token(interaction)
        elif self.is_missing:
            self.channel.refresh_permissions()
            if self.channel.access.can_send:
                self.redraw(is_minor=True)

    def add_token(self, interaction: discord.Interaction, *, is_unanswered: bool = False) -> None:
        """Take an interaction's token to write with.

        A token edits its interaction's first response. If a press on the board is only acknowledged, that
        response is the board itself. Any other token can only post the board anew.
        """
        is_on_board = interaction.message is not None and interaction.message.id == self.message.id
        was_unreachable = self.message.route().way is Way.UNREACHABLE
        self.message.add_token(interaction, can_edit=is_on_board and is_unanswered)
        if self._state.failures or was_unreachable:
            self._state.retry_at = LONG_AGO
            self.redraw()

    async def retry_with(self, interaction: discord.Interaction) -> None:
        """If the board is failing, try it again at once with the token of a press on it."""
        if self._state.failures:
            await self.acknowledge(interaction)

    async def acknowledge(self, interaction: discord.Interaction) -> None:
        """Acknowledge a press on the board, so that its token can edit the board.

        If that fails, a private reply may become the press's first answer. Its token would then edit that
        reply and not the board, so it is given up.
        """
        message, earlier = self.message, self.message.tokens.editor
        self.add_token(interaction, is_unanswered=True)
        await replies.acknowledge(interaction)
        if not interaction.response.is_done():
            message.tokens = message.tokens.without(Token(interaction))
            if earlier and earlier.message_id == message.id and not message.tokens.editor:
                message.tokens = message.tokens.with_editor(earlier)

    def note_message(self, message_id: int, *, is_tall: bool) -> None:
        """Note someone else's message. It pushes the board up, or prompts a missing one to be posted."""
        self.post_if_missing()
        if 0 < self.message.id < message_id:
            self._state.lines_below += plan.TALL_MESSAGE_HEIGHT if is_tall else plan.MESSAGE_HEIGHT

    def note_pad_tap(self) -> None:
        self._state.pad_tapped_at = time.monotonic()
        self._plan()

    def note_reaction(self) -> None:
        self._state.lines_below += plan.REACTION_HEIGHT

    def note_copy(self, message_id: int, reply_to: int | None) -> None:
        """Note a message that has this board's controls, so that it is removed if it is a stray."""
        # During a write it is most likely the board being posted, and every write ends by looking for strays.
        if self.message.note_copy(message_id, reply_to) and not self._alarm.is_running:
            self._subject.board_appeared(time_of(message_id))
            self.redraw(is_minor=True)

    def note_deleted(self, message_ids: Collection[int]) -> None:
        if self.message.id in message_ids:
            self.message.forget()
            self.redraw()

    def close(self) -> None:
        """Plan no more writes."""
        self.is_closed = True
        self._alarm.set(None)

    async def write_last(self, screen: Screen | None) -> None:
        """Tidy a closed board: try once to show a screen in its message, and then remove any strays."""
        use_language(self._subject.language)
        async with self._alarm.paused():
            while screen and self.message.id:  # until it works, or no other route is left
                await self._wait_for_turn()
                if await self._send(screen, move_down=False) in (None, Remedy.REPORT_GONE, *RETRY_DELAYS):
                    break
        delays = RETRY_DELAYS[Remedy.WAIT_OUT_FAULT]
        with suppress(*REQUEST_ERRORS):
            await retry(
                self.message.remove_strays,
                sleep=self._clock.sleep,
                should_retry=may_pass,
                on_failure=lambda error, _: self._pacing.metrics.count_refusal(error),
                waits=delays,
                max_attempts=len(delays) + 1,
            )

    def _next_write(self) -> Write | None:
        state, subject, now = self._state, self._subject, time.monotonic()
        state.has_countdown, state.is_final = subject.has_countdown, subject.has_ended
        state.has_token = self.message.route().token is not None
        state.is_process_busy = self._pacing.load.is_busy
        pause = subject.starts_at - self._clock.now()
        state.hidden_until = now + pause / SECOND if pause > 0 else LONG_AGO
        return plan.next_write(state, now)

    def _plan(self) -> None:
        write = None if self.is_closed else self._next_write()
        self._alarm.set(write.at if write else None)

    async def _write_or_back_off(self) -> None:
        use_language(self._subject.language)
        try:
            await self._write()
        except REQUEST_ERRORS as error:  # from removing a stray
            self._back_off(Remedy.REPORT_GONE if code_of(error) == UNKNOWN_CHANNEL else Remedy.WAIT_OUT_FAULT)
        except Exception:
            log.exception("The board of round %d could not be drawn", self._subject.id)
            self._back_off(Remedy.WAIT_OUT_REFUSAL)
        self._plan()

    async def _write(self) -> None:
        state, message = self._state, self.message
        if plan.is_only_tick(state) and not (message.route().token or self._pacing.limiter.is_idle):
            state.tick_from = time.monotonic()  # updating a countdown mustn't delay another board's news
            return
        await self._clock.is_known.wait()
        if message.may_have_strays and not message.id:
            with suppress(*REQUEST_ERRORS):
                await message.look_for_strays()
            self._report_earliest_copy()
        await self._wait_for_turn()
        if self.is_closed or not (write := self._next_write()):
            return
        now, major_change_at = time.monotonic(), state.major_change_at
        state.note_write(now)
        drawing = await self._subject.draw()
        if not drawing.is_current:
            state.rewrite_at = now + (STORAGE_WAIT if state.has_token else STORAGE_WAIT_WITHOUT_TOKEN)
        if self.is_closed or not drawing.screen:
            return
        state.is_buried = state.is_buried and not drawing.keeps_first_message
        screen, picture_due = plan.pace_picture(state, drawing.screen, message.shown, now)
        state.rewrite_at = min(state.rewrite_at, picture_due)
        remedy = await self._send(
            screen, move_down=write.moves_down and plan.moves_down(state, time.monotonic())
        )
        state.tick_from = time.monotonic()
        if remedy:
            state.rewrite_at = now
            if remedy in RETRY_DELAYS or remedy is Remedy.REPORT_GONE:
                self._back_off(remedy)
            return
        if major_change_at is not None and drawing.is_current:
            self._pacing.metrics.board_latency.observe(time.monotonic() - major_change_at)
        if not drawing.keeps_first_message:
            if message.may_have_strays:
                await message.remove_strays()
            self._subject.board_moved(message.id)
        state.failures = 0
        if drawing.is_final:
            self._has_shown_final = True
            self._subject.final_board_shown()

    async def _wait_for_turn(self) -> None:
        """Wait for a turn under the global rate limit, unless a token makes that needless."""
        if not (self.message.route().token or self.channel.needs_token):
            await self._pacing.limiter.wait_turn()
            self.channel.refresh_permissions()

    async def _send(self, screen: Screen, *, move_down: bool) -> Remedy | None:
        """Get a screen into the board's message. If that fails, returns the remedy that was chosen."""
        message, state = self.message, self._state
        chosen = message.route(move_down=move_down)
        if move_down:
            state.is_buried = False  # so that if posting fails, the board is edited where it is
        if chosen.way is Way.UNREACHABLE:
            # Permissions may come back at any time, so that is retried. A board that needs a token counts as
            # written, even a final one: the next press brings a token, and the board is written then.
            return None if self.channel.needs_token else Remedy.WAIT_OUT_REFUSAL
        is_there = message.id and not self._is_in_doubt
        self._is_in_doubt = False
        if is_there and screen == message.shown and not (move_down and chosen.posts):
            return None
        if not message.shown or screen.picture != message.shown.picture:
            state.uploaded_at = time.monotonic()
        with self._subject.posting() if chosen.posts else nullcontext():
            try:
                await message.write(screen, chosen)
            except REQUEST_ERRORS as error:
                return self._note_failure(error, message.apply_remedy(error, chosen, screen))
            if chosen.posts:
                self._note_posted()
        return None

    def _note_posted(self) -> None:
        state = self._state
        state.posted_at, state.lines_below, state.is_buried = time.monotonic(), 0, False
        self._subject.board_appeared(self.message.appeared_at)
        # While there are strays, the stored id stays that of the oldest, so that a restart can find them all.
        if not self.message.may_have_strays:
            self._subject.board_moved(self.message.id)

    def _report_earliest_copy(self) -> None:
        """A post may have worked although its answer was lost. Players have then been able to see it."""
        if self.message.strays:
            self._subject.board_appeared(time_of(min(self.message.strays)))

    def _note_failure(self, error: Exception, remedy: Remedy) -> Remedy:
        self._pacing.metrics.count_refusal(error)
        self._report_earliest_copy()
        if remedy in RETRY_DELAYS:
            self._state.retry_at = time.monotonic() + retry_after_of(error)
            if not self._state.failures:
                log.warning(
                    "The board of round %d could not be written: %s", self._subject.id, describe(error)
                )
        return remedy

    def _back_off(self, remedy: Remedy) -> None:
        if remedy is Remedy.REPORT_GONE:
            self._subject.board_lost()
            return
        state, now = self._state, time.monotonic()
        state.failures += 1
        state.rewrite_at, state.retry_at = now, max(state.retry_at, now + delay_after(remedy, state.failures))
        if gives_up(remedy, state.failures, has_countdown=state.has_countdown, is_final=state.is_final):
            state.rewrite_at, state.is_buried = NOT_DUE, False
            if state.is_final:
                self._subject.board_lost()

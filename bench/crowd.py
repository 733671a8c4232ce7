"""Many simulated players in one channel, who play TextTwist in `mode:everyone`."""

import asyncio
import re
import time
from dataclasses import dataclass, field
from enum import StrEnum

from bench.table import Guess, Table, wait_for_event
from tests.loopback import Channel, Interaction, Message, User

USUAL_GAP = 5  # seconds between a player's verdict and their next guess, on average
LAST_CALL = 1  # seconds before the end, after which nobody opens a form


class Way(StrEnum):
    PUBLIC_FORM = "form, from the public board"
    OWN_FORM = "form, from their own board"
    COMMAND = "/guess"


@dataclass
class Seat:
    """One player in one round."""

    user: User
    unfound: list[str]
    board: Message | None = None
    awaited: tuple[re.Pattern[str], Guess] | None = None  # the verdict on their last guess
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    def read(self, message: Message) -> None:
        if "Guess" in message.buttons and int(message.id) >= int(self.board.id if self.board else 0):
            self.board = message
        if self.awaited and self.awaited[0].search(message.text):
            guess, self.awaited = self.awaited[1], None
            guess.latency = message.at - guess.sent_at
            self.answered.set()


class Crowd(Table):
    """A table of many players.

    Its `finds` holds every guess, right or wrong, timed until its private verdict.
    """

    def __init__(self, channel: Channel, seed: int, size: int, gap: float = USUAL_GAP) -> None:
        super().__init__(channel, seed)
        self.players = [User(channel, f"player{number}") for number in range(size)]
        self.by_way: dict[Way, list[Guess]] = {way: [] for way in Way}
        self._gap = gap
        self._seats: dict[str, Seat] = {}
        self._public: Message | None = None

    def read(self, message: Message) -> None:
        if not message.ephemeral:
            super().read(message)
            if "Guess" in message.buttons:
                self._public = message
        elif message.interaction and (seat := self._seats.get(message.interaction.user.name)):
            seat.read(message)

    def _ask_to_start(self, seconds: int) -> Interaction:
        return self.players[0].slash("twist start", seconds=seconds, mode="everyone")

    async def _guess(self, deadline: float, may_clear: bool) -> None:
        """Have every player guess until the deadline.

        Each leaves one word unfound, so the round doesn't end early.
        """
        words = self._words()
        self._seats = {user.name: Seat(user, self.rng.sample(words, len(words) - 1)) for user in self.players}
        await asyncio.gather(*(self._play_seat(seat, deadline) for seat in self._seats.values()))

    async def _play_seat(self, seat: Seat, deadline: float) -> None:
        due = time.monotonic() + self.rng.uniform(0, self._gap)
        while due < deadline - LAST_CALL:
            await asyncio.sleep(due - time.monotonic())
            lag = time.monotonic() - due
            way = self.rng.choice([way for way in Way if seat.board or way is not Way.OWN_FORM])
            try:
                form = await self._open_form(seat, way)
            except (TimeoutError, LookupError):
                if time.monotonic() < deadline:
                    self._note(way, lag)  # a form that didn't open is a guess that was never answered
            else:
                if time.monotonic() < deadline - 0.01:
                    self._submit(seat, form, self._note(way, lag))
                    await wait_for_event(seat.answered)
            due = time.monotonic() + self._gap * self.rng.uniform(0.5, 1.5)

    async def _open_form(self, seat: Seat, way: Way) -> Interaction | None:
        if way is Way.COMMAND:
            return None
        board = seat.board if way is Way.OWN_FORM else self._public
        if board is None or (form := await seat.user.click(board, "Guess")).modal is None:
            raise LookupError("no form was shown")
        return form

    def _note(self, way: Way, lag: float) -> Guess:
        guess = Guess(time.monotonic(), lag)
        self.finds.append(guess)
        self.by_way[way].append(guess)
        self.guesses += 1
        return guess

    def _submit(self, seat: Seat, form: Interaction | None, guess: Guess) -> None:
        if seat.unfound and self.rng.random() < 0.5:
            word = seat.unfound.pop()
            verdict = rf"\b{word.upper()} \+{self._points(word)}\b"
            self.tally[seat.user.name] += self._points(word)
        else:
            word = self._wrong_word_for(seat)
            verdict = rf"\b{word}: "
        seat.awaited = re.compile(verdict), guess
        seat.answered.clear()
        if form:
            seat.user.submit(form, word)
        else:
            seat.user.slash("guess", word=word)

    def _wrong_word_for(self, seat: Seat) -> str:
        """A wrong word that the bot may print in its verdict, and that isn't on the player's board yet."""
        shown = seat.board.text if seat.board else ""
        while self._lexicon.hides_blocked(word := self._wrong_word()) or word in shown:
            pass
        return word

"""Simulated players of Wordwheel and of Jotto."""

import asyncio
import re
import time
from collections.abc import Sequence

from bench.table import PATIENCE, Guess, Table, wait_for_event
from tests.loopback import Channel, Interaction, Message, User, until

WHEEL = re.compile(r"((?:[A-Z] ){4})\[([A-Z])\]((?: [A-Z]){4})")
CLUE = re.compile(r"\b([A-Z]{4}) \d")
SECRETS = ("jinx", "whiz")
DUEL_WORDS = "lamp fish coat bird hunt mild rope sand wave gift yarn zinc chew plum dusk".split()
TURN_SECONDS = (2, 4)


class WheelTable(Table):
    """Wordwheel players.

    They turn shading on, so finds redraw the picture, and end by asking for the solution.
    """

    def _ask_to_start(self, seconds: int) -> Interaction:
        return self.players[0].slash("wheel start", shading=True)

    def _letters_on(self, board: str) -> str:
        """The wheel's letters, with the centre first."""
        wheel = WHEEL.search(board)
        return (wheel[2] + wheel[1] + wheel[3]).replace(" ", "").lower() if wheel else ""

    def _words(self) -> Sequence[str]:
        """All but the nine-letter words, so that the wheel is never cleared."""
        return [word for word in super()._words() if self._letters[0] in word and len(word) < 9]

    def _points(self, word: str) -> int:
        return len(word) - 2

    async def _guess(self, deadline: float, may_clear: bool) -> None:
        await super()._guess(deadline, may_clear)
        self.players[0].slash("wheel solution")


class DuelTable(Table):
    """Two friends take turns until the challenger resigns. Each turn is timed as a find."""

    measure = "wins"

    def __init__(self, channel: Channel, seed: int) -> None:
        super().__init__(channel, seed)
        # Challenges are limited for each person, so no two tables share one.
        self.players = [User(channel, f"{role}{seed}") for role in ("host", "guest")]

    def read(self, message: Message) -> None:
        super().read(message)
        if "Guess" in message.buttons:
            self._opened.set()

    async def play_round(self, seconds: int, *, may_clear: bool = True) -> None:
        """Play one duel. It counts as stuck if its final board lacks a turn, or shows one twice."""
        self._opened.clear()
        self._closed.clear()
        deadline = time.monotonic() + seconds
        try:
            await self._challenge()
            played = await self._take_turns(deadline)
        except TimeoutError:
            self.stuck += 1
            return
        self.players[0].slash("jotto resign")
        self.tally[self.players[1].name] += 1
        if await wait_for_event(self._closed) and CLUE.findall(self._board) == played:
            self.finished += 1
        else:
            self.stuck += 1

    async def _challenge(self) -> None:
        host, guest = self.players
        form = await host.slash("jotto start", opponent=guest.name)
        if form.modal is None:
            raise TimeoutError("the challenge was refused")
        host.submit(form, SECRETS[0])
        challenge = await until(
            lambda: next((each for each in self.channel.from_bot if "Accept" in each.buttons), None),
            PATIENCE,
        )
        guest.submit(await guest.click(challenge, "Accept"), SECRETS[1])
        await asyncio.wait_for(self._opened.wait(), PATIENCE)

    async def _take_turns(self, deadline: float) -> list[str]:
        """Returns the words played, in capitals. Each player has a turn, so that resigning gives a win."""
        played: list[str] = []
        for word in DUEL_WORDS:
            if len(played) >= 2 and time.monotonic() > deadline:
                break
            if word in self._lexicon.remarks:
                continue
            due = time.monotonic() + self.rng.uniform(*TURN_SECONDS)
            await asyncio.sleep(due - time.monotonic())
            self.finds.append(Guess(now := time.monotonic(), now - due))
            self.unshown[word.upper()] = self.finds[-1]
            self.guesses += 1
            self.players[len(played) % 2].say(word)
            played.append(word.upper())
            await until(lambda: not self.unshown, PATIENCE)
        return played

"""What the contests that a member posts have in common: each has one card, in one channel."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

import discord

from cogs.contests.keeper import CardKeeper
from cogs.core.clock import time_of
from cogs.core.places import Place
from cogs.core.services import Services
from db import contest_cards, contests
from db.connection import Connection
from db.contest_cards import ContestCard
from db.contests import Contest
from engine.errors import InputError
from engine.game import Puzzle
from engine.messages import tr

# A function that runs in the transaction which stores a new contest, and is given the channel's open cards of
# that kind. It raises InputError if there is no room, and stores whatever else goes with the contest.
Admit = Callable[[Connection, Sequence[ContestCard]], Awaitable[None]]


class PostedContests:
    def __init__(self, services: Services, keeper: CardKeeper, kind: str, gone: str) -> None:
        """`gone` is the translatable message for a contest that is no longer stored."""
        self._database, self._clock, self._keeper = services.database, services.clock, keeper
        self._kind, self._gone = kind, gone
        self._storing = asyncio.Lock()  # so that two at once can't both take a channel's last place

    async def post(
        self,
        interaction: discord.Interaction,
        game: str,
        puzzle: Puzzle,
        language: str,
        closes_at: int,
        admit: Admit,
        *,
        is_once_a_message: bool = False,
    ) -> None:
        """Store a new contest, and post its card as an interaction's answer.

        With `is_once_a_message`, a second press on the same message is refused, as a double tap would be.
        """
        place, now = Place.of(interaction), self._clock.now()
        source = interaction.message if is_once_a_message and interaction.message else interaction
        contest = Contest(
            f"c{source.id}",
            language,
            self._kind,
            game,
            puzzle.dump(),
            guild_id=place.guild_id,
            home_id=place.home_id,
            starter_id=interaction.user.id,
            closes_at=closes_at,
        )
        where = (place.guild_id, place.channel_id, place.is_guest)
        card = ContestCard(place.home_id, contest.id, self._kind, *where, closes_at, tried_at=now)

        async def add(connection: Connection) -> None:
            if await contests.find(connection, contest.id):
                raise InputError(tr("That is posted already."))
            await admit(connection, await contest_cards.open_in(connection, card, now))
            await contests.add(connection, contest, card)

        async def store() -> None:
            async with self._storing:
                await self._database.write(add)

        await self._keeper.answer_with(interaction, card, store)

    async def find(self, contest_id: str) -> Contest:
        if not (contest := await self._database.read(contests.find, contest_id)):
            raise InputError(tr(self._gone))
        return contest

    async def pressed(self, interaction: discord.Interaction, contest_id: str) -> Contest:
        """Find a contest for a press. If that was on its card, the card takes the press's token."""
        contest = await self.find(contest_id)
        if not Place.of(interaction).is_solo:
            await self._keeper.note_press(interaction, (contest.home_id, contest.id))
        return contest

    async def close(self, contest: Contest) -> None:
        await self._database.write(contests.close_early, contest, self._clock.now())
        self._keeper.refresh((contest.home_id, contest.id))


def posted_at(contest: Contest) -> int:
    """When a contest was posted. Its id holds that of the interaction or the message which made it."""
    return time_of(int(contest.id.removeprefix("c")))

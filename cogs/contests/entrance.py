"""Gives a player their one try at a contest, where nobody else can see it.

For a daily or a challenge in a server, the player is sent a Start button by DM, where they can type their
words. Discord sends DMs to shard 0, so pressing it gives the round to the process that will hear them. It
also keeps the clock from running while the player changes screens. They may play on a private board in the
channel instead, and they do if their DMs are closed. An assignment is always played on a private board.
"""

from collections.abc import Callable, Sequence

import discord
from discord import ButtonStyle

from cogs.contests.invitations import Invitations
from cogs.core import replies
from cogs.core.services import Services
from cogs.rounds import answers
from cogs.rounds.practice import end_practice_before
from cogs.rounds.rounds import Rounds
from cogs.ui.names import name_record
from cogs.ui.screen import Button, Screen, lines
from db import contests, players, tries
from db import rounds as stored_rounds
from db.connection import Connection
from db.contests import ASSIGNMENT, Contest
from db.players import Name
from db.rounds import RoundRecord
from db.tries import Try
from engine.errors import InputError
from engine.game import Move, Puzzle
from engine.messages import tr


class Entrance:
    def __init__(self, services: Services, rounds: Rounds) -> None:
        self._database, self._languages, self._rounds = services.database, services.languages, rounds
        self._clock = services.clock
        self._invitations = Invitations(services.clock, services.limiter)

    async def bring_back(
        self, interaction: discord.Interaction, is_wanted: Callable[[RoundRecord], bool]
    ) -> bool:
        """Show a player's private board of a wanted round again. Returns whether they have one."""
        for round in self._rounds.registry.private_rounds(interaction.user.id):
            if is_wanted(round.record):
                await round.until_ready()  # its first board may be on its way, and may yet fail
                if round.is_void:
                    await round.save()  # which gives the try back
                    return False
                await round.answer(interaction)
                return True
        return False

    async def invite(
        self, interaction: discord.Interaction, key: object, title: str, rules: str, start_id: str
    ) -> bool:
        """Send a Start button by DM, once for each `key`, and offer it here. False if DMs are closed."""
        start = Button(tr("Start"), start_id, ButtonStyle.success)
        text = lines(rules, tr("Press **Start**, then type your words here."))
        if link := await self._invitations.link_to(
            interaction.user, key, Screen(text, title, rows=((start,),))
        ):
            text = lines(
                tr("Your puzzle is waiting in our DM: {link}", link=link),
                tr("-# In the DM you can type your words. You can also play here, in private, with buttons."),
            )
            await replies.tell(
                interaction, Screen(text, rows=((Button(tr("Start here instead"), start_id),),))
            )
        return bool(link)

    async def finished_try(
        self, interaction: discord.Interaction, contest_id: str, language: str
    ) -> Try | None:
        """The player's finished try, or None if they have none. Raises InputError if it is in play."""
        tried = await self._database.read(tries.find, interaction.user.id, contest_id, language)
        if not tried or tried.is_over:
            return tried
        live = self._rounds.registry.get(tried.round_id)
        if live and not live.record.is_private:
            if live.record.channel_id == interaction.channel_id:
                self._rounds.hearing.note_attention(live, interaction)
            raise InputError(tr("You are playing that one now. {link}", link=answers.link_to_board(live)))
        raise InputError(_in_play_elsewhere())

    async def begin(
        self,
        interaction: discord.Interaction,
        contest: Contest,
        home_id: int,
        origin_id: int,
        *,
        own_puzzle: Puzzle | None = None,
        max_tries: int | None = None,
    ) -> None:
        """Open a try that counts for a server. `origin_id` is the channel where it was asked for.

        `own_puzzle` is for a contest whose players each get the puzzle in a form of their own.
        """
        rounds, spec = self._rounds, self._rounds.specs[contest.game]
        puzzle = own_puzzle or spec.game.puzzle_type.load(contest.puzzle)
        lexicon = await self._languages.lexicon(contest.language)
        game = await rounds.private_game(spec, puzzle, lexicon, interaction.user.id)
        round = rounds.new_for(
            interaction, game, is_private=True, daily=contest.day, contest_id=contest.id, home_id=home_id
        )
        end_practice_before(rounds, round)
        await rounds.make_way(round, interaction)
        name = name_record(interaction.user, home_id)
        if not await self._database.write(self._store, round.record, game.moves, origin_id, name, max_tries):
            raise InputError(_in_play_elsewhere())  # another press began it a moment ago
        await rounds.open(round, interaction)

    async def _store(
        self,
        connection: Connection,
        record: RoundRecord,
        moves: Sequence[Move],
        origin_id: int,
        name: Name,
        max_tries: int | None,
    ) -> bool:
        """As `tries.begin`. Raises InputError if the contest is closed or full, or was played as practice."""
        contest = await contests.find(connection, record.contest_id, record.language)
        if contest and 0 < contest.closes_at <= self._clock.now():
            raise InputError(has_closed(contest))
        if max_tries and await tries.count(connection, record.contest_id) >= max_tries:
            raise InputError(
                tr(
                    "{count} people have begun this, which is all that it holds. Ask for another.",
                    count=max_tries,
                )
            )
        if record.daily and await stored_rounds.has_practised(connection, record):
            raise InputError(
                tr("You have played this one as practice, when it was an earlier day's for you.")
            )
        # A DM doesn't know their name in the server. That is stored already, unless it has been erased.
        await players.add_name(connection, name)
        return await tries.begin(connection, record, moves, origin_id)


def has_closed(contest: Contest) -> str:
    if contest.kind == ASSIGNMENT:
        return tr("That assignment has closed.")
    return tr("That challenge has closed. Start another from `/play`.")


def _in_play_elsewhere() -> str:
    return tr("You are playing that one now: go back to where you began it.")

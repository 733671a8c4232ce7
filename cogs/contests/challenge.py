"""Challenges: a race for friends who aren't online together. A player starts one, which lasts a day."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import discord
from discord import ButtonStyle

from cogs.contests import challenge_card
from cogs.contests.entrance import Entrance, has_closed
from cogs.contests.homes import Homes
from cogs.contests.keeper import CardDrawing, CardKeeper, CardKind
from cogs.contests.posted import PostedContests
from cogs.core import replies
from cogs.core.controls import control
from cogs.core.places import Place, is_forced_private
from cogs.core.services import Services
from cogs.rounds.dealer import recent_owner
from cogs.rounds.rounds import Rounds
from cogs.rounds.spec import GameSpec
from cogs.ui.names import name_record
from cogs.ui.screen import Button, Screen, control_id, paragraphs
from cogs.ui.table_page import TablePage
from cogs.ui.text import timestamp
from db import contest_tables, players, tries
from db.connection import Connection
from db.contest_cards import ContestCard
from db.contests import CHALLENGE, Contest
from db.players import Name, Recent
from engine.deal import Deal
from engine.errors import InputError
from engine.game import DAY, MINUTE, NEVER, Puzzle
from engine.messages import tr, translatable, using_translation

MAX_OPEN = 3  # in one channel
WHILE_CLOSING = 5 * MINUTE  # between looks at a closed card that is waiting for its last tries


class Challenges:
    def __init__(self, services: Services, rounds: Rounds, entrance: Entrance, keeper: CardKeeper) -> None:
        self._database, self._languages, self._clock = services.database, services.languages, services.clock
        self._fair_play, self._controls = services.fair_play, services.controls
        self._games, self._entrance = rounds.games, entrance
        self._homes = Homes(services)
        self._posted = PostedContests(
            services, keeper, CHALLENGE, translatable("That game is no longer stored.")
        )
        keeper.kinds[CHALLENGE] = CardKind(self._draw_card, "challenge.places")
        rounds.open_contest = self._open

    async def _open(
        self, interaction: discord.Interaction, spec: GameSpec[Any], puzzle: Puzzle, deal: Deal
    ) -> None:
        """Store a challenge, and post its card."""
        if is_forced_private(interaction):
            raise InputError(
                tr("This server makes my replies private, so nobody else could see a challenge.")
            )
        place, user = Place.of(interaction), interaction.user
        recent = Recent(recent_owner(place, user.id), spec.name, place.home_id, deal.recent)
        admit = partial(_admit, name_record(user, place.guild_id), recent)
        closes_at = self._clock.now() + DAY
        await self._posted.post(interaction, spec.name, puzzle, deal.lexicon.language, closes_at, admit)

    @control("challenge.play")
    async def offer(self, interaction: discord.Interaction, contest_id: str) -> None:
        contest, place = await self._posted.pressed(interaction, contest_id), Place.of(interaction)
        if await self._show_if_begun(interaction, contest):
            return
        await self._database.write(players.save_names, [name_record(interaction.user, contest.guild_id)])
        spec = self._games[contest.game]
        game = challenge_card.unplayed(contest, spec, await self._languages.lexicon(contest.language))
        start_id = control_id("challenge.start", contest.id, place.channel_id)
        # Where the bot isn't a member it can send most people no DM, and only this process can edit the card.
        if place.is_guest or not await self._entrance.invite(
            interaction, contest.id, challenge_card.title_of(spec), challenge_card.rules(game), start_id
        ):
            await self._entrance.begin(interaction, contest, contest.home_id, place.channel_id)

    @control("challenge.start")
    async def start(self, interaction: discord.Interaction, contest_id: str, origin_id: int) -> None:
        contest = await self._posted.find(contest_id)
        if await self._show_if_begun(interaction, contest):
            return
        if Place.of(interaction).is_solo and not await self._homes.has_member(
            contest.home_id, interaction.user.id
        ):
            raise InputError(tr("That challenge is in a server that you have left."))
        await self._entrance.begin(interaction, contest, contest.home_id, origin_id)

    @control("challenge.places")
    async def show_places(self, interaction: discord.Interaction, contest_id: str) -> None:
        contest = await self._posted.pressed(interaction, contest_id)
        await replies.tell(interaction, await self._places(interaction, contest, None))

    @control("challenge.turn")
    async def turn_places(self, interaction: discord.Interaction, contest_id: str, page: int) -> None:
        await replies.update(
            interaction, await self._places(interaction, await self._posted.find(contest_id), page)
        )

    @control("challenge.review")
    async def review(self, interaction: discord.Interaction, contest_id: str) -> None:
        contest = await self._posted.find(contest_id)
        if not (
            tried := await self._database.read(tries.find, interaction.user.id, contest.id, contest.language)
        ):
            raise InputError(tr("You didn't play that challenge, so there is nothing to review."))
        await self._controls.find(control_id("review.open", tried.round_id))(interaction)

    @control("challenge.close")
    async def close(self, interaction: discord.Interaction, contest_id: str) -> None:
        contest = await self._posted.find(contest_id)
        if not _may_close(interaction, contest):
            raise InputError(tr("Only whoever started this challenge, or a moderator, can close it."))
        await self._posted.close(contest)
        await replies.update(
            interaction, Screen(tr("The challenge is closed. Anyone who is playing can finish."))
        )

    async def _show_if_begun(self, interaction: discord.Interaction, contest: Contest) -> bool:
        """Show a player the try that they have, if any. Raises InputError if they may not begin one."""
        is_here = not Place.of(interaction).is_solo
        if is_here and await self._entrance.bring_back(
            interaction, lambda round: round.contest_id == contest.id
        ):
            return True
        if await self._entrance.finished_try(interaction, contest.id, contest.language):
            await replies.tell(
                interaction, await self._places(interaction, contest, None, tr("You have played this one."))
            )
            return True
        if self._clock.now() >= contest.closes_at:
            raise InputError(has_closed(contest))
        self._fair_play.check_included(contest.home_id, interaction.user.id)
        return False

    async def _places(
        self, interaction: discord.Interaction, contest: Contest, number: int | None, news: str = ""
    ) -> Screen:
        reader, read = interaction.user.id, self._database.read
        page = TablePage.of(await read(contest_tables.scores, contest.home_id, contest.id), reader, number)
        names = await read(players.names_of, contest.guild_id, page.players)
        tried = await read(tries.find, reader, contest.id, contest.language)
        buttons = (
            [Button(tr("Review"), control_id("challenge.review", contest.id))]
            if tried and tried.is_over
            else []
        )
        if self._clock.now() < contest.closes_at and _may_close(interaction, contest):
            buttons.append(
                Button(tr("Close it now"), control_id("challenge.close", contest.id), ButtonStyle.danger)
            )
        return Screen(
            paragraphs(news, page.text(names, reader) or tr("Nobody has finished yet.")),
            challenge_card.title_of(self._games[contest.game]),
            page.footer(),
            rows=(page.buttons("challenge.turn", contest.id), tuple(buttons)),
        )

    async def _draw_card(self, card: ContestCard) -> CardDrawing:
        contest, now = await self._posted.find(card.subject), self._clock.now()
        results = await self._database.read(challenge_card.read_results, contest)
        lexicon = await self._languages.lexicon(contest.language)
        with using_translation(await self._languages.translation(contest.language)):
            screen = challenge_card.draw(contest, self._games[contest.game], lexicon, results, now)
        if now < contest.closes_at:
            return CardDrawing(screen, may_post=True, due_at=contest.closes_at)
        return CardDrawing(screen, may_post=False, due_at=now + WHILE_CLOSING if results.playing else NEVER)


async def _admit(name: Name, recent: Recent, connection: Connection, others: Sequence[ContestCard]) -> None:
    if len(others) >= MAX_OPEN:
        raise InputError(
            tr(
                "This channel has {count} challenges open, which is the most that it can. Play one of those, "
                "or start yours when the first closes, {when}.",
                count=MAX_OPEN,
                when=timestamp(others[0].closes_at, "R"),
            )
        )
    await players.save_names(connection, [name])
    await players.save_recent(connection, [recent] if recent.words else [])


def _may_close(interaction: discord.Interaction, contest: Contest) -> bool:
    is_moderator = interaction.guild_id == contest.guild_id and interaction.permissions.manage_messages
    return is_moderator or interaction.user.id == contest.starter_id

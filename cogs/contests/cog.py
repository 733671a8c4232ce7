"""/daily, and the events that may change a contest's card. This also builds the parts of `cogs.contests`."""

from functools import partial

import discord
from discord import app_commands

from cogs.contests.assignments.teacher import Assignments
from cogs.contests.challenge import Challenges
from cogs.contests.daily import Dailies
from cogs.contests.entrance import Entrance
from cogs.contests.keeper import CardKeeper
from cogs.contests.sharing import Sharing
from cogs.core.command_options import offer_choices
from cogs.core.retry import until_database_is_back
from cogs.core.services import Services
from cogs.core.tasks import every
from cogs.rounds.cog import Cog
from cogs.rounds.round import Round
from cogs.rounds.rounds import Rounds
from data.dates import MAX_DATE_LENGTH
from db import contest_cards
from db.contest_cards import ContestCard
from db.contests import DAILY
from db.shards import Shards
from engine.game import MINUTE, SECOND, Game

# How often the cards are checked for changes that no event told of. With several processes that is the usual
# case, because every try in a DM ends in the process that has shard 0.
BETWEEN_CHECKS, BETWEEN_CHECKS_IF_SHARED = 5 * MINUTE, 30 * SECOND


class ContestsCog(Cog):
    def __init__(self, services: Services, rounds: Rounds) -> None:
        super().__init__(services, rounds)
        entrance, self._keeper = Entrance(services, rounds), CardKeeper(services)
        self._dailies = Dailies(services, rounds, entrance, self._keeper)
        self._assignments = Assignments(services, rounds, entrance, self._keeper)
        for part in (
            self._dailies,
            Challenges(services, rounds, entrance, self._keeper),
            self._assignments,
            Sharing(services, rounds),
        ):
            services.controls.add_all_of(part)
        self._gap = BETWEEN_CHECKS if services.shards.share == 1 else BETWEEN_CHECKS_IF_SHARED
        self._is_checking = False

    async def cog_load(self) -> None:
        offer_choices(self.daily, "game", *self.games)
        await self._assignments.finish_closing()

    @app_commands.command(description="Today's puzzles: the same for everyone, one try at each")
    @app_commands.describe(
        game="Which puzzle", date="An earlier day, for practice: yesterday, 5 March or 2026-03-05"
    )
    async def daily(
        self,
        interaction: discord.Interaction,
        game: str | None = None,
        date: app_commands.Range[str, 1, MAX_DATE_LENGTH] | None = None,
    ) -> None:
        await self._dailies.answer(interaction, game, date)

    @Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        self.services.tasks.start(self._take_up(self.shards_of(shard_id)), "cards")

    @Cog.listener()
    async def on_try_ended(self, round: Round[Game]) -> None:
        """Sent by `Rounds` when the round of a try is done."""
        record = round.record
        await round.try_save()
        self._keeper.refresh(*contest_cards.keys_showing(record.home_id, record.contest_id, record.daily))

    @Cog.listener()
    async def on_contest_card_added(self, card: ContestCard) -> None:
        self._keeper.follow(card)

    @Cog.listener("on_standings_changed")
    @Cog.listener("on_settings_changed")
    async def on_server_changed(self, guild_id: int, _setting: str = "") -> None:
        read = partial(self.database.read, contest_cards.of_server, guild_id)
        self._keeper.refresh(*(card.key for card in await until_database_is_back(read, self.clock.sleep)))

    @Cog.listener()
    async def on_player_erased(self) -> None:
        await until_database_is_back(self._check, self.clock.sleep)

    @Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._keeper.note_deleted({event.message_id})

    @Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._keeper.note_deleted(event.message_ids)

    async def _take_up(self, shard: Shards) -> None:
        """Check a shard's cards at a start or a new session, in which a deletion may have gone unheard.

        Unless it is a daily's, a card is the only way in, so each is edited to learn if it is still there.
        """
        await self.clock.is_known.wait()
        doubt = partial(self.database.write, contest_cards.note_in_doubt, shard, DAILY, self.clock.now())
        await until_database_is_back(doubt, self.clock.sleep)
        if self._is_checking:
            await until_database_is_back(self._check, self.clock.sleep)
        else:
            self._is_checking = True
            await every(self._gap, self._check, self.clock)

    async def _check(self) -> None:
        await self._keeper.check(self.services.shards, until=self.clock.now() + self._gap)

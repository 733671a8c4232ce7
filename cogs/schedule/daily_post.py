"""The daily job that posts the day's card. `cogs/contests/keeper.py` keeps it up to date from then on."""

from cogs.contests import daily_card
from cogs.contests.keeper import hash_of
from cogs.schedule.job import PostJob
from cogs.schedule.timetable import DAILY_POST, Occurrence
from cogs.ui.screen import Screen
from db import contest_cards
from db.contest_cards import ContestCard
from db.contests import DAILY


class DailyPost(PostJob):
    timetable, key_action = DAILY_POST, "daily.play"

    async def build_post(self, occurrence: Occurrence) -> Screen:
        news = await self.read(daily_card.read_news, occurrence.server.guild_id, occurrence.day)
        return daily_card.draw(news, {name: spec.title for name, spec in self.rounds.games.items()})

    async def note_posted(self, occurrence: Occurrence, message_id: int, screen: Screen | None) -> None:
        guild_id = occurrence.server.guild_id
        card = ContestCard(
            guild_id,
            str(occurrence.day),
            DAILY,
            guild_id,
            occurrence.schedule.channel_id,
            is_guest=False,
            closes_at=occurrence.midnight_after(1),
            message_id=message_id,
            shows=hash_of(screen) if screen else "",
        )
        await self.database.write(contest_cards.add, card)
        self.client.dispatch("contest_card_added", card)

"""The players who played a daily on all seven days of last week, as Monday's post names them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from cogs.ui.names import shown_name
from cogs.ui.roll_calls import MAX_NAMED, fitting, roll_call
from cogs.ui.screen import Button, Screen, control_id, dotted, in_pages, lines, page_buttons, page_label
from db import contest_tables, players
from db.connection import Connection
from engine.messages import tr

NAMES_PER_PAGE = 50


@dataclass(frozen=True, slots=True)
class Regulars:
    monday: date
    players: Sequence[int]
    names: Mapping[int, str]  # of those who are shown

    @property
    def _entries(self) -> list[str]:
        return [shown_name(self.names.get(player)) for player in self.players[:MAX_NAMED]]

    def line(self) -> str:
        return lines(_heading(), roll_call(self._entries, len(self.players))) if self.players else ""

    def buttons(self) -> tuple[Button, ...]:
        """The button for the whole list, if the line has no room for it."""
        is_whole = len(fitting(self._entries)) == len(self.players)
        return () if is_whole else (Button(tr("All seven days"), control_id("daily.regulars", self.monday)),)


async def read(connection: Connection, guild_id: int, monday: date) -> Regulars:
    found = await contest_tables.played_all_week(connection, guild_id, monday)
    return Regulars(monday, found, await players.names_of(connection, guild_id, found[:MAX_NAMED]))


async def read_page(connection: Connection, guild_id: int, monday: date, number: int) -> Screen:
    """A page of the whole list, counting from 0."""
    found = await contest_tables.played_all_week(connection, guild_id, monday)
    pages = in_pages(found, NAMES_PER_PAGE) or [[]]
    number = min(max(number, 0), len(pages) - 1)
    names = await players.names_of(connection, guild_id, pages[number])
    return Screen(
        lines(_heading(), dotted(*(shown_name(names.get(player)) for player in pages[number]))),
        tr("Dailies"),
        page_label(number, len(pages)),
        rows=(page_buttons(number, len(pages), "daily.turn_regulars", monday),),
    )


def _heading() -> str:
    return tr("🔥 **Played all seven days last week**")

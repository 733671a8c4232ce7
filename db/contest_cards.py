"""The public messages that show contests' results, and whether each is up to date.

Whatever changes a card's results adds to its `changes`, in the same transaction. A card is behind until
`changes_shown` has caught up, so neither a restart nor a try that ends in another process is missed.
"""

from collections.abc import Collection, Iterable
from dataclasses import astuple, dataclass, fields, replace
from datetime import date

from db.connection import Connection, Row
from db.shards import Shards
from engine.calendar import ONE_DAY
from engine.game import NEVER

CardKey = tuple[int, str]  # a card's `home_id` and `subject`


@dataclass(frozen=True, slots=True)
class ContestCard:
    home_id: int  # the server whose results it shows
    subject: str  # a contest's id, or a day for all of its dailies
    kind: str
    guild_id: int
    channel_id: int
    is_guest: bool  # the bot isn't a member there, so only the token of a press can edit it
    closes_at: int
    message_id: int = 0  # 0 while there is none
    tried_at: int = 0  # when a post was tried that Discord hasn't confirmed
    shows: str = ""  # a hash of what the message shows, if that is known
    changes: int = 1
    changes_shown: int = 0
    due_at: int = NEVER  # when it is next drawn, even if nothing changes

    @property
    def key(self) -> CardKey:
        return self.home_id, self.subject

    @property
    def is_behind(self) -> bool:
        return self.changes > self.changes_shown


_COLUMNS = ", ".join(field.name for field in fields(ContestCard))
_KEY = "home_id = ? AND subject = ?"
_ADD_CHANGE = "UPDATE contest_cards SET changes = changes + 1"


def keys_showing(home_id: int, contest_id: str, day: str) -> list[CardKey]:
    """The cards that may show a try. A daily is on its own day's card, and on the next day's."""
    if day:
        return [(home_id, day), (home_id, str(date.fromisoformat(day) + ONE_DAY))]
    return [(home_id, contest_id)]


async def add(connection: Connection, card: ContestCard) -> None:
    row = tuple(int(value) if isinstance(value, bool) else value for value in astuple(card))
    await connection.insert(f"contest_cards ({_COLUMNS})", [row])


async def find(connection: Connection, key: CardKey) -> ContestCard | None:
    return next(iter(await _load(connection, _KEY, *key)), None)


async def of_server(connection: Connection, home_id: int) -> list[ContestCard]:
    return await _load(connection, "home_id = ?", home_id)


async def reachable_in(connection: Connection, shards: Shards) -> list[ContestCard]:
    """The cards of these shards that can be edited without a token."""
    return await _load(connection, f"is_guest = 0 AND {shards.condition}")


async def open_in(connection: Connection, place: ContestCard, now: int) -> list[ContestCard]:
    """The cards of the same kind and channel as one, whose contests are still open."""
    condition = "home_id = ? AND channel_id = ? AND kind = ? AND closes_at > ? ORDER BY closes_at"
    return await _load(connection, condition, place.home_id, place.channel_id, place.kind, now)


async def note_changes(connection: Connection, keys: Iterable[Row]) -> None:
    # In key order, so that two processes changing the same cards can't deadlock.
    for key in sorted(set(keys)):
        await connection.execute(f"{_ADD_CHANGE} WHERE {_KEY}", *key)


async def note_change_in(connection: Connection, home_ids: Collection[int]) -> None:
    """Note a change that may concern any card of some servers."""
    for home_id in sorted(set(home_ids) - {0}):
        await connection.execute(f"{_ADD_CHANGE} WHERE home_id = ?", home_id)


async def note_closed(connection: Connection, key: CardKey, now: int) -> None:
    await connection.execute(f"{_ADD_CHANGE}, closes_at = ? WHERE {_KEY}", now, *key)


async def note_in_doubt(connection: Connection, shards: Shards, but_kind: str, now: int) -> None:
    """Have the open cards of all kinds but one edited, to learn whether they were deleted unnoticed."""
    sql = f"{_ADD_CHANGE}, shows = '' WHERE kind <> ? AND closes_at > ? AND {shards.condition}"
    await connection.execute(sql, but_kind, now)


async def note_tried(connection: Connection, key: CardKey, at: int) -> None:
    await connection.execute(f"UPDATE contest_cards SET tried_at = ? WHERE {_KEY}", at, *key)


async def note_shown(connection: Connection, card: ContestCard, shows: str, due_at: int) -> None:
    """Store that a card, as it was read, is in its message. Any changes since then are still to be shown."""
    sql = f"""
        UPDATE contest_cards SET message_id = ?, tried_at = 0, shows = ?, changes_shown = ?, due_at = ?
        WHERE {_KEY}
    """
    await connection.execute(sql, card.message_id, shows, card.changes, due_at, *card.key)


async def note_failed(connection: Connection, card: ContestCard, again_at: int) -> None:
    """Leave a card alone until a time, or until it changes again. What its message shows isn't known."""
    sql = f"UPDATE contest_cards SET shows = '', changes_shown = ?, due_at = ? WHERE {_KEY}"
    await connection.execute(sql, card.changes, again_at, *card.key)


async def note_deleted(connection: Connection, key: CardKey, message_id: int) -> None:
    await connection.execute(
        f"{_ADD_CHANGE}, message_id = 0 WHERE {_KEY} AND message_id = ?", *key, message_id
    )


async def remove(connection: Connection, key: CardKey) -> None:
    await connection.execute(f"DELETE FROM contest_cards WHERE {_KEY}", *key)


async def prune(connection: Connection, shards: Shards, closed_before: int) -> None:
    """A guest's card is kept for as long as its contest, because it shows the end only after a press."""
    sql = f"DELETE FROM contest_cards WHERE closes_at < ? AND is_guest = 0 AND {shards.condition}"
    await connection.execute(sql, closed_before)


async def _load(connection: Connection, condition: str, *values: object) -> list[ContestCard]:
    rows = await connection.fetch(f"SELECT {_COLUMNS} FROM contest_cards WHERE {condition}", *values)
    return [replace(card, is_guest=bool(card.is_guest)) for card in (ContestCard(*row) for row in rows)]

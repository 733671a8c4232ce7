"""Contests: each is one puzzle that many people play apart. `tries.py` has each player's one try at it."""

from dataclasses import astuple, dataclass, fields
from datetime import date

from db import contest_cards
from db.connection import Connection, placeholders
from db.contest_cards import ContestCard
from db.shards import Shards
from engine.game import DAY, ERASED

# The kinds of contest. These are stored.
DAILY, CHALLENGE, ASSIGNMENT = "daily", "challenge", "assignment"
KEPT_FOR = 30 * DAY  # after closing


@dataclass(frozen=True, slots=True)
class Contest:
    id: str
    language: str
    kind: str
    game: str
    puzzle: str
    day: str = ""  # empty unless it is a daily
    # A daily belongs to no server, and closes at each one's midnight, so it has none of these.
    guild_id: int = 0  # where its card is
    home_id: int = 0  # the server that it counts for
    starter_id: int = 0
    closes_at: int = 0


_COLUMNS = ", ".join(field.name for field in fields(Contest))


def daily_id(day: date | str, game: str) -> str:
    """The id of a daily. Each language has a puzzle of its own under that id, and all share one table."""
    return f"{day}/{game}"


async def find(connection: Connection, contest_id: str, language: str | None = None) -> Contest | None:
    """Only a daily, which is set in several languages, needs the `language`."""
    rows = await connection.fetch(f"SELECT {_COLUMNS} FROM contests WHERE id = ?", contest_id)
    return next((each for row in rows if language in (None, (each := Contest(*row)).language)), None)


async def of_server(
    connection: Connection, home_id: int, kind: str, most: int, skipped: int
) -> list[Contest]:
    """Some of a server's contests of one kind, the newest first."""
    sql = f"""
        SELECT {_COLUMNS} FROM contests WHERE closes_at > 0 AND home_id = ? AND kind = ?
        ORDER BY LENGTH(id) DESC, id DESC LIMIT ? OFFSET ?
    """
    return [Contest(*row) for row in await connection.fetch(sql, home_id, kind, most, skipped)]


async def add(connection: Connection, contest: Contest, card: ContestCard | None = None) -> Contest:
    """Store a contest and any card of its own, unless it is stored already. Returns the stored one."""
    await connection.insert(f"contests ({_COLUMNS})", [astuple(contest)])
    if card:
        await contest_cards.add(connection, card)
    return await find(connection, contest.id, contest.language) or contest


async def close_early(connection: Connection, contest: Contest, now: int) -> None:
    sql = "UPDATE contests SET closes_at = ? WHERE id = ? AND closes_at > ?"
    if await connection.execute(sql, now, contest.id, now):
        await contest_cards.note_closed(connection, (contest.home_id, contest.id), now)


async def closing_times(connection: Connection, kind: str) -> dict[str, int]:
    """When each contest of a kind closes, by its id, of those that have a try in play."""
    sql = """
        SELECT id, closes_at FROM contests WHERE closes_at > 0 AND kind = ?
        AND EXISTS (SELECT 1 FROM tries WHERE contest_id = contests.id AND points IS NULL)
    """
    return {contest_id: int(closes_at) for contest_id, closes_at in await connection.fetch(sql, kind)}


async def forget_starter(connection: Connection, player: int) -> None:
    sql = "SELECT home_id, id FROM contests WHERE starter_id = ?"
    await contest_cards.note_changes(connection, await connection.fetch(sql, player))
    await connection.execute("UPDATE contests SET starter_id = ? WHERE starter_id = ?", ERASED, player)


async def prune(connection: Connection, shards: Shards, before: int, most: int) -> int:
    """Delete some contests that closed before a time, with their tries and cards, and return how many.

    The points that they gave stay. Dailies are never deleted.
    """
    sql = f"SELECT id FROM contests WHERE closes_at BETWEEN 1 AND ? AND {shards.condition} LIMIT ?"
    if old := [contest_id for (contest_id,) in await connection.fetch(sql, before, most)]:
        for table, column in (("tries", "contest_id"), ("contest_cards", "subject"), ("contests", "id")):
            await connection.execute(f"DELETE FROM {table} WHERE {column} IN ({placeholders(old)})", *old)
    return len(old)

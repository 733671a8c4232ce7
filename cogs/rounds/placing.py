"""Reads how a finished try at a contest compares, for its final board."""

from datetime import date

from cogs.rounds.spec import Games
from cogs.ui.placing import Placing
from db import contest_tables, servers, tries
from db.connection import Connection
from db.rounds import RoundRecord
from engine.calendar import local_day, streak


async def read_placing(connection: Connection, record: RoundRecord, games: Games, now: int) -> Placing | None:
    """None if the round is no finished try, as when its player has erased their data."""
    player, tried = record.starter_id, await tries.of_round(connection, record.id)
    if not tried or tried.points is None:
        return None
    # The dailies that count for no server are played by strangers, so they have no table.
    has_table = tried.home_id == record.home_id and (record.home_id or not record.daily)
    rank = (
        await contest_tables.rank(connection, tried.home_id, record.contest_id, player) if has_table else None
    )
    if not record.daily:
        return Placing(rank, tried.points > 0)
    server = await servers.load(connection, record.home_id)
    played = await tries.of_day(connection, player, local_day(now, server.zone), server.language)
    usual = await tries.usual_points(connection, record)
    return Placing(
        rank,
        tried.points > 0,
        streak(await tries.days_played(connection, player), date.fromisoformat(record.daily)),
        tried.is_best,
        0 if usual is None else tried.points - usual,
        next((spec.title for name, spec in games.items() if name not in played), ""),
    )

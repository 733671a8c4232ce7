"""Adds finished rounds to the leaderboards, each exactly once."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import get_args

from db import exclusions, ratings, rounds, runs, tries
from db.connection import Connection, Row, placeholders
from db.rounds import RoundRecord
from db.servers import zone_named
from engine.calendar import Period, local_day, period_key
from engine.game import ERASED, Outcome

ALL_GAMES = "all"

_ADD_TO_TOTALS = """
    (guild_id, period, game, player_id) DO UPDATE SET
    points = totals.points + excluded.points,
    games = totals.games + excluded.games,
    wins = totals.wins + excluded.wins,
    words = totals.words + excluded.words,
    best = CASE WHEN excluded.best > totals.best THEN excluded.best ELSE totals.best END,
    longest = CASE WHEN LENGTH(excluded.longest) > LENGTH(totals.longest)
              THEN excluded.longest ELSE totals.longest END
"""


@dataclass(frozen=True, slots=True)
class Settlement:
    record: RoundRecord
    outcome: Outcome
    ended_at: int
    is_void: bool = False  # the puzzle was never shown, so a try at a contest is given back


async def settle(connection: Connection, settlements: Sequence[Settlement]) -> None:
    """Add finished rounds to the results, totals and ratings, and mark them as settled.

    Their moves must already be stored. A round that is no longer open is skipped, so none counts twice.
    """
    if not settlements:
        return
    by_id = {settlement.record.id: settlement for settlement in settlements}
    sql = f"""
        SELECT id, (SELECT zone FROM servers WHERE servers.guild_id = home_id) FROM rounds
        WHERE state = 'open' AND id IN ({placeholders(by_id)}) {connection.for_update}
    """
    zones = {round_id: zone_named(zone) for round_id, zone in await connection.fetch(sql, *by_id)}
    # Score only players who still have stored moves. Someone who was erased in mid-round has none under their
    # own id, and must not reappear.
    sql = f"""
        SELECT DISTINCT round_id, player_id FROM moves
        WHERE round_id IN ({placeholders(by_id)}) AND player_id > 0
    """
    players = set(await connection.fetch(sql, *by_id))
    homes = {each.record.home_id for each in settlements if each.outcome.contested}
    excluded = await exclusions.of_servers(connection, homes)

    results: list[Row] = []
    totals: list[Row] = []
    run_scores: list[Row] = []
    rated: list[ratings.Finish] = []
    ended_tries: list[tuple[RoundRecord, int | None]] = []
    for settlement in by_id.values():
        record, outcome = settlement.record, settlement.outcome
        if record.id not in zones:
            continue
        day = (
            date.fromisoformat(record.daily)
            if record.daily
            else local_day(settlement.ended_at, zones[record.id])
        )
        kept = [result for result in outcome.results if (record.id, result.player) in players]
        for result in kept:
            player, points, won, words = result.player, result.points, int(result.won), result.words
            where = (record.id, record.home_id, record.game, str(day))
            results.append((player, *where, points, result.rank, won, words, *result.gauge))
            # A contest sets no longest word. Anyone can see that in /stats, so it would be a spoiler.
            longest = "" if record.contest_id else result.longest
            sums = (points, 1, won, words, points if outcome.standard else 0, longest)
            for game in (record.game, ALL_GAMES):
                totals += [
                    (record.home_id, period_key(span, day), game, player, *sums) for span in get_args(Period)
                ]
        if outcome.contested and len(places := _places(settlement, players, excluded)) > 1:
            rated += [ratings.Finish(record.home_id, game, places) for game in (record.game, ALL_GAMES)]
        if run := outcome.run:
            runners = (player for player in run.players if (record.id, player) in players)
            run_scores += [(record.home_id, record.game, player, str(day), run.score) for player in runners]
        if record.contest_id:
            points = sum(result.points for result in kept)
            ended_tries.append((record, None if settlement.is_void else points))

    await tries.close(connection, ended_tries)
    into = "results (player_id, round_id, guild_id, game, day, points, place, won, words, amount, out_of)"
    await connection.insert(into, results)
    # In key order, so that two processes adding to the same rows can't deadlock.
    into = "totals (guild_id, period, game, player_id, points, games, wins, words, best, longest)"
    await connection.insert(into, sorted(totals, key=lambda row: row[:4]), _ADD_TO_TOTALS)
    await runs.record(connection, run_scores)
    await ratings.rate(connection, rated)
    await rounds.mark(connection, "settled", zones)


def _places(settlement: Settlement, players: set[Row], excluded: set[Row]) -> dict[int, int]:
    """The finishing place of each player who is to be rated, by their id.

    `players` holds the (round, player) pairs that have stored moves, and `excluded` the (server, player)
    pairs to leave out. A player with no stored moves was erased by another process without this one knowing.
    They get a stand-in id, and so are rated as a newcomer.
    """
    record, outcome = settlement.record, settlement.outcome
    ranks = {result.player: result.rank for result in outcome.results}
    ranks |= dict.fromkeys(outcome.scoreless, len(ranks) + 1)
    return {
        player if player < 0 or (record.id, player) in players else ERASED - seat: rank
        for seat, (player, rank) in enumerate(ranks.items())
        if (record.home_id, player) not in excluded
    }

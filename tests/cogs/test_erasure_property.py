"""After erasing anyone at any moment, everyone else's rounds, totals, wins and ratings are unchanged.

Each seed's evening is played twice. In both, one player stops playing at some moment, and in one they also
erase their data. A duel can't go on without them, so where they only stop, they resign theirs.
"""

import random

import pytest

from db import privacy
from tests.club import open_club
from tests.db.samples import dump
from tests.postgres import BOTH_KINDS, empty_database

NAMES = ("anneliese", "bartholomew", "catherine")
STEPS = 36
RACES = {
    "twist": [
        {"seconds": 10, "rounds": 3},
        {"seconds": 10, "rounds": 2, "mode": "everyone"},
        {"mode": "marathon"},
    ],
    "wheel": [{"minutes": 1}],
    "unscramble": [{"words": 5, "seconds": 15}],
}
DUEL_WORDS = "lamp fish word coat bird hunt mild rope sand wave gift yarn zinc chew plum dusk".split()
DIFFERS_BY_RUN = {"id", "round_id", "source_id", "at", "starts_at", "guild_id", "channel_id"}


class Evening:
    """Three players in a channel for each race, and one for duels."""

    def __init__(self, club, seed):
        self.club, self.rng = club, random.Random(seed)
        self.present = [club.join(name) for name in NAMES]
        self.rooms = {game: club.channel_without("attach_files") for game in (*RACES, "jotto")}

    def game_in(self, room):
        rounds = self.club.env.bot.rounds.registry.in_channel(self.rooms[room].id)
        return next((round.game for round in rounds if not round.game.ending), None)

    async def step(self):
        room = self.rng.choice(["twist", *self.rooms])
        players = [player.at(self.rooms[room]) for player in self.rng.sample(self.present, 2)]
        await (self._duel(*players) if room == "jotto" else self._race(room, players))
        await self.club.wait(self.rng.choice((1, 1, 2, 5)))

    async def leave(self, *, erases):
        leaver = self.present.pop(self.rng.randrange(len(self.present)))
        if erases:
            await leaver.press("Delete", (await leaver.slash("privacy delete")).response)
        elif (duel := self.game_in("jotto")) and duel.side_of(leaver.id):
            await leaver.at(self.rooms["jotto"]).slash("jotto resign")
        return leaver

    async def _race(self, room, players):
        if not self.game_in(room):
            await players[0].slash(f"{room} start", **self.rng.choice(RACES[room]))
        for player in players[: self.rng.randint(1, 2)]:
            if race := self.game_in(room):
                await player.slash("guess", word=self.rng.choice([*race.missing[:4], "zzz"]))

    async def _duel(self, player, other):
        if not (duel := self.game_in("jotto")):
            await player.fill(await player.slash("jotto start", opponent=other.member), DUEL_WORDS[0])
            return
        mover = next(each for each in self.present if each.id == duel.to_move.player).at(player.channel)
        if duel.is_accepted:
            await mover.slash("guess", word=self.rng.choice(DUEL_WORDS[:8]))
        else:
            await mover.fill(await mover.press("Accept"), DUEL_WORDS[1])


async def play(kind, folder, seed, *, erases):
    """What is stored about those who stayed, and whether anything is about the one who left."""
    async with empty_database(kind, folder) as url, open_club(None, url) as club:
        evening = Evening(club, seed)
        leaves_at, restarts_at = evening.rng.randrange(STEPS // 3, STEPS), evening.rng.randrange(STEPS)
        for step in range(STEPS):
            if step == leaves_at:
                leaver = await evening.leave(erases=erases)
            if step == restarts_at:
                await club.restart()
            await evening.step()
        await club.restart(away=150)
        await club.wait(30)
        database = club.env.bot.services.database
        exports = [await database.read(privacy.export, player.id) for player in evening.present]
        tables = await dump(database)
    assert not tables["alias_ratings"] and not tables["erasures"]
    stayed = [
        {
            table: [{k: v for k, v in row.items() if k not in DIFFERS_BY_RUN} for row in rows]
            for table, rows in each.items()
        }
        for each in exports
    ]
    return stayed, any(trace in repr(tables) for trace in (str(leaver.id), leaver.user.name))


@pytest.mark.parametrize("kind", BOTH_KINDS)
@pytest.mark.parametrize("seed", range(3))
async def test_erasing_anyone_at_any_moment_changes_nothing_for_the_others(tmp_path, kind, seed):
    expected, was_stored = await play(kind, tmp_path, seed, erases=False)
    found, is_stored = await play(kind, tmp_path, seed, erases=True)
    assert all(player["results"] for player in expected)
    assert any(player["ratings"] for player in expected)
    assert found == expected
    assert was_stored and not is_stored

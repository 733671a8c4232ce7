"""Release 1.0.0's server, built again in SimCord with the ids that its database has."""

import json
import shutil
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain
from unittest.mock import patch

from tests.club import Club, Player, open_club
from tests.releases.record import FOLDER

GUILD, CHANNEL, ANN, BOB = 1456074443980800014, 1456074443980800017, 1456074443980800018, 1456074443980800020
SIDE_CHANNEL, BOBS_DM = 1456090063568896007, 1456090063568896024
RACE, WHEEL, DUEL = 1853074255642624000, 1853074255642628096, 1853074255642632192
AFTER_THE_LAST_MOVE = "2026-01-01T01:02:10+00:00"

CONTROLS = {sent.split(":")[0]: sent for sent in json.loads((FOLDER / "1.0.0.json").read_text())["controls"]}


@dataclass
class Resumed:
    club: Club
    ann: Player
    bob: Player
    side: Player  # Ann, in the channel of her wheel and her duel

    def game(self, round_id):
        return self.club.env.bot.rounds.registry.get(round_id).game

    def old_message(self, player, action):
        """A message with one control, whose id is the very one that the release sent."""
        backend, control = self.club.env.backend, {"type": 2, "style": 2, "label": "Old"}
        if action == "define.pick":
            control = {"type": 3, "options": [{"label": "dune", "value": "dune"}]}
        rows = [{"type": 1, "components": [control | {"custom_id": CONTROLS[action]}]}]
        # Unannounced, or the bot would take it for a stray board and delete it.
        sent = backend.create_message(
            player.channel.id, backend.bot_user.id, components=rows, broadcast=False
        )
        return next(message for message in player.messages if message.id == sent.id)

    async def press(self, player, action):
        return await player.press("Old", self.old_message(player, action))


def _made_with_id(backend, wanted, make):
    """SimCord numbers things in order, commands included, so its ids move whenever the bot gains one."""
    with patch.object(backend, "snowflake", side_effect=chain([wanted], iter(backend.snowflake, None))):
        made = make()
    assert made.id == wanted
    return made


@asynccontextmanager
async def resumed(path):
    """The bot, started on that release's database six seconds after its last move."""
    async with open_club(path) as club:
        env, given = club.env, partial(_made_with_id, club.env.backend)
        club.guild = given(GUILD, partial(env.create_guild, "Old", owner=env.create_user("owner")))
        club.channel = given(CHANNEL, partial(club.guild.create_text_channel, "games"))
        ann = club.join("ann", user=given(ANN, partial(env.create_user, "ann")))
        bob = club.join("bob", user=given(BOB, partial(env.create_user, "bob")), nick="Zoë _b_")
        side = ann.at(given(SIDE_CHANNEL, partial(club.guild.create_text_channel, "side")))
        given(BOBS_DM, lambda: bob.user.dm_channel)
        await club.env.bot.close()
        shutil.copy(FOLDER / "1.0.0.db", path)
        await club.restart(until=AFTER_THE_LAST_MOVE)
        await club.wait(3)
        yield Resumed(club, ann, bob, side)

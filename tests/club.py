"""A server in SimCord with the real bot in it, and short ways to do what its members do."""

import random
import re
import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import datetime

import discord
from simcord.backend import serializers
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot import GAMES, build_bot
from cli.simulated import create_env, running
from cogs.core.client import Simulation
from db.shards import Shards
from db.sqlite import Sqlite
from db.urls import database_at
from tests.shortcuts import create_migrated


def text_of(message):
    embeds = [part for e in message.embeds for part in (e.title, e.description, e.footer.text)]
    return "\n".join(filter(None, [message.content, *embeds]))


def controls_of(message):
    message = getattr(message, "message", message)
    return [control for row in message.components for control in row.children]


def labels_of(message):
    return [control.label for control in controls_of(message) if isinstance(control, discord.Button)]


def menus_of(message):
    return [control for control in controls_of(message) if isinstance(control, discord.SelectMenu)]


def private_reply(result):
    """The last private reply to an interaction."""
    private = [m for m in (result.response, *result.followups) if m and m.ephemeral]
    assert private, "there was no private reply"
    return private[-1]


def told(result):
    return text_of(private_reply(result))


def posts(player, title):
    """The public embeds whose title has some text in it."""
    return [m for m in player.messages if m.embeds and title in m.embeds[0].title and not m.flags.ephemeral]


def check_limits(message):
    """Discord's own, and the width of a phone."""
    message = getattr(message, "message", message)
    assert len(message.content) <= 2000
    for embed in message.embeds:
        assert len(embed) <= 6000 and len(embed.description) <= 4096 and len(embed.footer.text or "") <= 2048
    for block in text_of(message).split("```")[1::2]:
        assert max(map(len, block.splitlines())) <= 28
    assert len(message.components) <= 5 and all(len(row.children) <= 5 for row in message.components)
    assert all(len(control.custom_id) <= 100 for control in controls_of(message))


class Player:
    """A member in one channel, or a user in their DM."""

    def __init__(self, club, user, member, channel):
        self.club, self.user, self.member, self.channel = club, user, member, channel
        self.id = user.id
        self._actor = member or user
        self._where = (channel,) if member else ()

    def at(self, channel):
        return Player(self.club, self.user, self.member, channel)

    @property
    def dm(self):
        return Player(self.club, self.user, None, self.user.dm_channel)

    @property
    def messages(self):
        """What the bot has put where this player can see it."""
        return [
            m for m in self.channel.history(viewer=self._actor) if m.author.id == self.club.env.bot.user.id
        ]

    @property
    def boards(self):
        def names_a_round(message):
            return any(re.match(r"[^:]+:\d{19}\b", control.custom_id) for control in controls_of(message))

        return [message for message in self.messages if message.embeds and names_a_round(message)]

    @property
    def board(self):
        check_limits(self.boards[-1])
        return self.boards[-1]

    @property
    def sees(self):
        return text_of(self.board)

    async def slash(self, command, /, **options):
        return await self._actor.slash(*self._where, command, **options)

    async def offered(self, command, option, typed):
        return [
            choice["value"] for choice in await self._actor.autocomplete(*self._where, command, option, typed)
        ]

    async def say(self, *texts):
        for text in texts:
            sent = await (self.member.send(self.channel, text) if self.member else self.user.send_dm(text))
        return sent

    async def press(self, label, message=None):
        return await self._actor.click(message or self.board, label=label)

    async def more(self, message=None):
        """Open a board's More card."""
        result = await self.press("More", message)
        card = private_reply(result)
        check_limits(card)
        return card

    async def use(self, label, message=None):
        """Press a button that is behind More."""
        return await self.press(label, await self.more(message))

    async def give_up(self, label="Stop"):
        """End a daily, which asks first."""
        card = await self.more()
        await self.press(label, card)
        return await self.press("Give up", card)

    async def choose(self, value, message=None):
        """Choose from whichever of a message's menus has this value."""
        message = message or self.board
        menu = next(menu for menu in menus_of(message) if value in [each.value for each in menu.options])
        return await self._actor.select(message, [value], custom_id=menu.custom_id)

    async def fill(self, asked, text):
        box = asked.modal["components"][0]["component"]["custom_id"]
        return await self._actor.submit_modal(asked, {box: text})

    async def fill_in(self, asked, **changes):
        """Send a form with these boxes changed, and the others as they opened. None empties a box."""
        values = {}
        for box in (label["component"] for label in asked.modal["components"]):
            chosen = [option["value"] for option in box.get("options", ()) if option.get("default")]
            picked = [self.club.thing_with_id(int(each["id"])) for each in box.get("default_values", ())]
            values[box["custom_id"]] = box.get("value") or chosen or picked
            if "options" in box and changes.get(box["custom_id"]):
                changes[box["custom_id"]] = [changes[box["custom_id"]]]
        return await self._actor.submit_modal(asked, {k: v for k, v in (values | changes).items() if v})

    async def leaderboard(self, **options):
        text = text_of((await self.slash("leaderboard", **options)).response)
        rows = re.findall(r"\*\*(\d+)\.\*\* (.+) — ([\d,]+)", text)
        return [(int(rank), name, int(value.replace(",", ""))) for rank, name, value in rows]


class Club:
    def __init__(self, env, path, rebuild):
        self.env, self.path, self._rebuild = env, path, rebuild
        self.guild = env.create_guild("Word games")
        self.channel = self.guild.create_text_channel("games")

    def join(self, name, *, guild=None, user=None, nick=None, **permissions):
        guild, user = guild or self.guild, user or self.env.create_user(name)
        roles = (
            [guild.create_role(name, permissions=discord.Permissions(**permissions))] if permissions else []
        )
        member = guild.add_member(user, roles=roles, nick=nick)
        return Player(self, user, member, guild.channels.get("games") or guild.create_text_channel("games"))

    async def invite_bot(self, name, add_channels=lambda guild: guild.create_text_channel("games")):
        """Add the bot to a new server, which has its channels by then."""
        backend = self.env.backend
        listeners, backend.subscribers[:] = list(backend.subscribers), []
        guild = self.env.create_guild(name)
        add_channels(guild)
        backend.subscribers[:] = listeners
        payload = serializers.guild_create_payload(backend, backend.get_guild(guild.id))
        backend.emit("GUILD_CREATE", {**payload, "unavailable": None})
        await self.wait(5)
        return guild

    def thing_with_id(self, wanted):
        things = (*self.guild.channels.values(), *self.guild.roles.values())
        return next(thing for thing in things if thing.id == wanted)

    async def change_role(self, role, **permissions):
        """Grant or revoke some of a role's permissions, as the server's owner would."""
        granted = discord.Permissions(self.env.backend.get_guild(self.guild.id).roles[role.id].permissions)
        granted.update(**permissions)
        self.env.backend.edit_role(self.guild.id, role.id, {"permissions": granted.value})
        await self.env.settle()

    async def deny(self, channel, who, *permissions):
        """Deny a member some permissions in a channel. With none, they have their usual ones again."""
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        self.env.backend.set_overwrite(channel.id, Overwrite(who.id, OverwriteType.MEMBER, deny=denied))
        await self.env.settle()

    def channel_without(self, *permissions):
        denied = discord.PermissionOverwrite(**dict.fromkeys(permissions, False))
        return self.guild.create_text_channel("strict", overwrites={self.env.bot.user: denied})

    def game(self, player):
        """The test's peek at the answers."""
        rounds = [r for r in self._rounds_in(player.channel.id) if not r.game.ending]
        return next((r for r in rounds if r.record.starter_id == player.id), rounds[-1]).game

    def games(self, player):
        return [round.game for round in self._rounds_in(player.channel.id)]

    def game_of_round(self, channel_id, round_id):
        """The same peek, at the round that a board names. None if the bot has let go of it."""
        return next((r.game for r in self._rounds_in(channel_id) if r.record.id == round_id), None)

    def abandon_rounds(self, channel_id):
        """As a kick would."""
        for round in self._rounds_in(channel_id):
            round.abandon()

    def _rounds_in(self, channel_id):
        return self.env.bot.rounds.in_channel(channel_id)

    def rows(self, sql, *values):
        with closing(sqlite3.connect(self.path, isolation_level=None)) as connection:
            return connection.execute(sql, values).fetchall()

    def close_dms(self):
        self.env.inject_error("POST", "/channels/*/messages", status=403, code=50007, times=1)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def wait_until(self, moment):
        await self.wait((datetime.fromisoformat(moment) - self.env.now()).total_seconds())

    async def wait_past_deadline(self, race, seconds=0):
        await self.wait(race.deadline / 1000 - self.env.now().timestamp() + seconds)

    async def restart(self, away=0, until=None, meanwhile=lambda: None):
        await self.env.bot.close()
        meanwhile()
        await self.wait_until(until) if until else await self.wait(away)
        await self.env.restart_bot(self._rebuild())


@asynccontextmanager
async def open_club(path, url=None, games=GAMES, **simulation):
    """With a `url`, the bot uses that database, and `Club.rows` can't be used."""
    rng, sleeps = random.Random(1), []
    if not url and not path.exists():
        await create_migrated(path)

    def build(sleep=None):
        sleeps.append(sleep)
        database = database_at(url) if url else Sqlite(path)
        return build_bot(database, Shards(), Simulation(sleeps[0], rng=rng, **simulation), games)

    async with running(create_env(build)) as env:
        yield Club(env, path, build)

"""The live rounds, wired to a toy game and fake routes."""

import asyncio
from dataclasses import replace

from bot import build_bot
from cogs.core.clock import time_of
from cogs.rounds.rounds import Rounds
from data.lists import load_lexicon
from db import schema
from db.shards import Shards
from tests.rounds.routes import Client, Interaction, discord_time
from tests.rounds.toy import TOYS, InlineDatabase, Toy, ToyPuzzle

SHARD = Shards()


class Table:
    def __init__(self):
        self.client, self.database = Client(), InlineDatabase()
        self.channel = self.client.get_partial_messageable(1)

    @classmethod
    async def open(cls):
        table = cls()
        await schema.migrate(table.database)
        await table._boot()
        return table

    async def close(self):
        await self.services.tasks.close()
        self.database.sqlite.close()

    async def restart(self, meanwhile=None):
        """Stop as a kill would, await `meanwhile`, and start again with a new session."""
        await self.services.tasks.close()
        if meanwhile:
            await meanwhile
        await self._boot()

    def command(self, channel=None):
        return Interaction(self.client, channel or self.channel)

    def press(self, round):
        return Interaction(self.client, round.board.channel.messages, on=round.board.message.id)

    def toy(self, interaction, **puzzle):
        return Toy(ToyPuzzle(**puzzle), load_lexicon(), time_of(interaction.id))

    def prepare(self, interaction, **puzzle):
        return self.rounds.new_for(interaction, self.toy(interaction, **puzzle))

    async def start(self, channel=None, **puzzle):
        """Open a round, let its board go idle, and forget the requests so far."""
        interaction = self.command(channel)
        round = self.prepare(interaction, **puzzle)
        await self.rounds.open(round, interaction)
        await asyncio.sleep(2)
        interaction.channel.requests.clear()
        return round

    async def say(self, *texts, channel=None, then=0.01):
        for text in texts:
            self.rounds.receive((channel or self.channel).hear(text))
        await asyncio.sleep(then)

    def rows(self, sql):
        return self.database.sqlite.execute(sql).fetchall()

    def metric(self, name, **labels):
        return self.services.metrics.registry.get_sample_value(f"twistbot_{name}", labels)

    async def _boot(self):
        self.services = replace(build_bot(self.database, SHARD).services, client=self.client)
        self.rounds = Rounds(self.services, TOYS)
        self.recovery = self.rounds.recovery
        await self.rounds.resume()
        self.services.clock.observe(discord_time(), is_event=False)
        self.recovery.connected(SHARD)
        await asyncio.sleep(0.01)

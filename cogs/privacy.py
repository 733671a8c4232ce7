"""/privacy: a player's own data, to take or to erase."""

import asyncio
import gzip
import json
import logging
from contextlib import suppress
from io import BytesIO

import discord
from discord import ButtonStyle, app_commands

from cogs.core import replies
from cogs.core.controls import control
from cogs.core.services import Services
from cogs.rounds.cog import Cog
from cogs.rounds.rounds import Rounds
from cogs.ui.names import forget_names
from cogs.ui.screen import Button, Screen
from db import erasure, privacy
from db.connection import StorageError
from engine.game import Act
from engine.messages import tr

log = logging.getLogger(__name__)

MAX_UPLOAD_BYTES = 8 * 2**20
CATCH_UP_SECONDS = 20
RETRY_SECONDS = 5


class PrivacyCog(Cog):
    group = app_commands.Group(name="privacy", description="The data that this bot keeps about you")

    def __init__(self, services: Services, live: Rounds) -> None:
        super().__init__(services, live)
        # Finding a player's moves reads them all. One search at a time leaves readers free for games.
        self._searching = asyncio.Lock()

    @Cog.listener()
    async def on_ready(self) -> None:
        """Take up any erasure that a crash cut short."""
        await self.clock.is_known.wait()
        self._end_deserted_rounds()
        self.services.tasks.start(self._finish_erasures(), "erasures")

    @group.command(description="Get all that is stored about you, as a file")
    async def export(self, interaction: discord.Interaction) -> None:
        await replies.acknowledge(interaction)
        player = interaction.user.id
        async with self._searching:
            await erasure.finish_owed(self.database)
            data = await self.database.read(privacy.export, player)
        name, content = await asyncio.to_thread(_as_file, {"player_id": player, **data})
        await replies.tell(
            interaction, tr("Here is all that I store about you."), discord.File(BytesIO(content), name)
        )

    @group.command(description="Erase all that is stored about you")
    async def delete(self, interaction: discord.Interaction) -> None:
        warning = tr(
            "This erases your points, ratings, streak, saved defaults and name, in every server, and resigns "
            "your duels. Other players keep their results. **It can't be undone.**"
        )
        delete = Button(tr("Delete"), "privacy.delete", ButtonStyle.danger)
        await replies.tell(
            interaction, Screen(warning, rows=((delete, Button(tr("Cancel"), "privacy.cancel")),))
        )

    @control("privacy.cancel")
    async def cancel(self, interaction: discord.Interaction) -> None:
        await replies.update(interaction, Screen(tr("Nothing was erased.")))

    @control("privacy.delete")
    async def confirm(self, interaction: discord.Interaction) -> None:
        await self._catch_up(interaction.user.id)
        try:
            await self._erase(interaction.user.id)
        finally:
            # Even after a fault, since a commit that was never confirmed may have happened.
            self.services.tasks.start(self._finish_erasures(), "erasures")
        await replies.update(interaction, Screen(tr("Your data is erased. Playing again starts afresh.")))

    async def _catch_up(self, player: int) -> None:
        """Play what was typed during a restart now. Played after the erasure, it would store them again."""
        held = [round for round in self.registry if not round.caught_up.is_set()]
        # Their own first: there may be more idle rounds elsewhere than there is time to read.
        theirs = [round for round in held if round.mentions(player)]
        with suppress(TimeoutError):
            async with asyncio.timeout(CATCH_UP_SECONDS):
                for round in (*theirs, *(round for round in held if round.is_shared)):
                    await round.catch_up()

    async def _erase(self, player: int) -> None:
        """Erase a player on disk, and only then in memory. If the commit fails, nothing has changed."""
        alias, journal = erasure.new_alias(), self.rounds.journal
        async with journal.paused():
            await self.database.write(erasure.begin, player, alias, self.clock.now())
            theirs = [round for round in self.lifecycle.remembered() if round.mentions(player)]
            for round in theirs:
                round.forget(player, alias)
                round.board.refresh(is_move=False)
            self.services.fair_play.forget(player)
            forget_names()
            self._end_deserted_rounds()
        await asyncio.gather(*map(journal.stored, theirs))

    def _end_deserted_rounds(self) -> None:
        for round in self.registry:
            if (erased_opponent := round.erased_opponent) is not None:
                round.game.stop(Act(erased_opponent, self.clock.now()))
                self.lifecycle.changed(round)

    async def _finish_erasures(self) -> None:
        while True:
            try:
                async with self._searching:
                    return await erasure.finish_owed(self.database)
            except StorageError as error:
                log.warning("An erasure will be finished later. %s", error)
                await self.clock.sleep(RETRY_SECONDS)


def _as_file(data: object) -> tuple[str, bytes]:
    """The name and content of a JSON file, compressed if it would be too large to upload."""
    name, content = "twistbot-data.json", json.dumps(data, ensure_ascii=False, indent=1).encode()
    return (name, content) if len(content) <= MAX_UPLOAD_BYTES else (f"{name}.gz", gzip.compress(content))

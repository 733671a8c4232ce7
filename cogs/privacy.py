"""/privacy: lets a player download their data, or erase it."""

import asyncio
import gzip
import json
from contextlib import suppress
from functools import partial
from io import BytesIO

import discord
from discord import ButtonStyle, app_commands

from cogs.core import replies
from cogs.core.controls import control
from cogs.core.policy import policy_link
from cogs.core.retry import until_database_is_back
from cogs.core.services import Services
from cogs.rounds.cog import Cog
from cogs.rounds.round import Round
from cogs.rounds.rounds import Rounds
from cogs.ui.names import forget_names
from cogs.ui.screen import Button, Screen, lines
from cogs.ui.table_parts import MAX_UPLOAD_BYTES
from db import champions, erasure, privacy
from db.aliases import recognisable_alias
from engine.game import ERASED, NOBODY, Act, Game
from engine.messages import tr

CATCH_UP_SECONDS = 20


class PrivacyCog(Cog):
    group = app_commands.Group(name="privacy", description="The data that this bot keeps about you")

    def __init__(self, services: Services, rounds: Rounds) -> None:
        super().__init__(services, rounds)
        # Finding a player's moves reads them all. One search at a time leaves readers free for games.
        self._searching = asyncio.Lock()

    @Cog.listener()
    async def on_ready(self) -> None:
        """Take up any erasure that a crash cut short."""
        await self.clock.is_known.wait()
        self._end_rounds_of_erased()
        self._finish_erasures_soon()

    @group.command(description="Get all that is stored about you, as a file")
    async def export(self, interaction: discord.Interaction) -> None:
        await replies.acknowledge(interaction)
        player = interaction.user.id
        async with self._searching:
            await erasure.clear_old_rounds(self.database)
            data = await self.database.read(privacy.export, player)
        name, content = await asyncio.to_thread(_as_file, {"player_id": player, **data})
        text = lines(tr("Here is all that I store about you."), policy_link(interaction.client))
        await replies.tell(interaction, text, discord.File(BytesIO(content), name))

    @group.command(description="Erase all that is stored about you")
    async def delete(self, interaction: discord.Interaction) -> None:
        warning = tr(
            "This erases your points, ratings, streak, marks, saved defaults and name, in every server, and "
            "resigns your duels. Other players keep their results. **It can't be undone.**"
        )
        delete = Button(tr("Delete"), "privacy.delete", ButtonStyle.danger)
        await replies.tell(
            interaction,
            Screen(
                lines(warning, policy_link(interaction.client)),
                rows=((delete, Button(tr("Cancel"), "privacy.cancel")),),
            ),
        )

    @control("privacy.cancel")
    async def cancel(self, interaction: discord.Interaction) -> None:
        await replies.update(interaction, Screen(tr("Nothing was erased.")))

    @control("privacy.delete")
    async def confirm(self, interaction: discord.Interaction) -> None:
        # A command that was still running would store the player again after the erasure.
        await self.services.gate.wait_for_earlier(interaction)
        await self._catch_up(interaction.user.id)
        try:
            await self._erase(interaction)
        finally:
            # Even after a fault, since a commit that was never confirmed may have happened.
            self._finish_erasures_soon()
        await replies.update(interaction, Screen(tr("Your data is erased. Playing again starts afresh.")))

    async def _catch_up(self, player: int) -> None:
        """Play what was typed during a restart, so that others' results don't depend on the erasure."""
        waiting = [round for round in self.rounds.registry if round.waits]
        with suppress(TimeoutError):
            async with asyncio.timeout(CATCH_UP_SECONDS):
                for round in waiting:
                    if round.has_countdown or round.mentions(player):
                        await round.until_ready()

    async def _erase(self, interaction: discord.Interaction) -> None:
        """Erase a player on disk, and only then in memory. If the commit fails, nothing has changed."""
        player, fair_play = interaction.user.id, self.services.fair_play
        alias = recognisable_alias(player)
        roles = await self.database.read(champions.held_by, player)
        async with self.rounds.journal.paused():
            await self.database.write(erasure.begin, player, alias, self.clock.now())
            theirs = [round for round in self.rounds.in_memory() if round.mentions(player)]
            for round in theirs:
                round.forget(player, alias)
            fair_play.note_erasure(player, interaction.id)
            forget_names()
            self._end_rounds_of_erased()
        self.services.client.dispatch("player_erased")
        for holder in roles:
            self.services.client.dispatch("champion_erased", holder)
        await asyncio.gather(*(round.try_save() for round in theirs))

    def _end_rounds_of_erased(self) -> None:
        for round in self.rounds.registry:
            if (erased := _erased_player_needed_by(round)) is not None:
                act = Act(erased, round.game_time())
                round.apply(partial(Game.stop, act=act))

    def _finish_erasures_soon(self) -> None:
        self.services.tasks.start(until_database_is_back(self._finish_erasures, self.clock.sleep), "erasures")

    async def _finish_erasures(self) -> None:
        """Clear erased players' old rounds, and make sure that no restart can replay their words.

        Until this is done, their ids stay in the database, and `FairPlay` has their old messages ignored.
        """
        async with self._searching:
            erasures = await erasure.clear_old_rounds(self.database)
        if not erasures:
            return
        latest = max(asked_at for _, asked_at in erasures)
        for round in self.rounds.registry:
            if round.is_shared and round.record.listens_from <= latest and round.starts_at <= latest:
                await self.rounds.recovery.wake_in_turn(round)
                await round.close_history(latest)
        for player, asked_at in erasures:
            await self.database.write(erasure.finish, player, asked_at)
            self.services.fair_play.note_erasure_finished(player, asked_at)


def _erased_player_needed_by(round: Round[Game]) -> int | None:
    """The alias of an erased player without whom a round can't go on, if there is one."""
    record = round.record
    if round.has_ended:
        return None
    if round.turn_driver:
        return next((move.player for move in round.game.moves if move.player < NOBODY), None)
    has_one_player = record.is_private or round.is_solo
    return ERASED if has_one_player and record.starter_id == ERASED else None


def _as_file(data: object) -> tuple[str, bytes]:
    """The name and content of a JSON file, compressed if it would be too large to upload."""
    name, content = "twistbot-data.json", json.dumps(data, ensure_ascii=False, indent=1).encode()
    return (name, content) if len(content) <= MAX_UPLOAD_BYTES else (f"{name}.gz", gzip.compress(content))

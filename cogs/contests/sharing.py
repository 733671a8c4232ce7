"""**Share**, which posts a finished daily's result, without its words, where the player asked for it."""

from dataclasses import replace

import discord

from cogs.contests import daily_screens
from cogs.core import replies, rights
from cogs.core.controls import control
from cogs.core.http_errors import REQUEST_ERRORS
from cogs.core.places import Place
from cogs.core.services import Services
from cogs.rounds.rounds import ANY_GAME, Rounds
from cogs.rounds.spec import Games
from cogs.ui.scene import Scene
from cogs.ui.screen import Screen
from db import players, tries
from db.database import Database
from engine.errors import InputError
from engine.game import Game
from engine.messages import tr, using_translation


async def finished_daily(
    rounds: Rounds, database: Database, round_id: int, user: discord.abc.User
) -> Scene[Game]:
    """A finished daily with its placing, under the player's name in the server, which a DM doesn't know."""
    scene = await rounds.stored_scene(round_id, ANY_GAME)
    names = await database.read(players.names_of, scene.record.home_id, [user.id])
    placing = await rounds.placing_of(scene.record)
    return replace(scene, names=names or {user.id: user.display_name}, placing=placing)


def result_of(scene: Scene[Game], games: Games) -> Screen:
    spec = games[scene.game.name]
    return daily_screens.result(scene, spec.title, spec.daily.summary(scene.game))


class Sharing:
    def __init__(self, services: Services, rounds: Rounds) -> None:
        self._client, self._limiter = services.client, services.limiter
        self._database, self._languages, self._rounds = services.database, services.languages, rounds

    @control("daily.share")
    async def share(self, interaction: discord.Interaction, round_id: int) -> None:
        scene = await finished_daily(self._rounds, self._database, round_id, interaction.user)
        tried = await self._database.read(tries.of_round, round_id)
        with using_translation(await self._languages.translation(scene.record.language)):
            screen = result_of(scene, self._rounds.games)
        origin_id = tried.origin_id if tried and Place.of(interaction).is_solo else 0
        rights.check_may_post_here(interaction)
        if not await self._database.write(tries.set_shared, round_id, True):
            raise InputError(tr("You have shared that one already."))
        try:
            if not origin_id:
                await replies.send(interaction, screen)
                return
            link = await self._post_for(interaction.user, scene.record.home_id, origin_id, screen)
        except (InputError, *REQUEST_ERRORS) as error:
            await self._database.write(tries.set_shared, round_id, False)
            if isinstance(error, InputError):
                raise
            raise InputError(
                tr("I couldn't post there. Use `/daily` in the server, and press Share on that.")
            ) from None
        await replies.tell(interaction, tr("Shared: {link}", link=link))

    async def _post_for(self, user: discord.abc.User, guild_id: int, channel_id: int, screen: Screen) -> str:
        """Post in a server on a player's behalf, if they may write there. Returns the message's link."""
        if not await rights.may_write_in(self._client, self._limiter, guild_id, channel_id, user.id):
            raise InputError(
                tr(
                    "I can only share this where you can write, and I can't see that you can in {channel}. "
                    "Use `/daily` in a channel where you can, and press Share on that.",
                    channel=f"<#{channel_id}>",
                )
            )
        await self._limiter.wait_turn()
        channel = self._client.get_partial_messageable(channel_id, guild_id=guild_id)
        return (await channel.send(**replies.new_message(screen))).jump_url

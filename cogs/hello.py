"""Says hello when the bot is added to a server, with buttons to play and to set it up."""

import logging
from collections.abc import Collection

import discord
from discord import ButtonStyle

from cogs.core import replies
from cogs.core.http_errors import REQUEST_ERRORS, describe
from cogs.rounds.cog import Cog
from cogs.ui.screen import Button, Screen
from cogs.ui.text import listing
from db.servers import Server
from engine.messages import tr, use_translation

log = logging.getLogger(__name__)


class HelloCog(Cog):
    @Cog.listener()
    async def on_added_to_server(self, guild: discord.Guild, server: Server) -> None:
        """`EventsCog` sends this once for each invitation, and never for a restart. It isn't tried again."""
        use_translation(await self.languages.translation(server.language))
        await self.services.limiter.wait_background_turn()
        if not (channel := _where_to_greet(guild, server.channels)):
            return
        can_embed = channel.permissions_for(guild.me).embed_links
        try:
            await channel.send(**replies.new_message(self._greeting(), can_embed=can_embed))
        except REQUEST_ERRORS as error:
            log.warning("Server %d could not be greeted: %s", guild.id, describe(error))

    def _greeting(self) -> Screen:
        text = tr(
            "I run word games: {games}.\nPress **Play**, or use `/play` at any time. "
            "Nothing needs setting up, but a manager can choose the language, channels and a daily post.",
            games=listing(list(self.titles.values()), len(self.titles)),
        )
        buttons = (
            Button(tr("Play"), "play.open", ButtonStyle.primary),
            Button(tr("Set up"), "settings.show"),
        )
        return Screen(self.services.mentions.tappable(text), tr("Hello!"), rows=(buttons,))


def _where_to_greet(guild: discord.Guild, allowed: Collection[int]) -> discord.TextChannel | None:
    """The server's welcome channel if the bot may write there, or else the first that is open to all."""

    def may_write(channel: discord.TextChannel, who: discord.Member | discord.Role) -> bool:
        granted = channel.permissions_for(who)
        return granted.view_channel and granted.send_messages

    possible = [
        channel
        for channel in guild.text_channels
        if guild.me and may_write(channel, guild.me) and (not allowed or channel.id in allowed)
    ]
    return max(
        possible,
        key=lambda channel: (channel == guild.system_channel, may_write(channel, guild.default_role)),
        default=None,
    )

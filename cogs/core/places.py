"""Where an interaction happened, in the terms that the database uses."""

from dataclasses import dataclass

import discord

from db.rounds import RoundRecord

NO_SERVER = 0


@dataclass(frozen=True, slots=True)
class Place:
    guild_id: int
    channel_id: int
    home_id: int  # the server whose settings, words and leaderboards apply
    is_guest: bool = False  # the bot isn't a member here, so it hears no message and can send none

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Place":
        guild_id, channel_id = interaction.guild_id or NO_SERVER, interaction.channel_id or 0
        return cls(guild_id, channel_id, home_of(interaction), _is_guest(interaction))

    @classmethod
    def of_round(cls, record: RoundRecord) -> "Place":
        return cls(record.guild_id, record.channel_id, record.home_id, record.is_guest)

    @property
    def is_solo(self) -> bool:
        """Whether it is a player's DM with the bot, where nobody else can play."""
        return not (self.guild_id or self.is_guest)


def home_of(interaction: discord.Interaction) -> int:
    """The id of the server whose settings, words and leaderboards apply.

    It is NO_SERVER in a DM, and in a server where only the user has installed the app.
    """
    if interaction.is_user_integration() and not interaction.is_guild_integration():
        return NO_SERVER
    return interaction.guild_id or NO_SERVER


def is_forced_private(interaction: discord.Interaction) -> bool:
    """Whether Discord will make every reply private.

    It does so if only the user has installed the app, and they lack Use External Apps in this server.
    """
    return bool(interaction.guild_id) and not (
        home_of(interaction) or interaction.permissions.use_external_apps
    )


def _is_guest(interaction: discord.Interaction) -> bool:
    """Whether the bot is not a member of the server, group DM or private thread of an interaction."""
    if not interaction.guild_id:
        return interaction.context.private_channel
    if not (guild := interaction.client.get_guild(interaction.guild_id)):
        return True
    channel = interaction.channel
    if isinstance(channel, discord.Thread) and channel.is_private():
        known = guild.get_thread(channel.id)
        return not (interaction.app_permissions.manage_threads or (known and known.me))
    return False

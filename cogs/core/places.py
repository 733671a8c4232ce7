"""Where an interaction happened, in the terms that the database uses."""

from dataclasses import dataclass

import discord

NO_SERVER = 0


@dataclass(frozen=True, slots=True)
class Place:
    guild_id: int
    channel_id: int
    home_id: int  # the server whose settings, words and leaderboards apply

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Place":
        return cls(interaction.guild_id or NO_SERVER, interaction.channel_id or 0, home_of(interaction))

    @property
    def is_solo(self) -> bool:
        """Whether only one person can play here."""
        return not self.guild_id


def home_of(interaction: discord.Interaction) -> int:
    """The server whose settings, words and leaderboards apply to an interaction, or NO_SERVER."""
    return interaction.guild_id or NO_SERVER

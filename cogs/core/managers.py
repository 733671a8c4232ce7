"""Who is a manager, and a group of commands that only managers can use. A manager has Manage Server."""

import discord
from discord import app_commands

from cogs.core.places import home_of


class ManagerGroup(app_commands.Group):
    def __init__(self, name: str, description: str) -> None:
        super().__init__(
            name=name,
            description=description,
            # Set every flag, because any left unset is inherited from the client, which allows everything.
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=False, private_channel=False
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            default_permissions=discord.Permissions(manage_guild=True),
        )

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        # `default_permissions` only hides the commands, and a server can override it, so check here too.
        require_manager(interaction)
        return True


def is_manager(interaction: discord.Interaction) -> bool:
    return bool(home_of(interaction)) and interaction.permissions.manage_guild


def require_manager(interaction: discord.Interaction) -> None:
    """Raise unless the user has Manage Server now. Call this in a manager's buttons and forms too."""
    if not is_manager(interaction):
        raise app_commands.MissingPermissions(["manage_guild"])

"""The permissions that the bot asks for, and what it can't do without each."""

import discord

from cogs.core.places import Place
from cogs.ui.text import listing
from engine.errors import InputError
from engine.messages import tr, translatable

# Each permission's name in Discord, and what it lets the bot do.
NEEDED = {
    "view_channel": (translatable("View Channel"), translatable("hear typed words")),
    "send_messages": (translatable("Send Messages"), translatable("keep a long game's board in view")),
    "send_messages_in_threads": (
        translatable("Send Messages in Threads"),
        translatable("keep a long game's board in view"),
    ),
    "embed_links": (translatable("Embed Links"), translatable("show a long game's board in full")),
    "attach_files": (translatable("Attach Files"), translatable("show pictures")),
    "add_reactions": (translatable("Add Reactions"), translatable("tick found words")),
    "read_message_history": (
        translatable("Read Message History"),
        translatable("count words typed during a restart"),
    ),
}


def invite_link(application_id: int) -> str:
    wanted = discord.Permissions(**dict.fromkeys(NEEDED, True))
    return discord.utils.oauth_url(
        application_id, permissions=wanted, scopes=("bot", "applications.commands")
    )


def user_install_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, scopes=("applications.commands",)) + "&integration_type=1"


def permission_to_send(channel: object) -> str:
    return "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"


def check_can_post(guild: discord.Guild | None, channel_id: int) -> None:
    """Raise InputError, saying what is missing, if the bot can't post in a channel by itself."""
    if guild and not (guild.me and guild.channels):
        raise InputError(
            tr("To post by myself I must be a member of this server. Add me again, with my invite link.")
        )
    if guild and guild.me and (channel := guild.get_channel_or_thread(channel_id)):
        granted = channel.permissions_for(guild.me)
        flags = ("view_channel", permission_to_send(channel), "embed_links")
        if lacking := [f"**{tr(NEEDED[flag][0])}**" for flag in flags if not getattr(granted, flag)]:
            raise InputError(
                tr(
                    "To post in {channel} I need {permissions} there.",
                    channel=channel.mention,
                    permissions=listing(lacking),
                )
            )


def warnings_for(interaction: discord.Interaction) -> str:
    """A warning for each permission that the bot lacks in this channel.

    Empty unless the user who asked is able to grant permissions.
    """
    own = interaction.permissions
    if Place.of(interaction).is_guest or not (
        interaction.guild_id and (own.manage_guild or own.manage_roles or own.manage_channels)
    ):
        return ""
    unused = {"send_messages", "send_messages_in_threads"} - {permission_to_send(interaction.channel)}
    return "\n".join(
        tr(
            "⚠️ I need **{permission}** in this channel to {purpose}.",
            permission=tr(name),
            purpose=tr(purpose),
        )
        for flag, (name, purpose) in NEEDED.items()
        if flag not in unused and not getattr(interaction.app_permissions, flag)
    )

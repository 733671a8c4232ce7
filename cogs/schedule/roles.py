"""Says what keeps the bot from giving a role, or from pinging one."""

import discord

from engine.messages import tr


def why_cannot_give(role: discord.Role) -> str:
    """A message that explains why the bot can't give a role, or "" if it can."""
    me = role.guild.me
    if role.is_default() or role.managed:
        return tr("Nobody can be given that role. Make a new one for the champion.")
    if not me.guild_permissions.manage_roles:
        return tr(
            "To move {role} I need **Manage Roles**, which my invite doesn't ask for. Give it to my role "
            "in Server Settings > Roles, and put my role above that one.",
            role=role.mention,
        )
    if role >= me.top_role:
        return tr(
            "To move {role} my role must be above it. Drag mine up in Server Settings > Roles.",
            role=role.mention,
        )
    return ""


def why_cannot_ping(role: discord.Role, channel_id: int) -> str:
    """Why a mention of the role there would notify nobody, or "" if it would."""
    channel = role.guild.get_channel_or_thread(channel_id)
    if role.mentionable or not channel or channel.permissions_for(role.guild.me).mention_everyone:
        return ""
    return tr(
        "My ping won't notify {role} until you turn on **Allow anyone to @mention this role**, "
        "or give me **Mention @everyone, @here and All Roles** in that channel.",
        role=role.mention,
    )

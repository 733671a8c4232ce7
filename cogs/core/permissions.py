"""The permissions that the bot asks for, and what it can't do without each."""

import discord

from cogs.core.places import Place
from cogs.ui.text import listing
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
    "connect": (translatable("Connect"), translatable("count words typed during a restart")),
}
# Reading a voice channel's chat takes this, but the invite doesn't ask every server for it.
ONLY_IN_VOICE = "connect"


def invite_link(application_id: int) -> str:
    wanted = discord.Permissions(**dict.fromkeys(NEEDED.keys() - {ONLY_IN_VOICE}, True))
    return discord.utils.oauth_url(
        application_id, permissions=wanted, scopes=("bot", "applications.commands")
    )


def user_install_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, scopes=("applications.commands",)) + "&integration_type=1"


def permission_to_send(channel: object) -> str:
    return "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"


def known_guild(client: discord.Client, guild_id: int) -> discord.Guild | None:
    """A server whose channels and roles are known: the bot is in it, and it isn't having an outage."""
    guild = client.get_guild(guild_id)
    return guild if guild and guild.me and not guild.unavailable else None


def known_channel(guild: discord.Guild, channel_id: int) -> discord.abc.GuildChannel | discord.Thread | None:
    """A channel whose permissions can be worked out with no request. An archived thread's can't."""
    channel = guild.get_channel_or_thread(channel_id)
    return None if isinstance(channel, discord.Thread) and not channel.parent else channel


def why_cannot_post(guild: discord.Guild | None, channel_id: int) -> str:
    """What keeps the bot from posting in a channel by itself, as far as it knows. Empty if nothing does."""
    if not (guild and guild.me):
        return tr("To post by myself I must be a member of this server. Add me again, with my invite link.")
    if not (channel := known_channel(guild, channel_id)):
        return ""
    granted = channel.permissions_for(guild.me)
    flags = ("view_channel", permission_to_send(channel), "embed_links")
    if lacking := [f"**{tr(NEEDED[flag][0])}**" for flag in flags if not getattr(granted, flag)]:
        return tr(
            "To post in {channel} I need {permissions} there.",
            channel=channel.mention,
            permissions=listing(lacking),
        )
    return ""


def why_games_suffer(guild: discord.Guild | None, channel_id: int) -> str:
    """A sentence that names what the bot lacks for a game in a channel. Empty if that is nothing."""
    if not (guild and (channel := known_channel(guild, channel_id))):
        return ""
    granted = channel.permissions_for(guild.me)
    flags = _lacking(channel, granted) if granted.view_channel else ["view_channel"]
    if names := [f"**{tr(NEEDED[flag][0])}**" for flag in flags]:
        return tr(
            "For games in {channel} I need {permissions}.",
            channel=channel.mention,
            permissions=listing(names, len(names)),
        )
    return ""


def can_read_history(channel: object, granted: discord.Permissions) -> bool:
    return {"view_channel", "read_message_history", ONLY_IN_VOICE}.isdisjoint(_lacking(channel, granted))


def _lacking(channel: object, granted: discord.Permissions) -> list[str]:
    """The permissions that the bot has a use for in a channel, and doesn't have."""
    is_for_threads = isinstance(channel, discord.Thread | discord.ForumChannel)
    unused = {"send_messages" if is_for_threads else "send_messages_in_threads"}
    if not isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        unused.add(ONLY_IN_VOICE)
    return [flag for flag in NEEDED if flag not in unused and not getattr(granted, flag)]


def warnings_for(interaction: discord.Interaction) -> str:
    """A warning for each permission that the bot lacks in this channel.

    Empty unless the user who asked is able to grant permissions.
    """
    own = interaction.permissions
    if Place.of(interaction).is_guest or not (
        interaction.guild_id and (own.manage_guild or own.manage_roles or own.manage_channels)
    ):
        return ""
    return "\n".join(
        tr(
            "⚠️ I need **{permission}** in this channel to {purpose}.",
            permission=tr(name),
            purpose=tr(purpose),
        )
        for name, purpose in (
            NEEDED[flag] for flag in _lacking(interaction.channel, interaction.app_permissions)
        )
    )

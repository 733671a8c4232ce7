"""What one member sees of the server and of a channel, as the JSON that the page draws."""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO

from discord import MessageFlags
from PIL import Image
from simcord.backend.models import Message

from cli.demo.commands import FIRST_COMMAND, commands_for
from cli.demo.controls import rows_view
from cli.demo.markdown import to_html
from cli.demo.world import DM, LOCALES, Json, Seat, World

PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")
SHOWN_MESSAGES = 500


def server_view(world: World, seat: Seat) -> Json:
    channels = []
    for name in (*world.channels, DM):
        there = world.seat(seat.member.name, name)
        newest = max((message.id for message in world.messages(there)), default=0)
        channels.append({"name": name, "id": str(there.channel.id), "newest": str(newest)})
    return {
        "bot": world.env.backend.bot_user.name,
        "channels": channels,
        "members": [{"name": player.name, "is_manager": player is world.manager} for player in world.players],
        "locales": LOCALES,
        "has_rival": world.has_rival,
        "starters": [
            {
                "line": f"/{command.name}",
                "description": command.group_description or command.description,
                "is_main": command.name == FIRST_COMMAND,
            }
            for command in commands_for(world, seat)
            if command.name == FIRST_COMMAND or command.name.endswith(" start")
        ],
    }


def channel_view(world: World, seat: Seat) -> dict[str, Json]:
    """The newest messages by id, oldest first."""
    return {str(m.id): _message(m, world, seat) for m in world.messages(seat)[-SHOWN_MESSAGES:]}


def _message(message: Message, world: World, seat: Seat) -> Json:
    author = world.env.backend.users[message.author_id]
    view = {
        "id": str(message.id),
        "author": author.name,
        "is_simulated": author.id == world.rival.id,
        "time": message.timestamp,
        "reactions": [
            {"emoji": each.emoji, "count": len(each.user_ids)} for each in message.reactions if each.user_ids
        ],
    }
    if not author.bot:
        return view | {"text": message.content, "late_note": world.late_notes.get(message.id)}
    files = [_file(message, attachment, world) for attachment in message.attachments]
    embeds = [_embed(embed, message.attachments, files, world) for embed in message.embeds]
    embedded = [embed[place] for embed in embeds for place in ("image", "thumbnail")]
    interaction = message.interaction_metadata or {}
    return view | {
        "is_bot": True,
        "is_private": message.is_ephemeral,
        "is_thinking": bool(message.flags & MessageFlags.loading.flag),
        "asked_by": interaction.get("user", {}).get("username"),
        "command": world.commands_used.get(message.id, interaction.get("name")),
        "html": to_html(message.content, world),
        "embeds": embeds,
        "files": [file for file in files if file not in embedded],
        "rows": rows_view(message.components, world, seat),
    }


def _embed(embed: Json, attachments: Sequence[Json], files: Sequence[Json], world: World) -> Json:
    def picture(place: str) -> Json | None:
        """Only an attached picture is shown, because the page fetches nothing from elsewhere."""
        url = embed.get(place, {}).get("url")
        for attachment, file in zip(attachments, files, strict=True):
            if url in (attachment["url"], f"attachment://{attachment['filename']}"):
                return file
        return None

    return {
        "colour": f"#{embed['color']:06x}" if embed.get("color") else None,
        "author": embed.get("author", {}).get("name"),
        "title": to_html(embed.get("title", ""), world, inline=True),
        "html": to_html(embed.get("description", ""), world),
        "fields": [
            {
                "name": to_html(field["name"], world, inline=True),
                "html": to_html(field["value"], world),
                "inline": field.get("inline", False),
            }
            for field in embed.get("fields", ())
        ],
        "image": picture("image"),
        "thumbnail": picture("thumbnail"),
        "footer": embed.get("footer", {}).get("text"),
        "time": embed.get("timestamp"),
    }


def _file(message: Message, attachment: Json, world: World) -> Json:
    view = {
        "url": f"/files/{message.channel_id}/{message.id}/{attachment['id']}",
        "name": attachment["filename"],
        "bytes": attachment["size"],
        "alt": attachment.get("description"),
    }
    if attachment["content_type"] in PICTURE_TYPES:
        # With its size known, a picture doesn't push the page about as it loads.
        view["size"] = _size(world.env.backend.cdn.get(attachment["url"]))
    return view


@lru_cache(SHOWN_MESSAGES)
def _size(picture: bytes) -> tuple[int, int]:
    return Image.open(BytesIO(picture)).size

"""Shows what people wrote as text: it can't format, link, mention or break out of a code block."""

import re
import unicodedata
from functools import lru_cache

import discord

from db.players import Name
from engine.messages import translatable

UNKNOWN = translatable("A former player")

_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]:#]|^[-+]|(?<=^\d)\.")
# Controls, halves of surrogate pairs, line breaks, and the marks that reverse the text after them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _UNSAFE.sub("", text).strip()


def name_record(user: discord.abc.User, guild_id: int) -> Name:
    return Name(user.id, guild_id, printable(user.display_name))


@lru_cache(maxsize=4096)
def escaped(text: str) -> str:
    return unmentioned(_MARKDOWN.sub(r"\\\g<0>", printable(text)))


def unmentioned(text: str) -> str:
    return text.replace("@", "@\u200b")


def column_heading(name: str, width: int) -> str:
    """For a code block, where emoji and wide scripts would push the columns out of line."""
    narrow = (c for c in printable(name) if c not in "`@" and unicodedata.east_asian_width(c) not in "WF")
    return "".join(narrow).strip()[:width] or "Player"

"""Makes names and other text from users safe to show.

The result can't add formatting, links or mentions, or break out of a code block.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import discord

from db.players import Name
from engine.messages import tr, translatable

UNKNOWN = translatable("A former player")

_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]:#]|^[-+]|(?<=^\d)\.")
# Controls, halves of surrogate pairs, line breaks, and the marks that reverse the text after them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")
# Characters that Unicode classes as letters or symbols, but that are invisible: the Hangul fillers and two
# blanks.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800\U0001d159")
_RIGHT_TO_LEFT = ("R", "AL", "AN")
_TAIL = 3  # how many characters a shortened heading keeps from the point where it differs from another


def printable(text: str) -> str:
    """The text without control characters, line breaks, direction overrides or surrounding spaces."""
    return _UNSAFE.sub("", text).strip()


def name_record(user: discord.abc.User, guild_id: int) -> Name:
    return Name(user.id, guild_id, name_to_store(user.display_name, user.name))


@lru_cache(maxsize=4096)
def name_to_store(display_name: str, username: str) -> str:
    """A user's display name, or their username if the display name has no visible character."""
    name = printable(display_name)
    return name if _is_visible(name) else printable(username)


def plain_name(name: str | None) -> str:
    """A stored name without any escaping, or a stand-in if it is missing or has no visible character."""
    if not name:
        return tr(UNKNOWN)
    return printable(name) if _is_visible(name) else tr("A nameless player")


def shown_name(name: str | None) -> str:
    """A stored name, escaped for use in a message."""
    return escaped(name if name and _is_visible(name) else plain_name(name))


@lru_cache(maxsize=4096)
def escaped(text: str) -> str:
    """Escape Markdown and mentions. Right-to-left text is isolated, so that it can't reorder its line."""
    safe = _without_mentions(_MARKDOWN.sub(r"\\\g<0>", printable(text)))
    if any(map(_is_right_to_left, safe)):
        return f"\N{FIRST STRONG ISOLATE}{safe}\N{POP DIRECTIONAL ISOLATE}"
    return safe


def forget_names() -> None:
    """Empty every cache that holds names, so that an erased player's doesn't stay in memory."""
    for cached in (name_to_store, escaped, _is_visible):
        cached.cache_clear()


def _without_mentions(text: str) -> str:
    """Put a zero-width space after each @, so that the text mentions nobody."""
    return text.replace("@", "@\u200b")


def column_headings(names: Sequence[str], width: int) -> list[str]:
    """A distinct column heading of up to `width` characters for each name, for a table in a code block.

    A name that can't be used becomes "Player 1" or the like. Show `column_legend` too, to explain those.
    """
    return [heading or _numbered(place) for place, heading in enumerate(_name_headings(names, width))]


def column_legend(names: Sequence[str], width: int) -> str:
    """Lines that give the name behind each numbered heading. Show them outside the code block."""
    return "\n".join(
        tr("{heading}: {name}", heading=_numbered(place), name=shown_name(names[place]))
        for place, heading in enumerate(_name_headings(names, width))
        if not heading
    )


def _numbered(place: int) -> str:
    return tr("Player {number}", number=place + 1)


def _name_headings(names: Sequence[str], width: int) -> list[str]:
    """Each name shortened to `width`, or "" if it can't go in a code block or would repeat a heading."""
    narrow = [_narrow(name) for name in names]
    headings = [_shortened(name, narrow, width) for name in narrow]
    taken = headings + [_numbered(place) for place in range(len(names))]
    return [heading if taken.count(heading) == 1 else "" for heading in headings]


def _narrow(name: str) -> str:
    """The name's single-width characters, which keep columns aligned.

    Returns "" if that loses half or more of its letters and digits.
    """
    name = unicodedata.normalize("NFKC", printable(name))
    kept = "".join(c for c in name if c == " " or _is_narrow(c)).strip()
    return kept if 2 * sum(map(str.isalnum, kept)) > sum(map(str.isalnum, name)) else ""


def _shortened(name: str, others: Sequence[str], width: int) -> str:
    """Cut a name to `width`. If that would look like another name, end with "…" and the part that differs."""
    shared = max((_shared_start(name, other) for other in others if other != name), default=0)
    if shared < width or shared == len(name):
        return name[:width].strip()
    tail = name[shared:].strip()[:_TAIL]
    return f"{name[: width - len(tail) - 1]}…{tail}"


def _shared_start(one: str, other: str) -> int:
    """How many characters two names have in common before they differ."""
    return next(size for size in range(len(one), -1, -1) if other.startswith(one[:size]))


def _is_narrow(character: str) -> bool:
    is_wide = unicodedata.east_asian_width(character) in ("W", "F")
    return _is_visible(character) and not (is_wide or character in "`@" or _is_right_to_left(character))


@lru_cache(maxsize=4096)
def _is_visible(text: str) -> bool:
    # Of Unicode's C categories, only Cc and Cf count as invisible. Cn (unassigned) doesn't, because an older
    # Python puts newer emoji there.
    unseen = ("Cc", "Cf", "Z", "M")
    return any(c not in _BLANKS and not unicodedata.category(c).startswith(unseen) for c in text)


def _is_right_to_left(character: str) -> bool:
    return unicodedata.bidirectional(character) in _RIGHT_TO_LEFT

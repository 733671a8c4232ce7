"""`Screen` describes one Discord message as an immutable value.

Boards are drawn as screens, so an edit can be skipped when the new screen equals the last.

A control's id is its action and arguments, joined by colons. Everything needed to handle a press is in the id
or in the database, so controls still work after a restart. Never rename an action, because old messages keep
their ids.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from itertools import zip_longest
from typing import Any, TypeVar

import discord
from discord import ButtonStyle

from engine.messages import number, tr

Item = TypeVar("Item")

LIVE, DONE, WARNING = 0x5865F2, 0x3BA55D, 0xF0B232  # embed colours
PICTURE_NAME = "picture.png"
MAX_CONTENT_LENGTH = 2000
MAX_OPTIONS = 25  # Discord's limit for one menu
MAX_BUTTONS_PER_ROW = 5
MAX_ALT_TEXT_LENGTH = 1024


def control_id(action: str, *arguments: object) -> str:
    return ":".join(map(str, (action, *arguments)))


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    id: str
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    placeholder: str
    id: str
    options: tuple[str, ...]
    values: tuple[str, ...] = ()  # what each option sends, if not its own label
    descriptions: tuple[str, ...] = ()  # a line under each option
    chosen: str = ""  # the value of the option that is shown in place of the placeholder


Rows = tuple[tuple[Button | Menu, ...], ...]


@dataclass(frozen=True, slots=True)
class Picture:
    """A screen's image. `draw` returns the PNG, and runs in a worker thread.

    Pictures are compared by `subject` and `detail`, which together must identify what is drawn. A new subject
    is uploaded at once, while a change to `detail` alone may be delayed, to limit uploads.
    """

    draw: Callable[[], bytes] = field(compare=False)
    alt_text: str = field(compare=False)
    subject: Hashable = None
    detail: Hashable = None

    def as_file(self, png: bytes) -> discord.File:
        return discord.File(BytesIO(png), PICTURE_NAME, description=self.alt_text[:MAX_ALT_TEXT_LENGTH])


@dataclass(frozen=True, slots=True)
class Screen:
    text: str
    title: str = ""  # a screen with a title is an embed, and one without is a plain message
    footer: str = ""
    colour: int = LIVE
    rows: Rows = ()
    picture: Picture | None = None
    ping: int = 0  # the id of the one user whom the message may notify, or 0
    foot: str = ""  # text below the picture, where it stays in view longest as chat pushes the message up

    def body(self, *, can_embed: bool = True) -> dict[str, Any]:
        """The `content` and `embeds` for discord.py. Both are always named, so an edit replaces both."""
        text = self.text_json(can_embed=can_embed)
        return {"content": text["content"], "embeds": list(map(discord.Embed.from_dict, text["embeds"]))}

    def text_json(self, *, can_embed: bool = True) -> dict[str, Any]:
        """The message as Discord's JSON, with mentions disabled, and without controls or files."""
        content, embeds = f"<@{self.ping}>" if self.ping else None, []
        if self.title and can_embed:
            embeds = self._embeds()
        else:
            title, footer = self.title and f"**{self.title}**", self.footer and f"`{self.footer}`"
            content = _shortened(lines(title, self.text, self.foot, footer))
        return {"content": content, "embeds": embeds, "allowed_mentions": {"parse": []}}

    def _embeds(self) -> list[dict[str, Any]]:
        """One embed, or two if there is text below a picture.

        That text can't go in the embed's footer, where its lines would run together.
        """
        text = self.text if self.picture else lines(self.text, self.foot)
        embeds: list[dict[str, Any]] = [{"title": self.title, "description": text, "color": self.colour}]
        if self.picture:
            embeds[0]["image"] = {"url": f"attachment://{PICTURE_NAME}"}
            if self.foot:
                embeds.append({"description": self.foot, "color": self.colour})
        if self.footer:
            embeds[-1]["footer"] = {"text": self.footer}
        return embeds

    def view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        for place, row in enumerate(filter(None, self.rows)):
            for control in row:
                view.add_item(_item(control, place))
        # discord.py doesn't store a stopped view, so a board uses no memory there. Presses are routed by
        # their ids instead, in `cogs.core.controls`.
        view.stop()
        return view


def _item(control: Button | Menu, row: int) -> discord.ui.Item[discord.ui.View]:
    if isinstance(control, Menu):
        entries = zip_longest(control.options, control.values or control.options, control.descriptions)
        options = [
            discord.SelectOption(label=label, value=value, description=line, default=value == control.chosen)
            for label, value, line in entries
        ]
        return discord.ui.Select(
            custom_id=control.id, placeholder=control.placeholder, options=options, row=row
        )
    return discord.ui.Button(
        label=control.label, custom_id=control.id, style=control.style, disabled=control.disabled, row=row
    )


def _shortened(text: str) -> str:
    """Fit text into one message by removing lines from the middle of its longest part.

    The parts are the code blocks and the text between them. A board's first and last lines matter most.
    """
    parts = text.split("```")
    while len(text := "```".join(parts)) > MAX_CONTENT_LENGTH:
        longest = max(range(len(parts)), key=lambda place: len(parts[place]))
        kept = [line for line in parts[longest].split("\n") if line != "…"]
        kept[len(kept) // 2] = "…"
        parts[longest] = "\n".join(kept)
    return text


def lines(*parts: str) -> str:
    """Join the non-empty parts with line breaks."""
    return "\n".join(filter(None, parts))


def paragraphs(*parts: str) -> str:
    """Join the non-empty parts with a blank line between them."""
    return "\n\n".join(filter(None, parts))


def dotted(*parts: str) -> str:
    """Join the non-empty parts on one line, with a dot between them."""
    return " · ".join(filter(None, parts))


def score_row(rank: int, name: str, value: int) -> str:
    return f"**{rank}.** {name} — {number(value)}"


def code_block(rows: Sequence[str]) -> str:
    return "```\n" + "\n".join(rows) + "\n```" if rows else ""


def in_rows(buttons: Sequence[Button]) -> Rows:
    """Any number of buttons, in as few rows as Discord allows."""
    return tuple(map(tuple, in_pages(buttons, MAX_BUTTONS_PER_ROW)))


def in_pages(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def page_label(page: int, pages: int) -> str:
    """`page` counts from 0."""
    return tr("Page {page} of {pages}", page=page + 1, pages=pages)


def page_buttons(page: int, pages: int, action: str, *arguments: object) -> tuple[Button, ...]:
    """Previous and Next, if there are pages to turn. Each passes its page as the last argument."""
    back = Button(tr("Previous"), control_id(action, *arguments, page - 1), disabled=page == 0)
    on = Button(tr("Next"), control_id(action, *arguments, page + 1), disabled=page == pages - 1)
    return (back, on) if pages > 1 else ()


def control_ids(message: discord.Message) -> list[str]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [control.custom_id or "" for row in rows for control in row.children]

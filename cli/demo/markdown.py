"""Turns Discord's Markdown into HTML. HTML in the text is escaped, and no picture is ever linked."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from cli.demo.world import DM, World

# What Discord adds to Markdown within a line.
_EXTRA = re.compile(
    r"<(?P<sigil>@&|@!?|#)(?P<id>\d{1,20})>"
    r"|<t:(?P<seconds>-?\d{1,12})(?::(?P<style>[tTdDfFsSR]))?>"
    r"|</(?P<command>[\w -]+):\d+>"
    r"|\|\|(?P<spoiler>.+?)\|\|"
    r"|(?<![^\n])-# (?P<small>.+)"
)
_FENCE = re.compile(r"```(?:[\w+-]*\n)?(.+?)\n?```\n?", re.DOTALL)
_CODE_OR_ADDRESS = re.compile(
    r"`[^`]*`"
    r"|(?<!\S)https://discord\.com/channels/[@\w]+/(?P<channel>\d+)[/\d]*"
    r"|(?<!\S)(?P<url>https?://[^\s<>]*[\w/])"
)
_LAST_QUOTED_LINE = re.compile(r"^(> .*\n)(?=[^>\n])", re.MULTILINE)


@lru_cache(4096)
def to_html(text: str, world: World, *, inline: bool = False) -> str:
    parser, context = _parser(), {"world": world}
    if inline:
        return str(parser.renderInline(text, context))
    # Unlike CommonMark's, Discord's code blocks can start and end anywhere in a line.
    return "".join(
        f"<pre>{escape(part)}</pre>" if place % 2 else parser.render(_as_commonmark(part), context)
        for place, part in enumerate(_FENCE.split(text))
    )


def _as_commonmark(text: str) -> str:
    """Rewrite the parts of Discord's Markdown that CommonMark would read differently.

    In Discord a quote ends with its line, a bare URL is a link, and a link to a message is shown as a mention
    of its channel.
    """

    def linked(match: re.Match[str]) -> str:
        if match["channel"]:
            return f"<#{match['channel']}>"
        return f"<{match['url']}>" if match["url"] else match[0]

    return _CODE_OR_ADDRESS.sub(linked, _LAST_QUOTED_LINE.sub("\\1\n", text))


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("zero", {"breaks": True})
    parser.enable(["heading", "list", "blockquote", "newline", "escape", "backticks"])
    parser.enable(["emphasis", "strikethrough", "link", "autolink"])
    parser.inline.ruler.before("autolink", "discord", _read_extra)
    parser.inline.add_terminator_char("|")
    parser.add_render_rule("strong_open", _bold_or_underline)
    parser.add_render_rule("strong_close", _bold_or_underline)
    return parser


def _bold_or_underline(_renderer: object, tokens: Sequence[Token], place: int, *_: Any) -> str:
    tag = "u" if tokens[place].markup == "__" else "strong"
    return f"<{tag}>" if tokens[place].nesting > 0 else f"</{tag}>"


def _read_extra(state: StateInline, silent: bool) -> bool:
    """A markdown-it inline rule for Discord's mentions, timestamps, spoilers and small text."""
    if not (match := _EXTRA.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("html_inline", "", 0).content = _extra_html(match, state.env["world"])
    state.pos = match.end()
    return True


def _extra_html(match: re.Match[str], world: World) -> str:
    if match["seconds"]:
        # The page's script fills in the text, in the reader's time zone.
        return f'<time data-seconds="{match["seconds"]}" data-style="{match["style"] or "f"}"></time>'
    if match["small"]:
        return f"<small>{to_html(match['small'], world, inline=True)}</small>"
    if match["spoiler"]:
        return f'<span class="spoiler" tabindex="0">{to_html(match["spoiler"], world, inline=True)}</span>'
    if match["command"]:
        command = f"/{escape(match['command'])}"
        return f'<button data-command="{command}"><span class="mention">{command}</span></button>'
    backend, target = world.env.backend, int(match["id"])
    if match["sigil"] == "#" and (channel := backend.channels.get(target)):
        name = escape(channel.name or DM)
        label = f"#{name}" if channel.name else f"@{backend.bot_user.name}"
        return f'<a href="#{name}" data-channel="{name}"><span class="mention">{label}</span></a>'
    names = {user.id: user.name for user in backend.users.values()} | {r.id: r.name for r in world.roles}
    return f'<span class="mention">{match["sigil"][0]}{escape(names.get(target, "unknown"))}</span>'

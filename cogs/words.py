"""/words: the words that a server allows, denies, and draws puzzles from."""

import asyncio
from collections.abc import Collection, Sequence
from io import BytesIO
from pathlib import PurePath
from typing import Any

import discord
from discord import app_commands

from cogs.core import replies
from cogs.core.http_errors import REQUEST_ERRORS
from cogs.core.managers import ManagerGroup
from cogs.core.places import home_of
from cogs.rounds.cog import Cog, list_choices
from cogs.rounds.spec import Games, GameSpec
from cogs.ui.names import escaped
from cogs.ui.screen import Screen, lines
from cogs.ui.text import counted, listing
from data.wordfile import WordFile, check_size, read_word_file
from db import word_lists
from db.word_lists import ALLOWED, DENIED, tidy_name
from engine.errors import InputError
from engine.letters import is_plain
from engine.lexicon import LONGEST, SHORTEST
from engine.messages import tr, trn
from engine.reading import words_in

SKIPS_SHOWN, WORDS_SHOWN, FILES_PER_MESSAGE = 8, 150, 5

Typed = app_commands.Range[str, 1, 2000]


class WordsCog(Cog):
    group = ManagerGroup("words", "This server's own words")

    async def offer_lists(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return list_choices(await self.database.read(word_lists.sizes, home_of(interaction)), typed)

    @group.command(description="Accept words that aren't in my dictionary, as bonus words")
    @app_commands.describe(words="One or more, with spaces between them")
    async def allow(self, interaction: discord.Interaction, words: Typed) -> None:
        wanted = _typed_words(words)
        if not self.lexicon.blocked.isdisjoint(wanted):
            raise InputError(tr("One of those is on my blocklist, and can't be allowed. Nothing changed."))
        await self.database.write(word_lists.add, home_of(interaction), ALLOWED, wanted)
        await replies.tell(interaction, f"Allowed {listing(sorted(wanted), 20)}, from the next round on.")

    @group.command(description="Never show or accept some words in puzzles")
    @app_commands.describe(words="One or more, with spaces between them")
    async def deny(self, interaction: discord.Interaction, words: Typed) -> None:
        wanted = _typed_words(words)
        await self.database.write(word_lists.add, home_of(interaction), DENIED, wanted)
        await replies.tell(interaction, f"Denied {counted(len(wanted), 'word')}, from the next round on.")

    @group.command(name="import", description="Add a file's words to a list that puzzles can be drawn from")
    @app_commands.describe(
        file="Text, CSV or TSV, up to 2 MiB", name="The list's name (the file's unless chosen)"
    )
    @app_commands.rename(name="list")
    @app_commands.autocomplete(name=offer_lists)
    async def import_file(
        self, interaction: discord.Interaction, file: discord.Attachment, name: str = ""
    ) -> None:
        check_size(file.size)
        if not (name := tidy_name(name or PurePath(file.filename).stem)):
            raise InputError(tr("Give the `list` a name with a letter or digit in it."))
        await replies.acknowledge(interaction)
        try:
            content = await file.read()
            found = await asyncio.to_thread(
                read_word_file, content, () if name == DENIED else self.lexicon.blocked
            )
        except REQUEST_ERRORS:
            raise InputError(
                tr("I couldn't download that file from Discord. Nothing changed: try again.")
            ) from None
        except InputError as error:
            raise InputError(f"{escaped(str(error))} Nothing changed.") from None
        added = await self.database.write(word_lists.add, home_of(interaction), name, found.words)
        all_skips = [_text_file("skipped.txt", found.skipped)] if len(found.skipped) > SKIPS_SHOWN else []
        await replies.tell(interaction, _import_report(name, found, added, self.games), *all_skips)

    @group.command(name="list", description="Show this server's lists, or the words of one")
    @app_commands.describe(name="The list to look into")
    @app_commands.rename(name="list")
    @app_commands.autocomplete(name=offer_lists)
    async def show(self, interaction: discord.Interaction, name: str = "") -> None:
        rows = []
        lists = await self._chosen(interaction, name)
        most = WORDS_SHOWN // len(lists)
        for title, words in lists.items():
            sample = [word for word in words[:most] if word not in self.lexicon.blocked]
            rows += [
                f"**{title}** · {counted(len(words), 'word')}",
                " ".join(sample) + " …" * (len(words) > most),
            ]
        await replies.tell(
            interaction, Screen(lines(*rows), "This server's words", "/words export has them all.")
        )

    @group.command(description="Download lists, as CSV files that can be imported again")
    @app_commands.describe(name="One list (all unless chosen)")
    @app_commands.rename(name="list")
    @app_commands.autocomplete(name=offer_lists)
    async def export(self, interaction: discord.Interaction, name: str = "") -> None:
        lists = await self._chosen(interaction, name)
        files = [_text_file(f"{title}.csv", ["word", *words]) for title, words in lists.items()]
        for start in range(0, len(files), FILES_PER_MESSAGE):
            await replies.tell(interaction, "This server's words:", *files[start : start + FILES_PER_MESSAGE])

    @group.command(description="Remove some words, or a whole list")
    @app_commands.describe(
        words="These words (the whole list unless given)", name="From this list (all unless chosen)"
    )
    @app_commands.rename(name="list")
    @app_commands.autocomplete(name=offer_lists)
    async def remove(
        self, interaction: discord.Interaction, words: Typed | None = None, name: str = ""
    ) -> None:
        if not (words or name):
            raise InputError(tr("Say which `words` to remove, or which `list`."))
        lists = await self._chosen(interaction, name)
        unwanted = _typed_words(words) if words else lists[tidy_name(name)]
        removed = await self.database.write(word_lists.remove, home_of(interaction), list(lists), unwanted)
        # A whole list comes back as a file, in case it was the wrong one.
        copy = [] if words else [_text_file(f"{tidy_name(name)}.csv", ["word", *unwanted])]
        await replies.tell(interaction, f"Removed {counted(removed, 'word')}.", *copy)

    async def _chosen(self, interaction: discord.Interaction, name: str) -> dict[str, list[str]]:
        """The list of that name, or every list."""
        guild_id = home_of(interaction)
        names = list(await self.database.read(word_lists.sizes, guild_id))
        if not names:
            raise InputError(
                tr("This server has no words of its own yet. See `/words allow`, `deny` and `import`.")
            )
        if name and tidy_name(name) not in names:
            raise InputError(f"There is no list of that name. This server has: {', '.join(names)}.")
        wanted = [tidy_name(name)] if name else names
        return {title: await self.database.read(word_lists.words_of, guild_id, title) for title in wanted}


def _typed_words(text: str) -> Collection[str]:
    words = set(words_in(text))
    if not words or not all(is_plain(word) and SHORTEST <= len(word) <= LONGEST for word in words):
        raise InputError(f"Each word needs {SHORTEST} to {LONGEST} letters from a to z. Nothing changed.")
    return words


def _text_file(name: str, rows: Sequence[object]) -> discord.File:
    return discord.File(BytesIO("".join(f"{row}\r\n" for row in rows).encode()), name)


def _import_report(name: str, found: WordFile, added: int, games: Games) -> Screen:
    already, skipped = len(found.words) - added, found.skipped
    text = lines(
        f"Took **{counted(len(found.words), 'word')}** into **{name}**"
        + (f" ({already:,} there already)." if already else "."),
        "" if name in (ALLOWED, DENIED) else _uses_of(name, found.words, games),
        f"\nSkipped {len(skipped):,}:" * bool(skipped),
        *(f"• {escaped(str(skip))}" for skip in skipped[:SKIPS_SHOWN]),
        "The rest are in the file." * (len(skipped) > SKIPS_SHOWN),
    )
    return Screen(text, "Import")


def _uses_of(name: str, words: Collection[str], games: Games) -> str:
    """How many of a list's words each game can draw a puzzle from, and how to play them."""
    return lines(*(_use_in(spec, name, words) for spec in games.values() if spec.list_sizes))


def _use_in(spec: GameSpec[Any], name: str, words: Collection[str]) -> str:
    sizes = spec.list_sizes
    span = "–".join(map(str, sorted({sizes[0], sizes[-1]})))
    if not (count := sum(len(word) in sizes for word in words)):
        return tr("No word suits {title}, which needs {span} letters.", title=spec.title, span=span)
    return trn(
        "**{count}** word suits {title} ({span} letters): {command}",
        "**{count}** words suit {title} ({span} letters): {command}",
        count,
        title=spec.title,
        span=span,
        command=f"`/{spec.name} start list:{name}`",
    )

"""A list as CSV files, which an import reads back as the same list."""

from collections.abc import Iterator, Sequence
from io import BytesIO

import discord

from cogs.core import replies
from cogs.ui.csv_file import csv_bytes
from data.languages import DEFAULT_LANGUAGE, languages, load_alphabet
from data.wordfile import MAX_BYTES
from db.stored_list import StoredList

FILES_PER_MESSAGE = 5
# The headings are not translated, so that a list reads back the same in any server.
_HEADINGS = ("word", "spelling", "meaning", "article", "language")


def csv_exports(stored: StoredList) -> list[bytes]:
    """One file, unless the list is too large for one import."""
    alphabet = load_alphabet(stored.language if stored.language in languages() else DEFAULT_LANGUAGE)
    rows = [
        [alphabet.fold(entry.spelling), entry.spelling, entry.meaning, entry.article, ""]
        for entry in stored.entries().values()
    ]
    return list(_files(rows, stored.language)) if rows else []


def _files(rows: Sequence[list[str]], language: str) -> Iterator[bytes]:
    rows[0][-1] = language  # once is enough, and leaves more room for words
    content = csv_bytes(_HEADINGS, rows)
    if len(content) <= MAX_BYTES:
        yield content
    else:
        yield from _files(rows[: len(rows) // 2], language)
        yield from _files(rows[len(rows) // 2 :], language)


class ExportReply:
    """Sends exported lists in as few messages as will each upload quickly."""

    def __init__(self, interaction: discord.Interaction, text: str) -> None:
        self._interaction, self._text = interaction, text
        self._waiting: dict[str, bytes] = {}

    async def add(self, name: str, files: Sequence[bytes]) -> None:
        for place, content in enumerate(files, 1):
            size = sum(map(len, self._waiting.values())) + len(content)
            if len(self._waiting) == FILES_PER_MESSAGE or size > MAX_BYTES:
                await self.send()
            self._waiting[f"{name} ({place}).csv" if len(files) > 1 else f"{name}.csv"] = content

    async def send(self) -> None:
        files = [discord.File(BytesIO(content), name) for name, content in self._waiting.items()]
        self._waiting = {}
        await replies.tell(self._interaction, self._text, *files)

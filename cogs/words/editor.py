"""Changes a server's word lists without holding up its games.

All writes to the database wait in one queue, so a slow one delays every board. The new text of a list is
therefore worked out first, by the `Worker`, and the transaction only stores it. If someone else changed
the list in the meantime, the edit is done again on the new words.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from cogs.ui.csv_file import csv_bytes
from cogs.words.worker import Worker
from db import word_edits, word_lists
from db.database import Database
from db.word_edits import Addition, Scope, State, Undone

Outcome = TypeVar("Outcome")


class ListEditor:
    """Its methods take `words` as one string, with spaces between them."""

    def __init__(self, database: Database, worker: Worker) -> None:
        self._database, self._worker = database, worker

    async def add(self, guild_id: int, name: str, words: str) -> Addition:
        """Add words to a list, creating it if need be."""
        return await self._edit(Scope(guild_id, name), partial(word_edits.add, name=name, words=words), words)

    async def remove(self, guild_id: int, name: str, words: str) -> list[str]:
        """Take words off a list, and return those that were on it."""
        edit = partial(word_edits.remove, name=name, words=words)
        return await self._edit(Scope(guild_id, name), edit, words)

    async def import_words(self, import_id: int, guild_id: int, name: str, words: str, now: int) -> Addition:
        """Add words so that they can be undone. They replace those of any earlier import with this id."""
        edit = partial(word_edits.import_words, name=name, words=words)
        return await self._edit(Scope(guild_id, name, import_id, now), edit, words)

    async def undo_import(self, import_id: int, guild_id: int, now: int) -> Undone | None:
        """Reverse an import. Returns None if it was undone already, or is too old."""
        return await self._edit(Scope(guild_id, import_id=import_id, now=now), word_edits.undo_import)

    async def export(self, guild_id: int, name: str) -> bytes:
        """A list as a CSV file."""
        return await self._as_csv(await self._database.read(word_lists.text_of, guild_id, name))

    async def remove_list(self, guild_id: int, name: str) -> tuple[int, bytes]:
        """Delete a list. Returns how many words it had, and a CSV file of them.

        The file is made first, so that the words are never deleted without a copy.
        """
        while True:
            text = await self._database.read(word_lists.text_of, guild_id, name)
            copy = await self._as_csv(text)
            if await self._database.write(word_lists.remove_list, guild_id, name, text):
                return word_lists.count_words(text), copy

    async def _edit(
        self, scope: Scope, edit: Callable[[State], tuple[State, Outcome]], words: str = ""
    ) -> Outcome:
        """Load the scope's lists, apply `edit` to them in the worker, and store the result."""
        # The tries need no limit: each repeat means that another edit was stored, so the queue is moving.
        while True:
            before = await self._database.read(word_edits.load, scope)
            size = before.characters + len(words)
            after, outcome = await self._worker.run(partial(edit, before), input_size=size)
            if await self._database.write(word_edits.store, scope, before, after):
                return outcome

    async def _as_csv(self, text: str) -> bytes:
        return await self._worker.run(partial(_csv_of, text), input_size=len(text))


def _csv_of(text: str) -> bytes:
    # The heading is not translated, because an import of this file finds the words by it.
    return csv_bytes(["word"], [(word,) for word in text.split()])

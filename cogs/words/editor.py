"""Changes a server's word lists without holding up its games.

All writes to the database wait in one queue, so a slow one delays every board. The new text of a list is
therefore worked out first, by the `Worker`, and the transaction only stores it. If someone else changed
the list in the meantime, the edit is done again on the new words.
"""

from collections.abc import Callable, Collection
from functools import partial
from typing import TypeVar

from cogs.words.export import csv_exports
from cogs.words.worker import Worker
from db import word_edits, word_lists
from db.database import Database
from db.stored_list import StoredList
from db.word_edits import Addition, Scope, State, Undone
from engine.letters import A_TO_Z, Alphabet

Outcome = TypeVar("Outcome")


class ListEditor:
    def __init__(self, database: Database, worker: Worker) -> None:
        self._database, self._worker = database, worker

    async def add(self, guild_id: int, name: str, new: StoredList, alphabet: Alphabet = A_TO_Z) -> Addition:
        """Add entries to a list, creating it if need be."""
        edit = partial(word_edits.add, name=name, new=new, alphabet=alphabet)
        return await self._edit(Scope(guild_id, name), edit, new.characters)

    async def remove(
        self, guild_id: int, name: str, words: Collection[str], alphabet: Alphabet = A_TO_Z
    ) -> list[str]:
        """Take words off a list, and return those that were on it."""
        edit = partial(word_edits.remove, name=name, words=words, alphabet=alphabet)
        return await self._edit(Scope(guild_id, name), edit)

    async def import_words(
        self,
        import_id: int,
        guild_id: int,
        name: str,
        new: StoredList,
        now: int,
        alphabet: Alphabet = A_TO_Z,
        *,
        is_chosen: bool = False,
    ) -> Addition:
        """Add entries so that they can be undone. They replace those of any earlier import with this id."""
        edit = partial(word_edits.import_words, name=name, new=new, alphabet=alphabet, is_chosen=is_chosen)
        return await self._edit(Scope(guild_id, name, import_id, now), edit, new.characters)

    async def undo_import(self, import_id: int, guild_id: int, now: int) -> Undone | None:
        """Reverse an import. Returns None if it was undone already, or is too old."""
        return await self._edit(Scope(guild_id, import_id=import_id, now=now), word_edits.undo_import)

    async def export(self, guild_id: int, name: str) -> list[bytes]:
        """A list as CSV files."""
        return await self._as_csv(await self._database.read(word_lists.find, guild_id, name))

    async def remove_list(self, guild_id: int, name: str) -> tuple[int, list[bytes]]:
        """Delete a list. Returns how many words it had, and CSV files of them.

        The files are made first, so that the words are never deleted without a copy.
        """
        while True:
            stored = await self._database.read(word_lists.find, guild_id, name)
            copy = await self._as_csv(stored)
            if await self._database.write(word_lists.remove_list, guild_id, name, stored):
                return stored.size, copy

    async def _edit(
        self, scope: Scope, edit: Callable[[State], tuple[State, Outcome]], new_characters: int = 0
    ) -> Outcome:
        """Load the scope's lists, apply `edit` to them in the worker, and store the result."""
        # The tries need no limit: each repeat means that another edit was stored, so the queue is moving.
        while True:
            before = await self._database.read(word_edits.load, scope)
            size = before.characters + new_characters
            after, outcome = await self._worker.run(partial(edit, before), input_size=size)
            if await self._database.write(word_edits.store, scope, before, after):
                return outcome

    async def _as_csv(self, stored: StoredList) -> list[bytes]:
        return await self._worker.run(partial(csv_exports, stored), input_size=stored.characters)

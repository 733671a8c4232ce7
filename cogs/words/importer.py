"""Reads an upload into a list: at once, or when a manager has chosen its column."""

import asyncio
from collections.abc import Collection
from io import BytesIO
from itertools import count

import discord

from cogs.core.services import Services
from cogs.rounds.spec import Games
from cogs.ui.names import escaped
from cogs.ui.screen import Screen
from cogs.words import screens
from cogs.words.uploads import Upload, Uploads
from data.wordfile import ColumnDoubt, WordFile, read_word_file
from db import word_imports
from db.word_lists import DENIED, MAX_LIST_NAME_LENGTH, tidy_name
from engine.errors import InputError
from engine.lexicon import Lexicon
from engine.messages import tr

Reply = tuple[Screen, list[discord.File]]


class Importer:
    def __init__(self, services: Services, games: Games) -> None:
        self._database, self._clock, self._games = services.database, services.clock, games
        self._uploads = Uploads()
        # Files are read one at a time, since each busy thread adds to the event loop's waits.
        self._reading = asyncio.Lock()

    async def begin(self, upload: Upload, lexicon: Lexicon) -> Reply:
        """Import an upload, or ask which of its columns to take."""
        try:
            found = await self._read(upload, lexicon, None)
        except ColumnDoubt as doubt:
            upload.choices = screens.column_choices(doubt.columns)
            self._uploads.hold(upload)
            return screens.chooser(upload), []
        if found.other_columns or len(found.columns) > 1:
            upload.choices = screens.column_choices([*found.columns, *found.other_columns])
            self._uploads.hold(upload)
        return await self._store(upload, found, lexicon)

    async def take_column(self, upload_id: int, home_id: int, choice: str, lexicon: Lexicon) -> Reply:
        """Import the column that a menu option stands for, in place of any taken from that upload before."""
        upload = self._uploads.get(upload_id, home_id, self._clock.now())
        if not upload or choice not in upload.choices:
            raise InputError(tr("I no longer have that file. Import it again to choose a column."))
        return await self._store(upload, await self._read(upload, lexicon, upload.choices[choice]), lexicon)

    async def undo(self, upload_id: int, home_id: int) -> Screen:
        undone = await self._database.write(word_imports.undo, upload_id, home_id, self._clock.now())
        if not undone:
            raise InputError(
                tr("That import is undone already, or too old to undo. `/words remove` takes words out.")
            )
        self._uploads.drop(upload_id)
        return screens.undo_report(undone)

    async def _read(self, upload: Upload, lexicon: Lexicon, column: str | None) -> WordFile:
        blocked = () if upload.name == DENIED else lexicon.blocked
        try:
            async with self._reading:
                return await asyncio.to_thread(
                    read_word_file, upload.content, blocked, column=column, lexicon=lexicon
                )
        except ColumnDoubt:
            raise
        except InputError as error:
            cause = "\n".join(map(escaped, str(error).splitlines()))
            raise InputError(tr("{cause} Nothing changed.", cause=cause)) from None

    async def _store(self, upload: Upload, found: WordFile, lexicon: Lexicon) -> Reply:
        addition = await self._database.write(
            word_imports.add, upload.id, upload.home_id, upload.name, found.words, self._clock.now()
        )

        def report() -> Reply:
            screen = screens.import_report(upload, found, addition, self._games, lexicon.blocked)
            if len(found.skipped) <= screens.SKIPS_SHOWN:
                return screen, []
            text = "".join(f"{skip}\r\n" for skip in found.skipped)
            return screen, [discord.File(BytesIO(text.encode()), "skipped.txt")]

        return await asyncio.to_thread(report)


def name_for_file(stem: str, taken: Collection[str]) -> str:
    """The list that a file is for. A name that has to be cut short never stands for an existing list."""
    name = tidy_name(stem)
    if not is_too_long(stem) or name not in taken:
        return name
    numbered = (f"{tidy_name(stem, MAX_LIST_NAME_LENGTH - 3)} {number}" for number in count(2))
    return next(name for name in numbered if name not in taken)


def is_too_long(name: str) -> bool:
    return len(tidy_name(name, 2 * MAX_LIST_NAME_LENGTH)) > MAX_LIST_NAME_LENGTH

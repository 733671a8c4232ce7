"""Imports an uploaded file into a list. If it is unclear which column has the words, asks the manager."""

from collections.abc import Collection
from io import BytesIO
from itertools import count

import discord

from cogs.core.clock import Clock
from cogs.core.languages import Languages
from cogs.rounds.spec import Games
from cogs.ui.names import escaped
from cogs.ui.screen import Screen
from cogs.words import screens
from cogs.words.editor import ListEditor
from cogs.words.reading import FileSummary, read_upload
from cogs.words.uploads import Upload, Uploads
from cogs.words.worker import Worker
from data.wordfile import AmbiguousColumns
from db.word_lists import MAX_LIST_NAME_LENGTH, OPPOSITE, tidy_name
from engine.errors import InputError
from engine.messages import tr

Reply = tuple[Screen, list[discord.File]]


class Importer:
    def __init__(
        self, editor: ListEditor, worker: Worker, clock: Clock, games: Games, languages: Languages
    ) -> None:
        self._editor, self._worker, self._clock, self._games = editor, worker, clock, games
        self._languages, self._uploads = languages, Uploads()

    async def begin(self, upload: Upload) -> Reply:
        """Import an upload, or ask which of its columns to take."""
        try:
            found = await self._read(upload, None)
        except AmbiguousColumns as ambiguous:
            upload.choices = screens.column_choices(ambiguous.columns)
            self._uploads.hold(upload)
            return screens.chooser(upload), []
        if found.other_columns or len(found.columns) > 1:
            upload.choices = screens.column_choices([*found.columns, *found.other_columns])
            self._uploads.hold(upload)
        return await self._store(upload, found)

    async def take_column(self, upload_id: int, home_id: int, choice: str) -> Reply:
        """Import the column that was chosen from the menu. Its words replace those of any earlier choice."""
        upload = self._uploads.get(upload_id, home_id, self._clock.now())
        if not upload or choice not in upload.choices:
            raise InputError(tr("I no longer have that file. Import it again to choose a column."))
        return await self._store(upload, await self._read(upload, upload.choices[choice]))

    async def undo(self, upload_id: int, home_id: int) -> Screen:
        undone = await self._editor.undo_import(upload_id, home_id, self._clock.now())
        if not undone:
            raise InputError(
                tr("That import is undone already, or too old to undo. `/words remove` takes words out.")
            )
        self._uploads.drop(upload_id)
        return screens.undo_report(undone)

    async def _read(self, upload: Upload, column: str | None) -> FileSummary:
        try:
            return await read_upload(self._worker, upload, column)
        except AmbiguousColumns:
            raise
        except InputError as error:
            cause = "\n".join(map(escaped, str(error).splitlines()))
            raise InputError(tr("{cause} Nothing changed.", cause=cause)) from None

    async def _store(self, upload: Upload, found: FileSummary) -> Reply:
        lexicon = await self._languages.lexicon(found.entries.language)
        addition = await self._editor.import_words(
            upload.id,
            upload.home_id,
            upload.name,
            found.entries,
            self._clock.now(),
            lexicon.alphabet,
            is_chosen=not upload.is_guessed,
        )
        files = {"skipped.txt": found.skips_file}
        if upload.name not in OPPOSITE:
            files["not in the dictionary.txt"] = found.unknown_file
        return screens.import_report(upload, found, addition, self._games, lexicon), [
            discord.File(BytesIO(content), name) for name, content in files.items() if content
        ]


def name_for_file(stem: str, taken: Collection[str]) -> str:
    """The name of the list to import a file into, given the file's name without its extension.

    If the name must be shortened and then matches a list in `taken`, it is given a number. Otherwise two
    files whose long names begin alike would end up in one list.
    """
    name = tidy_name(stem)
    if not is_too_long(stem) or name not in taken:
        return name
    numbered = (f"{tidy_name(stem, MAX_LIST_NAME_LENGTH - 3)} {number}" for number in count(2))
    return next(name for name in numbered if name not in taken)


def is_too_long(name: str) -> bool:
    return len(tidy_name(name, 2 * MAX_LIST_NAME_LENGTH)) > MAX_LIST_NAME_LENGTH

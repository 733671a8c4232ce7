"""The /words commands, and the controls under their replies."""

from pathlib import PurePath

import discord
from discord import app_commands

from cogs.contests.assignments.setting import ALL_WORDS, MAX_DAYS, MAX_WORDS, USUAL_DAYS
from cogs.core import replies
from cogs.core.controls import control, entered
from cogs.core.http_errors import REQUEST_ERRORS
from cogs.core.managers import ManagerGroup, require_manager
from cogs.core.places import home_of
from cogs.core.services import Services
from cogs.rounds.cog import Cog
from cogs.rounds.list_option import list_choices, with_list
from cogs.rounds.rounds import Rounds
from cogs.ui.screen import Screen, control_id, lines
from cogs.ui.text import listing
from cogs.words import screens
from cogs.words.editor import ListEditor
from cogs.words.export import ExportReply
from cogs.words.importer import Importer, is_too_long, name_for_file
from cogs.words.printer import Printer
from cogs.words.uploads import Upload
from cogs.words.worker import Worker
from data.languages import languages
from data.wordfile import MAX_LISTED_WORD_LENGTH, check_size, pasted_file
from db import word_lists
from db.stored_list import StoredList
from db.word_lists import ALLOWED, DENIED, tidy_name
from engine.errors import InputError
from engine.lexicon import MIN_WORD_LENGTH, Lexicon
from engine.messages import tr, translatable, trn
from engine.reading import written_words

WORDS_SHOWN = 150
MAX_PASTE_LENGTH = 4000  # Discord's limit for a form

_ABOUT_LANGUAGE = translatable("The language of the words (guessed from them unless chosen)")

Typed = app_commands.Range[str, 1, 2000]


class WordsCog(Cog):
    group = ManagerGroup("words", "This server's own words")

    def __init__(self, services: Services, rounds: Rounds) -> None:
        super().__init__(services, rounds)
        self._worker = Worker()
        self._editor = ListEditor(self.database, self._worker)
        self._importer = Importer(self._editor, self._worker, self.clock, self.games, self.languages)
        self._printer = Printer(self.database, self._worker, self.games)
        services.controls.add_all_of(self._printer)

    async def cog_unload(self) -> None:
        """discord.py calls this when the bot closes."""
        self._worker.stop()

    async def offer_lists(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return list_choices(await self.database.read(word_lists.sizes, home_of(interaction)), typed)

    @group.command(description="Accept words that aren't in my dictionary, as bonus words")
    @app_commands.describe(words="One or more, with spaces between them")
    async def allow(self, interaction: discord.Interaction, words: Typed) -> None:
        lexicon = await self._lexicon_for(interaction)
        wanted = _typed_words(words, lexicon)
        if not lexicon.blocked.isdisjoint(map(lexicon.alphabet.fold, wanted)):
            raise InputError(tr("One of those is on my blocklist, and can't be allowed. Nothing changed."))
        addition = await self._editor.add(
            home_of(interaction), ALLOWED, StoredList(" ".join(wanted)), lexicon.alphabet
        )
        done = tr("Allowed {words}, from the next round on.", words=listing(wanted, screens.WORDS_NAMED))
        also = screens.opposite_list_line(ALLOWED, addition.taken_from_opposite)
        await replies.tell(interaction, lines(done, also))

    @group.command(description="Never show or accept some words in puzzles")
    @app_commands.describe(words="One or more, with spaces between them")
    async def deny(self, interaction: discord.Interaction, words: Typed) -> None:
        lexicon = await self._lexicon_for(interaction)
        wanted = _typed_words(words, lexicon)
        addition = await self._editor.add(
            home_of(interaction), DENIED, StoredList(" ".join(wanted)), lexicon.alphabet
        )
        done = trn(
            "Denied {count} word, from the next round on.",
            "Denied {count} words, from the next round on.",
            len(wanted),
        )
        also = screens.opposite_list_line(DENIED, addition.taken_from_opposite)
        await replies.tell(interaction, lines(done, also))

    @group.command(name="import", description="Add a file's words to a list that puzzles can be drawn from")
    @app_commands.describe(
        file="Text, CSV, Excel, Word, Markdown or JSON, up to 2 MiB",
        name="The list's name (the file's unless chosen)",
        language=_ABOUT_LANGUAGE,
    )
    @app_commands.rename(name="list")
    @app_commands.autocomplete(name=offer_lists)
    async def import_file(
        self, interaction: discord.Interaction, file: discord.Attachment, name: str = "", language: str = ""
    ) -> None:
        check_size(file.size)
        stem = PurePath(file.filename).stem
        taken = await self.database.read(word_lists.sizes, home_of(interaction))
        title = _list_name(name or name_for_file(stem, taken))
        await replies.acknowledge(interaction)
        try:
            content = await file.read()
        except REQUEST_ERRORS:
            raise InputError(
                tr("I couldn't download that file from Discord. Nothing changed: try again.")
            ) from None
        await self._import(interaction, title, content, language, is_renamed=not name and is_too_long(stem))

    @group.command(description="Paste or type words into a list, with no file")
    @app_commands.describe(name='The list\'s name ("pasted" unless chosen)', language=_ABOUT_LANGUAGE)
    @app_commands.rename(name="list")
    @app_commands.autocomplete(name=offer_lists)
    async def paste(self, interaction: discord.Interaction, name: str = "pasted", language: str = "") -> None:
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id="words", style=discord.TextStyle.paragraph, max_length=MAX_PASTE_LENGTH
        )
        label: discord.ui.Label[discord.ui.Modal] = discord.ui.Label(
            text=tr("Words"), description=tr("On separate lines, or with commas between them."), component=box
        )
        form_id = control_id("words.paste", _list_name(name), language)
        if not await replies.ask(interaction, tr("Paste words"), form_id, label):
            raise InputError(tr("I was too slow to open the form. Try again."))

    @control("words.paste")
    async def enter_pasted(self, interaction: discord.Interaction, name: str, language: str = "") -> None:
        require_manager(interaction)
        await self._import(interaction, name, pasted_file(entered(interaction)), language)

    @control("words.column")
    async def choose_column(self, interaction: discord.Interaction, upload_id: int) -> None:
        require_manager(interaction)
        await replies.acknowledge(interaction)
        screen, files = await self._importer.take_column(
            upload_id, home_of(interaction), entered(interaction)
        )
        await replies.update(interaction, screen, *files)

    @control("words.undo")
    async def press_undo(self, interaction: discord.Interaction, upload_id: int) -> None:
        require_manager(interaction)
        await replies.update(interaction, await self._importer.undo(upload_id, home_of(interaction)))

    @group.command(
        description="Set a list for a class. Each pupil spells it in private, and you get the marks"
    )
    @app_commands.describe(
        word_list="One of this server's word lists",
        days="How many days it stays open (7 unless chosen)",
        words="How many of its words to draw (all unless chosen)",
        accents="Whether the accents must be right (no unless chosen)",
    )
    @with_list
    async def assign(
        self,
        interaction: discord.Interaction,
        word_list: str,
        days: app_commands.Range[int, 1, MAX_DAYS] = USUAL_DAYS,
        words: app_commands.Range[int, 1, MAX_WORDS] | None = None,
        accents: bool = False,
    ) -> None:
        options = (tidy_name(word_list), days, words or ALL_WORDS, int(accents))
        await self.services.controls.find(control_id("assignment.set", *options))(interaction)

    @group.command(description="Get the marks of an assignment, even if its card has gone")
    async def marks(self, interaction: discord.Interaction) -> None:
        await self.services.controls.find("assignment.list")(interaction)

    @group.command(name="list", description="Show this server's lists, or the words of one")
    @app_commands.describe(name="The list to look into")
    @app_commands.rename(name="list")
    @app_commands.autocomplete(name=offer_lists)
    async def show(self, interaction: discord.Interaction, name: str = "") -> None:
        sizes, entries = await self._chosen_sizes(interaction, name), []
        home_id, usual = home_of(interaction), await self._lexicon_for(interaction)
        for title, size in sizes.items():
            first = await self.database.read(
                word_lists.first_words, home_id, title, WORDS_SHOWN // len(sizes)
            )
            language = await self.database.read(word_lists.language_of, home_id, title)
            lexicon = await self.languages.lexicon(language) if language in languages() else usual
            entries.append(screens.list_entry(title, size, language, first, lexicon))
        await replies.tell(
            interaction, Screen(lines(*entries), tr("This server's words"), tr("/words export has them all."))
        )

    @group.command(description="Download lists, as CSV files that can be imported again")
    @app_commands.describe(name="One list (all unless chosen)")
    @app_commands.rename(name="list")
    @app_commands.autocomplete(name=offer_lists)
    async def export(self, interaction: discord.Interaction, name: str = "") -> None:
        sizes = await self._chosen_sizes(interaction, name)
        message = ExportReply(interaction, tr("This server's words:"))
        for title in sizes:
            await message.add(title, await self._editor.export(home_of(interaction), title))
        await message.send()

    @group.command(name="print", description="Make a worksheet from a list, as a PDF with the answers")
    @app_commands.describe(word_list="One of this server's word lists")
    @with_list
    async def print_list(self, interaction: discord.Interaction, word_list: str) -> None:
        await self._printer.send(interaction, word_list)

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
        home_id, titles = home_of(interaction), list(await self._chosen_sizes(interaction, name))
        if not words:
            count, copy = await self._editor.remove_list(home_id, titles[0])
            # The reply has the list as a file, so that it can be imported again if it was the wrong one.
            message = ExportReply(interaction, screens.removed_line(count, f"**{titles[0]}**"))
            await message.add(titles[0], copy)
            await message.send()
            return
        lexicon = await self._lexicon_for(interaction)
        unwanted = _typed_words(words, lexicon)
        # Each list has its own transaction, so that players' moves can be stored in between.
        removed = {
            title: await self._editor.remove(home_id, title, unwanted, lexicon.alphabet) for title in titles
        }
        await replies.tell(interaction, screens.removal_report(removed))

    async def _import(
        self,
        interaction: discord.Interaction,
        name: str,
        content: bytes,
        language: str,
        *,
        is_renamed: bool = False,
    ) -> None:
        """Without a `language`, it is guessed, and the list's own or else the server's is the likeliest."""
        home_id = home_of(interaction)
        likeliest = language or await self.database.read(word_lists.language_of, home_id, name)
        lexicon = await (self.languages.lexicon(likeliest) if likeliest else self._lexicon_for(interaction))
        upload = Upload(
            interaction.id,
            home_id,
            self.clock.now(),
            name,
            content,
            lexicon.language,
            not language,
            is_renamed,
        )
        screen, files = await self._importer.begin(upload)
        await replies.tell(interaction, screen, *files)

    async def _lexicon_for(self, interaction: discord.Interaction) -> Lexicon:
        return await self.lexicon_at(home_of(interaction))

    async def _chosen_sizes(self, interaction: discord.Interaction, name: str) -> dict[str, int]:
        """The size of the list of that name, or of every list. Raises InputError if there is none."""
        sizes = await self.database.read(word_lists.sizes, home_of(interaction))
        if not sizes:
            raise InputError(
                tr("This server has no words of its own yet. See `/words allow`, `deny` and `import`.")
            )
        if not name:
            return sizes
        if (title := tidy_name(name)) not in sizes:
            raise InputError(
                tr("There is no list of that name. This server has: {names}.", names=", ".join(sizes))
            )
        return {title: sizes[title]}


def _list_name(typed: str) -> str:
    if not (name := tidy_name(typed)):
        raise InputError(tr("Give the `list` a name with a letter or digit in it."))
    return name


def _typed_words(text: str, lexicon: Lexicon) -> list[str]:
    """The words of a command's option, with their accents, each once. Raises InputError for a bad one."""
    words = sorted(set(written_words(text)))
    if not words or not all(
        lexicon.alphabet.is_plain(tiles) and MIN_WORD_LENGTH <= len(tiles) <= MAX_LISTED_WORD_LENGTH
        for tiles in map(lexicon.alphabet.fold, words)
    ):
        raise InputError(
            tr(
                "Each word needs {fewest} to {most} letters, with no digits or signs. Nothing changed.",
                fewest=MIN_WORD_LENGTH,
                most=MAX_LISTED_WORD_LENGTH,
            )
        )
    return words

"""What /words says: an import's report, the column chooser, and a view of the lists."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from cogs.rounds.spec import Games, GameSpec
from cogs.ui.names import escaped
from cogs.ui.screen import MAX_OPTIONS, Button, Menu, Screen, control_id, dotted, lines, paragraphs
from cogs.ui.text import listing
from cogs.words.printer import print_button
from cogs.words.reading import FileSummary
from cogs.words.uploads import Upload
from data.languages import languages
from data.wordfile import ALL_COLUMNS, Column
from db.word_edits import Addition, Undone
from db.word_lists import ALLOWED, DENIED, OPPOSITE
from engine.lexicon import MAX_WORD_LENGTH, Lexicon
from engine.messages import number, tr, trn

WORDS_NAMED = 20  # the most that a reply lists by name
MAX_OPTION_LENGTH = 100


def column_choices(columns: Sequence[Column]) -> dict[str, str]:
    """The column menu's options, ending with one for every column. Maps each label to a `Column.key`."""
    choices = {
        f"{place}. {column}"[:MAX_OPTION_LENGTH].strip(): column.key
        for place, column in enumerate(columns[: MAX_OPTIONS - 1], 1)
    }
    return choices | {tr("Every column"): ALL_COLUMNS}


def chooser(upload: Upload) -> Screen:
    """Asks which column holds the words, showing a few of each."""
    text = lines(
        tr("The words could be in more than one column. Nothing is taken until you choose."),
        *map(escaped, list(upload.choices)[:-1]),
    )
    return Screen(text, tr("Import"), rows=(_column_menu(upload, tr("Which column has the words?")),))


def import_report(
    upload: Upload, found: FileSummary, addition: Addition, games: Games, lexicon: Lexicon
) -> Screen:
    """What an import took and skipped, with the controls that undo it or choose another column."""
    name = upload.name
    text = lines(
        _took_line(name, found.word_count, addition.added),
        "" if name == DENIED else sample(found.first_words, found.word_count, lexicon),
        _destination_line(upload, addition),
        opposite_list_line(name, addition.taken_from_opposite),
    )
    if name not in OPPOSITE:  # the allowed and denied words have no language, and make no puzzles
        about = _language_line(upload, found, addition.language), _uses_of(name, found.lengths, games)
        text = paragraphs(lines(text, *about), _unknown_words(found))
    menu = _column_menu(upload, tr("Take different columns instead")) if upload.choices else ()
    undo = Button(tr("Undo"), control_id("words.undo", upload.id))
    assign = () if name in OPPOSITE else (Button(tr("Assign"), control_id("assignment.offer", name)),)
    buttons = (*assign, *print_button(name, addition.size), undo)
    return Screen(paragraphs(text, _skips(found)), tr("Import"), rows=(menu, buttons))


def undo_report(undone: Undone) -> Screen:
    removed = trn(
        "Undone: took {count} word back out of **{name}**.",
        "Undone: took {count} words back out of **{name}**.",
        undone.removed,
        name=undone.name,
    )
    if not undone.restored:
        restored = ""
    elif undone.name == ALLOWED:
        restored = trn("{count} word is denied again.", "{count} words are denied again.", undone.restored)
    else:
        restored = trn("{count} word is allowed again.", "{count} words are allowed again.", undone.restored)
    return Screen(lines(removed, restored), tr("Import"))


def opposite_list_line(name: str, count: int) -> str:
    """Says that allowing words made `count` of them no longer denied, or the reverse. Empty for none."""
    return _no_longer(OPPOSITE[name], count) if count else ""


def removal_report(removed: Mapping[str, Collection[str]]) -> str:
    """Says how many words were removed from which lists, and how many are no longer allowed or denied."""
    if not (names := [f"**{name}**" for name, words in removed.items() if words]):
        return tr("Removed 0 words: none of those was there.")
    return lines(
        removed_line(
            len({word for words in removed.values() for word in words}), listing(names, WORDS_NAMED)
        ),
        *(_no_longer(name, len(removed[name])) for name in OPPOSITE if removed.get(name)),
    )


def removed_line(count: int, lists: str) -> str:
    return trn(
        "Removed {count} word from {lists}.", "Removed {count} words from {lists}.", count, lists=lists
    )


def list_entry(name: str, size: int, language: str, first_words: Sequence[str], lexicon: Lexicon) -> str:
    heading = dotted(f"**{name}**", trn("{count} word", "{count} words", size), languages().get(language, ""))
    return lines(heading, sample(first_words, size, lexicon))


def sample(first_words: Sequence[str], size: int, lexicon: Lexicon) -> str:
    """The start of a list of `size` words, with an ellipsis if there are more. Blocked words are hidden."""
    shown = [word for word in first_words if lexicon.alphabet.fold(word) not in lexicon.blocked]
    return " ".join([*shown, "…"] if size > len(first_words) else shown)


def _no_longer(name: str, count: int) -> str:
    if name == DENIED:
        return trn("{count} word is no longer denied.", "{count} words are no longer denied.", count)
    return trn("{count} word is no longer allowed.", "{count} words are no longer allowed.", count)


def _column_menu(upload: Upload, prompt: str) -> tuple[Menu]:
    return (Menu(prompt, control_id("words.column", upload.id), tuple(upload.choices)),)


def _took_line(name: str, taken: int, added: int) -> str:
    if taken == added:
        return trn(
            "Took **{count} word** into **{name}**.",
            "Took **{count} words** into **{name}**.",
            taken,
            name=name,
        )
    return trn(
        "Took **{count} word** into **{name}** ({already} there already).",
        "Took **{count} words** into **{name}** ({already} there already).",
        taken,
        name=name,
        already=number(taken - added),
    )


def _destination_line(upload: Upload, addition: Addition) -> str:
    """Warns that the words joined an existing list, or that the list's name was shortened. Else empty."""
    if addition.size > addition.added:
        return trn(
            "That list was already here, and now has {count} word.",
            "That list was already here, and now has {count} words.",
            addition.size,
        )
    if upload.is_renamed:
        return tr("The file's name was too long for a list, so this new list has a shorter one.")
    return ""


def _language_line(upload: Upload, found: FileSummary, language: str) -> str:
    """The list's language and how many meanings were taken. A surprising language gets a line of help."""
    named = tr("Language: **{language}**", language=languages()[language]) if language else ""
    meanings = trn("{count} meaning", "{count} meanings", found.meaning_count) if found.meaning_count else ""
    if found.entries.language == upload.language:
        return dotted(named, meanings)
    advice = tr(
        "-# I guessed that these words are in {language}. To choose their `language` or another `list`, "
        "press **Undo** and import them again.",
        language=languages()[found.entries.language],
    )
    return lines(dotted(named, meanings), advice)


def _unknown_words(found: FileSummary) -> str:
    """Names the words that may be typos, or signs of a file in an encoding that the bot doesn't read."""
    has_long_words = any(length > MAX_WORD_LENGTH for length in found.lengths)
    return lines(
        trn(
            "⚠️ Check this word, which I took though it isn't in my dictionary: {words}",
            "⚠️ Check these {count} words, which I took though they aren't in my dictionary: {words}",
            found.unknown_count,
            words=", ".join([*found.first_unknown, *(["…"] if found.unknown_file else [])]),
        )
        if found.unknown_count
        else "",
        tr("-# I can't check words of more than {most} letters.", most=MAX_WORD_LENGTH)
        if has_long_words
        else "",
    )


def _skips(found: FileSummary) -> str:
    if not found.skip_count:
        return ""
    return lines(
        tr("Skipped {count}:", count=number(found.skip_count)),
        *(f"• {escaped(skip)}" for skip in found.first_skips),
        tr("The rest are in the file.") if found.skips_file else "",
    )


def _uses_of(name: str, lengths: Counter[int], games: Games) -> str:
    """How many of a list's words each game can draw a puzzle from, and how to play them."""
    return lines(*(_use_in(spec, name, lengths) for spec in games.values() if spec.list_sizes))


def _use_in(spec: GameSpec[Any], name: str, lengths: Counter[int]) -> str:
    sizes = spec.list_sizes
    span = "–".join(map(str, sorted({sizes[0], sizes[-1]})))
    if not (count := sum(lengths[size] for size in sizes)):
        return tr("No word suits {title}, which needs {span} letters.", title=spec.title, span=span)
    command = f"/{spec.name} start list:{name}"
    if option := spec.options.declared().get(spec.word_count_option):
        played = min(count, int(option.allowed[-1]))
        command = f"{command} {spec.word_count_option}:{played}"
        share = (
            tr("That plays them all.") if played == count else tr("That plays {count} of them.", count=played)
        )
    else:
        share = tr("Each round is made from one of them.")
    suits = trn(
        "**{count}** word suits {title} ({span} letters): {command}",
        "**{count}** words suit {title} ({span} letters): {command}",
        count,
        title=spec.title,
        span=span,
        command=f"`{command}`",
    )
    return f"{suits} {share}" if count > 1 else suits

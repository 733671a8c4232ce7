"""What /define answers. Only English has definitions, so a word of another language never gets one."""

from collections.abc import Sequence

from cogs.ui.names import escaped
from cogs.ui.screen import Button, Screen, control_id, dotted, lines
from data.definitions import define, has_definitions
from data.languages import DEFAULT_LANGUAGE, languages
from engine.errors import InputError
from engine.lexicon import Lexicon
from engine.messages import tr
from engine.reading import typed_or_commonest, words_in
from engine.spellings import Entry


def definition(text: str, lexicon: Lexicon) -> Screen:
    """The answer to a word that was asked about where `lexicon` is in use.

    In French, pain is bread. So its English meaning is only offered, behind a button.
    """
    words = words_in(text, lexicon.alphabet)
    if len(words) != 1 or not lexicon.alphabet.is_plain(words[0]):
        raise InputError(tr("Give one word, in the letters a to z."))
    word = words[0]
    title = typed_or_commonest(lexicon.spellings.of(word), text).upper()
    if word in lexicon.blocked or not (word in lexicon or define(word)):
        raise InputError(tr("I have no definition of that. I know English words of 3 to 9 letters."))
    if has_definitions(lexicon.language):
        if not define(word):
            raise InputError(tr("**{word}** is a valid word, but I have no definition of it.", word=title))
        return _senses(word, title)
    if word not in lexicon:
        return _senses(word, dotted(title, languages()[DEFAULT_LANGUAGE]))
    message = tr(
        "**{word}** is a valid word in {language}, but I have definitions only of English words.",
        word=title,
        language=languages()[lexicon.language],
    )
    english = Button(tr("Define the English word"), control_id("define.english", word))
    return Screen(message, rows=((english,),) if define(word) else ())


def own_definition(entries: Sequence[Entry]) -> Screen:
    title = " / ".join(entry.spelling.upper() for entry in entries)
    return Screen(
        " / ".join(escaped(entry.meaning) for entry in entries), title, tr("From this server's list.")
    )


def _senses(word: str, title: str) -> Screen:
    entries = []
    for place, sense in enumerate(define(word), 1):
        heading = f"*{sense.part}*" if sense.lemma == word else f"*{sense.part}* ({sense.lemma})"
        entries.append(f"**{place}.** {heading}: {escaped(sense.gloss)}")
    return Screen(
        lines(*entries), title, tr("From WordNet, Princeton University. Some meanings are model-written.")
    )

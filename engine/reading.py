"""Tells guesses from chat, so that chat is never answered, counted as a wrong word or stored.

A message counts as guesses if the tiles can make at least half of its words, or if it is a single word. Each
word is then judged alone. It is played if the tiles make it, or if it is a slip: a word of four letters or
more that needs just one letter which the tiles lack.

A guess that could also be talk is played only if it scores, so that it never gets a cross. That goes for the
language's everyday remarks, such as "nice", and for the words of a message that reads as a sentence.

Punctuation, formatting, mentions and emoji are not words. A message with a link, or a command for another
bot, is chat.
"""

import re
from collections.abc import Sequence

from engine.letters import Alphabet, can_make
from engine.lexicon import MIN_WORD_LENGTH, Lexicon
from engine.spellings import as_written

MAX_WORDS_PER_GUESS = 8  # in one `/guess`
MIN_SLIP_LENGTH = 4
MAX_MESSAGE_LENGTH = 400
MAX_REMARK_WORDS = 3

_LINK = re.compile(r"://|\bwww\.|\b[a-z0-9-]+\.(?:com|org|gg|io)\b|\w\.\w+/")
# Matches commands for other bots, such as !rank, .fm, ;;play and t!daily. It doesn't match an ellipsis, a
# quotation mark or strike-through.
_BOT_PREFIX = re.compile(r"\s*(?:[-!?.$%&>+;,=/\\^]{1,2}|~|[a-z]{1,3}[!?$%>])[a-z]")
_MARKUP = re.compile(r"<a?:\w+:\d+>|<(?:@[!&]?|#)\d+>|<t:-?\d+(?::\w)?>|(?<!\w):\w+:(?!\w)|@everyone|@here")
# An apostrophe inside a word keeps it whole, so that "it's" is not played as "it" and "s".
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
# Emoji that folding would turn into letters.
_LETTERLIKE = dict.fromkeys(map(ord, "™ℹⓂ"))


def words_in(text: str, alphabet: Alphabet) -> list[str]:
    """The folded words of something that is meant as a guess."""
    return _words(alphabet.fold(text.translate(_LETTERLIKE)))


def written_words(text: str) -> list[str]:
    """As `words_in`, but in lower case with their accents."""
    return _words(as_written(text.translate(_LETTERLIKE)).lower())


def typed_or_commonest(spellings: Sequence[str], text: str) -> str:
    """Of a word's right spellings, the one that is in the text if any is, and otherwise the first."""
    typed = written_words(text) if len(spellings) > 1 else ()
    return next((word for word in typed if word in spellings), spellings[0])


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(_MARKUP.sub(" ", text)) if not word.isdigit()]


def message_words(message: str, alphabet: Alphabet) -> list[str]:
    """The words of a channel message, or none if it is long, has a link or is meant for another bot."""
    lower = message.lower()
    if len(message) > MAX_MESSAGE_LENGTH or _LINK.search(lower) or _BOT_PREFIX.match(lower):
        return []
    return words_in(message, alphabet)


def lone_word(message: str, alphabet: Alphabet) -> str:
    """The word in a channel message that has exactly one, and otherwise ""."""
    words = message_words(message, alphabet)
    return words[0] if len(words) == 1 and alphabet.is_plain(words[0]) else ""


def guesses_in(message: str, letters: str, alphabet: Alphabet) -> list[str]:
    """The guesses in a channel message, or nothing if it is chat."""
    words = message_words(message, alphabet)
    made = [word for word in words if len(word) >= MIN_WORD_LENGTH and can_make(word, letters)]
    if len(made) == len(words):
        return made
    if 2 * len(made) < len(words) and len(words) > 1:
        return []
    return [word for word in words if word in made or is_near_miss(word, letters, alphabet)]


def talk_in(message: str, guesses: Sequence[str], lexicon: Lexicon) -> set[str]:
    """The words of a message that may be talk, given those that look like guesses.

    A string of letters that is no word is never talk, or a sentence could hide any number of free tries.
    """
    words = message_words(message, lexicon.alphabet)
    if any(_is_language(word, lexicon) for word in words if word not in guesses):
        return {word for word in words if _is_language(word, lexicon)}
    runs = (
        words[start : start + size + 1] for start in range(len(words)) for size in range(MAX_REMARK_WORDS)
    )
    return {word for run in runs if " ".join(run) in lexicon.remarks for word in run}


def _is_language(word: str, lexicon: Lexicon) -> bool:
    """Whether a word could belong to a sentence, as "so" and "it's" do, and a typo doesn't."""
    is_too_odd_to_guess = len(word) < MIN_WORD_LENGTH or not lexicon.alphabet.is_plain(word)
    return is_too_odd_to_guess or word in lexicon or word in lexicon.remarks


def is_near_miss(word: str, letters: str, alphabet: Alphabet) -> bool:
    """Whether a word looks like a mistaken guess: long enough, with just one letter that the tiles lack."""
    lacking = sum(max(0, word.count(letter) - letters.count(letter)) for letter in set(word))
    return lacking == 1 and len(word) >= MIN_SLIP_LENGTH and alphabet.is_plain(word)

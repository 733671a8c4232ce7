"""Reads the sources of a language that has a plain list of words, and picks its board words by their counts.

Everything specific to a language comes from its `language.toml`.
"""

import re
from collections.abc import Collection, Mapping

from data.languages import load_alphabet, read_settings
from data.scripts import hunspell
from data.scripts.accents import Endings, by_tiles, commonest_first
from data.scripts.building import Sources, read_labels
from data.scripts.counts import fold_zipf, subtitle_zipf, text_zipf
from data.scripts.packages import dictionary_packages, word_packages
from engine.letters import Alphabet
from engine.lexicon import MAX_WORD_LENGTH, MIN_WORD_LENGTH


def read_sources(language: str) -> Sources:
    settings, alphabet = read_settings(language)["build"], load_alphabet(language)
    in_text = text_zipf(language)
    listed = by_tiles((entry for package in word_packages(language) for entry in package.entries()), alphabet)
    families = read_families(language)
    in_dictionary = by_tiles((form for _, forms in families for form in forms), alphabet)
    # A dictionary knows accents and ligatures that a plain list may lack, so its spellings come first.
    spellings = (listed if settings.get("sources_have_accents", True) else {}) | in_dictionary

    used_forms = (
        form
        for headword, forms in families
        if alphabet.fold(headword) in listed
        for form in forms & in_text.keys()
    )
    words = listed.keys() | by_tiles(used_forms, alphabet).keys()
    valid = {word for word in words if MIN_WORD_LENGTH <= len(word) <= MAX_WORD_LENGTH}

    zipf = fold_zipf(subtitle_zipf(language), alphabet)
    if settings.get("counts_text"):
        # Only right spellings count, because real text has many foreign words that fold to a native one.
        right = {spelling for word in spellings.values() for spelling in word}
        counted = fold_zipf({word: value for word, value in in_text.items() if word in right}, alphabet)
        zipf |= {word: max(value, zipf.get(word, 0)) for word, value in counted.items()}
    # A form that only the dictionary has, such as hacerlo, is one that a player wouldn't think to try.
    common = {
        word for word in valid & listed.keys() if zipf.get(word, 0) >= settings["board_zipf"][str(len(word))]
    }

    headwords = by_tiles((headword for headword, _ in families), alphabet)

    def is_inflection(word: str) -> bool:
        return (
            bool(re.search(settings["inflected"], word)) if "inflected" in settings else word not in headwords
        )

    plain = {word for word in common if not is_inflection(word)} - read_labels("unfeatured", language)
    spellings = likely_spellings(valid - spellings.keys(), spellings, in_text, alphabet) | spellings
    return Sources(valid, common, zipf, is_inflection, plain, spellings)


def read_families(language: str) -> list[tuple[str, set[str]]]:
    """Each headword of the language's spelling dictionary with its forms. Empty if it has no dictionary."""
    files = [package.content() for package in dictionary_packages(language)]
    return list(hunspell.families(*files)) if files else []


def likely_spellings(
    words: Collection[str], known: Mapping[str, set[str]], in_text: Mapping[str, float], alphabet: Alphabet
) -> dict[str, set[str]]:
    """Spell words that no source does: as real text most often has them, or else by their endings."""
    if not words:
        return {}
    written, endings = by_tiles(in_text, alphabet), Endings(known)
    return {
        word: {commonest_first(written[word], in_text)[0] if word in written else endings.spell(word)}
        for word in words
    }

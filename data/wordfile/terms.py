"""Words that people use to label a list, such as "Word", "Meaning" and "Week 2". They identify headings."""

import re

# Headings of the column that holds the words, from the most certain to the least.
WORD_HEADING = re.compile(r"words?|word\(s\)")
OTHER_WORD_HEADING = re.compile(r"terms?|vocab(ulary)?|spellings?|word ?list|headwords?|lemma")
LIKELY_WORD_HEADING = re.compile(r"front|\w+[ _]words?")

# Headings of columns that say something about the words.
DETAIL_HEADINGS = frozenset(
    """definition definitions meaning meanings description translation example examples sentence hint clue
    note notes list category topic type pos level difficulty grade week unit lesson id no number count length
    score points frequency date synonym synonyms antonym antonyms pronunciation tags deck notetype
    guid""".split()
) | {"part of speech", "#"}
MEANING_HEADINGS = frozenset({"definition", "meaning", "translation"})
USUAL_HEADINGS = DETAIL_HEADINGS | {"english", "spanish", "french", "german", "dutch"}

# One of a series of lists: "Week 2", "List B", "Monday".
SERIES = re.compile(
    r"(week|wk|list|unit|lesson|set|group|level|year|grade|term|day|part|chapter|stage|phase|column|words?)"
    r"([ _#]*\d+[a-z]?| [a-z]| one| two| three| four| five| six)\b.*|(mon|tues|wednes|thurs|fri|satur|sun)day"
)
LIST_NAMES = ("words", "spellings", "vocabulary", " list")  # how the name of any other list ends

PARTS_OF_SPEECH = frozenset(
    "noun verb adjective adverb pronoun preposition conjunction interjection adj adv prep pron conj".split()
)
GRAMMAR_MARK = r"(?:n|v|vt|vi|a|adj|adv|prep|pron|conj|interj)\.(?!\w\.)"
ARTICLES = frozenset("a an the to".split())
FUNCTION_WORDS = ARTICLES | frozenset(
    "of in on at by for with from and or is are be that this these it you your my our we not".split()
)

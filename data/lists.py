"""The shipped word lists, each loaded once for a language, on first use."""

from collections.abc import Iterable, Iterator
from functools import cache

from data.files import read_lines
from data.languages import DEFAULT_LANGUAGE, language_file, load_alphabet
from engine.lexicon import Lexicon


def read_list(language: str, name: str) -> Iterator[str]:
    """The words of one of a language's lists, such as "board", in the file's order."""
    return read_lines(language_file(language, f"{name}.txt"))


def load_lexicon(language: str = DEFAULT_LANGUAGE) -> Lexicon:
    # The cache is on a function with no default argument. Otherwise `load_lexicon()` and `load_lexicon("en")`
    # would have different cache keys, and each keep a copy.
    return _load_lexicon(language)


@cache
def blocked_words(language: str = DEFAULT_LANGUAGE) -> frozenset[str]:
    """The slurs and rude words, without the cost of loading the whole lexicon."""
    return frozenset(word for name in ("slurs", "rude") for word in read_list(language, name))


def commonest_first(words: Iterable[str], language: str) -> list[str]:
    """Some words in order of use. Any that isn't a board word is a server's own choice, and comes first."""
    in_order = _words_by_use(language)
    return sorted(words, key=lambda word: in_order.find(f" {word} "))


@cache
def _words_by_use(language: str) -> str:
    """The board words between spaces, which takes a tenth of the memory of a dict."""
    return f" {' '.join(optional_list(language, 'commonest'))} "


@cache
def _load_lexicon(language: str) -> Lexicon:
    return Lexicon(
        board=read_list(language, "board"),
        accepted=read_list(language, "accepted"),
        slurs=read_list(language, "slurs"),
        # The long ones are longer than any word in the lexicon, so they can only come from a server's list.
        rude=[*read_list(language, "rude"), *optional_list(language, "long_blocked")],
        everyday=read_list(language, "everyday"),
        remarks=optional_list(language, "chat"),
        spellings=optional_list(language, "spellings"),
        language=language,
        alphabet=load_alphabet(language),
    )


def optional_list(language: str, name: str) -> list[str]:
    try:
        return list(read_list(language, name))
    except FileNotFoundError:
        return []

"""Lists every word that a Hunspell spelling dictionary accepts, from its stems and its rules for affixes."""

import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spylls.hunspell import Dictionary  # type: ignore[import-untyped]


def families(stems: bytes, rules: bytes) -> Iterator[tuple[str, set[str]]]:
    """Each headword of a `.dic` file with all its forms, by the rules of an `.aff` file: casa has casas.

    A stem with a prefix is a headword of its own, because reunión is no form of unión.
    """
    with tempfile.TemporaryDirectory() as folder:
        base = Path(folder, "index")
        base.with_suffix(".dic").write_bytes(stems)
        base.with_suffix(".aff").write_bytes(rules)
        dictionary = Dictionary.from_files(str(base))
    unusable = {dictionary.aff.NEEDAFFIX, dictionary.aff.FORBIDDENWORD}
    for entry in dictionary.dic.words:
        for headword in [entry.stem, *_prefixed(entry.stem, entry.flags, dictionary.aff)]:
            once = list(_suffixed(headword, entry.flags, dictionary.aff))
            twice = [again for form, flags in once for again in _suffixed(form, flags, dictionary.aff)]
            forms = [(headword, entry.flags), *once, *twice]
            yield headword, {form for form, flags in forms if unusable.isdisjoint(flags)}


def _prefixed(word: str, flags: Iterable[str], rules: Any) -> Iterator[str]:
    """The word with each prefix that its flags allow, but not those that only join an article, like l'."""
    for flag in flags:
        for prefix in rules.PFX.get(flag, ()):
            if prefix.add.isalpha() and word.startswith(prefix.strip) and prefix.cond_regexp.search(word):
                yield prefix.add + word.removeprefix(prefix.strip)


def _suffixed(word: str, flags: Iterable[str], rules: Any) -> Iterator[tuple[str, set[str]]]:
    """The word with each suffix that its flags allow, and the flags that allow a further one."""
    for flag in flags:
        for suffix in rules.SFX.get(flag, ()):
            if word.endswith(suffix.strip) and suffix.cond_regexp.search(word):
                yield word.removesuffix(suffix.strip) + suffix.add, suffix.flags

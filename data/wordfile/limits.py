"""How big a word list may be."""

from engine.errors import InputError
from engine.lexicon import MAX_WORDS

MAX_BYTES = 2 * 1024 * 1024


def check_size(size: int) -> None:
    """Refuses a file by its size in bytes, so that it need not be fetched."""
    if size > MAX_BYTES:
        raise InputError(f"The file is too large: the limit is {MAX_BYTES // 1024**2} MiB.")


def check_count(words: int) -> None:
    if words > MAX_WORDS:
        raise InputError(f"The file has too many words: the limit is {MAX_WORDS:,}.")

"""Reads an uploaded file in the `Worker`, and returns only what the bot needs of it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from cogs.words.uploads import Upload
from cogs.words.worker import Worker
from data.lists import load_lexicon
from data.wordfile import Column, max_unpacked_size, read_word_file
from db.stored_list import StoredList
from db.word_lists import DENIED

WORDS_IN_REPORT, SKIPS_IN_REPORT, UNKNOWN_IN_REPORT = 30, 8, 30


@dataclass(frozen=True, slots=True)
class FileSummary:
    """A `WordFile` as a few objects. The 100,000 of a long file would be slow to pass between processes."""

    entries: StoredList
    first_words: tuple[str, ...]
    meaning_count: int
    unknown_count: int  # of the words that the dictionary lacks
    first_unknown: tuple[str, ...]
    lengths: Counter[int]  # how many words there are of each length
    skip_count: int
    first_skips: tuple[str, ...]
    # A line for every skip and for every unknown word, if they are more than the first ones.
    skips_file: bytes | None
    unknown_file: bytes | None
    columns: tuple[Column, ...]  # that the words were taken from
    other_columns: tuple[Column, ...]  # that hold words too, and could be chosen instead

    @property
    def word_count(self) -> int:
        return self.lengths.total()


async def read_upload(worker: Worker, upload: Upload, column: str | None) -> FileSummary:
    """Raises what `read_word_file` does."""
    return await worker.run(partial(_read, upload, column), input_size=max_unpacked_size(upload.content))


def _read(upload: Upload, column: str | None) -> FileSummary:
    lexicon = load_lexicon(upload.language)
    blocked = () if upload.name == DENIED else lexicon.blocked
    file = read_word_file(
        upload.content, blocked, column=column, lexicon=lexicon, guess_language=upload.is_guessed
    )
    entries, skips = StoredList.of(file.entries, file.language), [str(skip) for skip in file.skipped]
    return FileSummary(
        entries=entries,
        first_words=tuple(entries.words.split(maxsplit=WORDS_IN_REPORT)[:WORDS_IN_REPORT]),
        meaning_count=sum(bool(entry.meaning) for entry in file.entries),
        unknown_count=len(file.unknown),
        first_unknown=file.unknown[:UNKNOWN_IN_REPORT],
        lengths=Counter(len(file.tiles_of(entry)) for entry in file.entries),
        skip_count=len(skips),
        first_skips=tuple(skips[:SKIPS_IN_REPORT]),
        skips_file=_as_file(skips) if skips[SKIPS_IN_REPORT:] else None,
        unknown_file=_as_file(file.unknown) if file.unknown[UNKNOWN_IN_REPORT:] else None,
        columns=file.columns,
        other_columns=file.other_columns,
    )


def _as_file(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\r\n" for line in lines).encode()

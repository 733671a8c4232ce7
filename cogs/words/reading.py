"""Reads an uploaded file in the `Worker`, and returns only what the bot needs of it."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

from cogs.words.worker import Worker
from data.lists import load_lexicon
from data.wordfile import Column, max_unpacked_size, read_word_file

WORDS_IN_REPORT, SKIPS_IN_REPORT = 30, 8


@dataclass(frozen=True, slots=True)
class FileSummary:
    """A `WordFile` as a few objects. The 100,000 of a long file would be slow to pass between processes."""

    words: str  # sorted, with spaces between
    first_words: tuple[str, ...]
    lengths: Counter[int]  # how many words there are of each length
    skip_count: int
    first_skips: tuple[str, ...]
    skips_file: bytes | None  # a line for every skip, if they are more than `first_skips`
    columns: tuple[Column, ...]  # that the words were taken from
    other_columns: tuple[Column, ...]  # that hold words too, and could be chosen instead

    @property
    def word_count(self) -> int:
        return self.lengths.total()


async def read_upload(
    worker: Worker, content: bytes, language: str, column: str | None, *, keep_blocked: bool
) -> FileSummary:
    """Read a file of words in a language. Raises what `read_word_file` does."""
    job = partial(_read, content, language, column, keep_blocked)
    return await worker.run(job, input_size=max_unpacked_size(content))


def _read(content: bytes, language: str, column: str | None, keep_blocked: bool) -> FileSummary:
    lexicon = load_lexicon(language)
    file = read_word_file(content, () if keep_blocked else lexicon.blocked, column=column, lexicon=lexicon)
    skips = [str(skip) for skip in file.skipped]
    return FileSummary(
        words=" ".join(file.words),
        first_words=file.words[:WORDS_IN_REPORT],
        lengths=Counter(map(len, file.words)),
        skip_count=len(skips),
        first_skips=tuple(skips[:SKIPS_IN_REPORT]),
        skips_file="".join(f"{skip}\r\n" for skip in skips).encode() if skips[SKIPS_IN_REPORT:] else None,
        columns=file.columns,
        other_columns=file.other_columns,
    )

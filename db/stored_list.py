"""A server's word list, in the form in which it is stored and passed between processes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.letters import A_TO_Z
from engine.spellings import Entry


class StoredList(NamedTuple):
    """A list as a few texts, because 100,000 objects would be slow to read, write and pickle."""

    words: str = ""  # each entry's spelling, in alphabetical order, with a space between each
    details: str = ""  # a line for each entry with an article or a meaning: its three fields, between tabs
    language: str = ""  # empty if the list has none

    @classmethod
    def of(cls, entries: Iterable[Entry], language: str = "") -> "StoredList":
        ordered = sorted(entries, key=lambda entry: (A_TO_Z.fold(entry.spelling), entry.spelling))
        return cls(
            " ".join([entry.spelling for entry in ordered]),
            "\n".join(["\t".join(entry) for entry in ordered if entry.article or entry.meaning]),
            language,
        )

    @property
    def size(self) -> int:
        """The number of entries, without the cost of splitting the text."""
        return self.words.count(" ") + 1 if self.words else 0

    @property
    def characters(self) -> int:
        return len(self.words) + len(self.details)

    def entries(self) -> dict[str, Entry]:
        """Every entry in order, by its spelling in lower case."""
        detailed = {entry.spelling: entry for entry in self.detailed_entries()}
        return {
            spelling.lower(): detailed.get(spelling) or Entry(spelling) for spelling in self.words.split()
        }

    def detailed_entries(self) -> Iterator[Entry]:
        return (Entry(*line.split("\t")) for line in self.details.split("\n") if line)

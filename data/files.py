"""Reads the files that ship in this package, wherever it is installed."""

from collections.abc import Iterator
from importlib.resources import files
from io import BytesIO, TextIOWrapper


def read_bytes(name: str) -> bytes:
    return files("data").joinpath(name).read_bytes()


def read_lines(name: str) -> Iterator[str]:
    """A text file's lines, without blank ones and `#` comments."""
    # Read at once. A thread that keeps reading small pieces can stop the event loop from getting its turn.
    with TextIOWrapper(BytesIO(read_bytes(name)), encoding="utf-8") as file:
        for line in file:
            if entry := line.partition("#")[0].strip():
                yield entry

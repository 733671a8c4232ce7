"""Converts a file of any supported format to tables. Its content decides the format, not its name."""

from data.wordfile.decoding import decode
from data.wordfile.formats import json_file, office, text
from data.wordfile.limits import MAX_UNPACKED_BYTES, ReadLimits
from data.wordfile.tables import Table


def max_unpacked_size(content: bytes) -> int:
    """The most bytes that reading a file may have to go through. A small xlsx can hold a long list."""
    return MAX_UNPACKED_BYTES if content.startswith(office.SIGNATURE) else len(content)


def read_tables(content: bytes) -> list[Table]:
    limits = ReadLimits()
    if content.startswith(office.SIGNATURE):
        return office.read(content, limits)
    decoded = decode(content)
    unfenced = decoded.rstrip().removeprefix("```json").removesuffix("```")  # as copied from a chat
    if json_file.is_json(unfenced):
        return json_file.read(unfenced, limits)
    return text.read(decoded, limits)

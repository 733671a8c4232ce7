"""Reads the files that a tab sends with a command or a form."""

from base64 import b64decode
from collections.abc import Iterable

from cli.demo.world import Json
from engine.errors import InputError

File = tuple[str, bytes]

MAX_FILE_BYTES = 10 * 2**20


def read_files(sent: Iterable[Json]) -> list[File]:
    files = [(str(file["name"]), b64decode(file["base64"])) for file in sent]
    for name, data in files:
        if len(data) > MAX_FILE_BYTES:
            raise InputError(f"{name} is too large. Discord takes files of up to {MAX_FILE_BYTES >> 20} MB.")
    return files

"""The settings, read once from the environment and from a .env file in the working folder."""

import io
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream
from platformdirs import user_data_path

from data.wordfile.decoding import decode
from db.shards import Shards
from engine.errors import InputError

NO_TOKEN = """\
DISCORD_TOKEN is not set. To get a token:
  1. At https://discord.com/developers/applications press New Application.
  2. Under Bot, turn on Message Content Intent, then press Reset Token.
  3. Put it in a file named .env in this folder:  DISCORD_TOKEN=your-token"""
_BLANK_BYTES = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"  # whitespace, NUL, and the bytes of byte-order marks


@dataclass(frozen=True, slots=True)
class Settings:
    token: str = field(default="", repr=False)
    database_url: str = field(default="", repr=False)
    shards: Shards | None = None  # None means all shards, as many as Discord recommends
    health_host: str = "127.0.0.1"
    health_port: int | None = None


def data_folder() -> Path:
    """Where this user's default database, demo and saved options are kept."""
    return user_data_path("twistbot", appauthor=False)


def load_settings() -> Settings:
    """Read the settings. A non-empty environment variable overrides the same name in .env."""
    return parse_settings({**_read_env_file(Path(".env")), **{k: v for k, v in os.environ.items() if v}})


def parse_settings(environment: Mapping[str, str | None]) -> Settings:
    def value(name: str) -> str:
        # Strip quotes: Docker's --env-file keeps them, and some editors turn them into curly ones.
        return (environment.get(name) or "").strip().strip("'\"‘’“”").strip()

    token = value("DISCORD_TOKEN").removeprefix("Bot ")
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise InputError(
            "DISCORD_TOKEN has a space or a stray character in it. Copy it again from the portal."
        )
    default_file = data_folder() / "twistbot.db"
    return Settings(
        token,
        value("DATABASE_URL") or f"sqlite:///{default_file}",
        _shards(value("SHARD_COUNT"), value("SHARD_IDS")),
        value("HEALTH_HOST") or "127.0.0.1",
        _number("HEALTH_PORT", value("HEALTH_PORT"), 1, 65535) if value("HEALTH_PORT") else None,
    )


def _read_env_file(path: Path) -> Mapping[str, str | None]:
    try:
        content = path.read_bytes() if path.is_file() else b""
        # Detect the encoding, because Windows editors may save with a byte-order mark or as UTF-16.
        text = decode(content) if content.strip(_BLANK_BYTES) else ""
    except OSError as error:
        raise InputError(f"Can't read .env: {error.strerror}.") from None
    except InputError as error:
        cause = str(error).partition(". ")[0]
        raise InputError(f"Can't read .env. {cause}. Save it as plain text, in UTF-8.") from None
    values = {}
    # Variables are not expanded, because a password may contain "${".
    for line in parse_stream(io.StringIO(text)):
        # A bad line is an error, because skipping it could start the bot on the wrong database. The message
        # doesn't quote the line, which may hold a secret.
        if line.error or (line.key and not line.key.isidentifier()):
            source = line.original.string
            number = line.original.line + source[: -len(source.lstrip())].count("\n")
            raise InputError(f"Line {number} of .env must look like NAME=value, with any quotes closed.")
        if line.key:
            values[line.key.upper()] = line.value
    return values


def _shards(count_text: str, ids_text: str) -> Shards | None:
    if not count_text:
        if ids_text:
            raise InputError("SHARD_IDS needs SHARD_COUNT too: the number of shards across all processes.")
        return None
    count = _number("SHARD_COUNT", count_text, 1, 4096)
    ids = {_number("Each of SHARD_IDS", part, 0, count - 1) for part in ids_text.replace(",", " ").split()}
    return Shards(count, tuple(sorted(ids) or range(count)))


def _number(name: str, text: str, minimum: int, maximum: int) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10 and minimum <= int(text) <= maximum):
        raise InputError(f"{name} must be a whole number from {minimum} to {maximum}, not {text[:20]!r}.")
    return int(text)

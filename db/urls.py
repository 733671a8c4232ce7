"""Turns a DATABASE_URL into a database."""

import os
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

from db.database import Database
from db.sqlite import Sqlite
from engine.errors import InputError

_FORMS = "sqlite:///relative.db, sqlite:////absolute.db or postgresql://user:password@host/database"


def database_at(url: str, subject: str = "DATABASE_URL") -> Database:
    """The database that a URL names, not yet connected.

    A bad URL raises InputError, whose message calls it `subject`. The message never quotes the URL, which may
    hold a password.
    """
    scheme, _, rest = url.partition("://")
    if not url.isprintable():
        raise InputError(f"{subject} has a stray character in it. Write a path with forward slashes.")
    if scheme == "sqlite" and rest.startswith("/") and rest not in ("/", "/:memory:"):
        return Sqlite(_file_at(rest[1:], subject))
    if scheme not in ("postgresql", "postgres"):
        raise InputError(f"{subject} must look like {_FORMS}.")
    if not _is_well_formed(url):
        raise InputError(f"{subject} has a bad host or port. Percent-encode any signs in its password.")
    if not find_spec("asyncpg"):
        raise InputError(
            f"{subject} is PostgreSQL, which needs an extra. In twistbot's folder: pip install '.[postgres]'"
        )
    from db.postgres import Postgres

    return Postgres(url)


def _file_at(text: str, subject: str) -> Path:
    try:
        os.fsencode(text)
        return Path(text).expanduser()
    except UnicodeError:
        raise InputError(
            f"{subject} has letters that this system's locale lacks. Set LANG=C.UTF-8."
        ) from None
    except RuntimeError:
        raise InputError(f"{subject} names the home folder of an unknown user. Give the full path.") from None


def _is_well_formed(url: str) -> bool:
    """Whether a PostgreSQL URL has valid ports, and at most one @, which comes before the host.

    If a password has an unescaped @, /, ? or #, the rest of it would be read as the host or the database's
    name, and would be logged.
    """
    try:
        _, at, hosts = urlsplit(url).netloc.rpartition("@")
        for host in hosts.split(","):
            urlsplit(f"//{host}").port  # noqa: B018 (reading it checks it)
    except ValueError:
        return False
    return url.count("@") == len(at)

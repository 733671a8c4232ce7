"""Databases as each release left them, and ways to look at one without twistbot's own code."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import aclosing, closing
from pathlib import Path

from db import schema
from db.urls import database_at
from tests.db.samples import fetch

RELEASES = {"1.0.0": 1, "1.1.0": 2}  # the schema of each
# It is as long as the shortest sealed token, and of the same letters.
SECRET = "gAAAAAB" + "sealed-TOKEN_" * 7 + "=="
# Some of these rows stay, and some are deleted and linger in free pages.
LEAVE_SECRETS = f"""
    PRAGMA secure_delete = OFF;
    WITH RECURSIVE ids (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < 500)
    INSERT INTO board_tokens SELECT id, 0, 0, '{SECRET}' FROM ids;
    DELETE FROM board_tokens WHERE round_id > 5;
"""


def release_file(release):
    return Path(__file__).parents[1] / "releases" / f"{release}.db"


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def crash_after(path, script):
    """Commit some SQL in a process that is then killed, so that the change is only in the -wal."""
    program = (
        "import sqlite3, sys; file = sqlite3.connect(sys.argv[1]); file.executescript(sys.argv[2]);"
        "print(flush=True); input()"
    )
    command = [sys.executable, "-c", program, path, f"PRAGMA journal_mode = WAL; {script}"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.kill()
    assert process.returncode == -signal.SIGKILL
    assert Path(f"{path}-wal").stat().st_size


def rows_in(path):
    """Each table's rows, in the file alone and not in any -wal."""
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as file:
        tables = file.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {table: sorted(file.execute(f'SELECT * FROM "{table}"'), key=repr) for (table,) in tables}


async def rows_at(url):
    """Each table's rows, in either kind of database."""
    sql = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
    if url.startswith("sqlite"):
        sql = "SELECT name FROM sqlite_master WHERE type = 'table'"
    async with aclosing(database_at(url)) as database:
        return {
            table: sorted(await fetch(database, f"SELECT * FROM {table}"), key=repr)
            for (table,) in await fetch(database, sql)
        }


async def install_release(release, url):
    """Make an empty database hold what that release stored, in its format."""
    if url.startswith("sqlite"):
        shutil.copyfile(release_file(release), url.removeprefix("sqlite:///"))
        return
    stored = rows_in(release_file(release))

    async def fill(connection):
        await schema.apply_migrations(connection, await schema.locked_version(connection), RELEASES[release])
        for table in schema.tables_at(RELEASES[release]):
            await connection.insert(table, stored.get(table, []))

    async with aclosing(database_at(url)) as database:
        await database.write(fill)


def bytes_in(folder):
    """The contents of a folder's files, less those that are only locks."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {
        path.name: path.read_bytes()
        for path in files
        if path.parent.suffix != ".locks" and not path.name.endswith("-shm")
    }


def has_secret(path, length=12):
    """Whether any stretch of `SECRET` of that length is in the file's bytes."""
    content = path.read_bytes()
    return any(SECRET[at : at + length].encode() in content for at in range(len(SECRET) - length + 1))

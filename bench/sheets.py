"""The memory that a large server's export, workbook and reset take: `python -m bench.sheets`.

A manager uses each on a real bot process, which is started afresh for each, so that its peak is that
command's own. Meanwhile other servers play races, and their finds are timed to the board. The rows in the
files are counted against the database, and the reset must leave none of them.
"""

import argparse
import asyncio
import tempfile
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import aclosing
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from bench import large_server
from bench.compare import export
from bench.load import percentile
from bench.races import positive
from bench.rig import Rig, open_rig, run_and_exit
from bench.table import Table
from db.urls import database_at
from engine.game import SECOND
from tests.loopback import Interaction, Message, User, until

PLAYERS, RACES, ROUND_SECONDS, IDLE_SECONDS = 20_000, 20, 10, 10
SETTLE_SECONDS = 2  # for the bot to note that its final boards are up, so that a restart doesn't repeat them
TOKEN_SECONDS = 15 * 60  # after this long, the bot could no longer answer
TIME_LIMIT = 30 * 60
SCORE_TABLES = ("results", "totals", "ratings", "runs", "tries")
WORKBOOK_BUTTON = "Excel workbook"

Files = dict[str, bytes]


class Manager:
    """Uses the commands, and returns the files that they send."""

    def __init__(self, user: User) -> None:
        self._user = user
        self.offer: Message | None = None  # the export's message that has the workbook's button

    async def wait(self) -> Files:
        await asyncio.sleep(IDLE_SECONDS)
        return {}

    async def export(self) -> Files:
        asked = self._user.slash("scores export")
        files = await _every_file(asked)
        self.offer = next((each for each in _messages(asked) if WORKBOOK_BUTTON in each.buttons), None)
        return files

    async def workbook(self) -> Files:
        assert self.offer
        return await _every_file(self._user.click(self.offer, WORKBOOK_BUTTON), skip=self.offer)

    async def reset(self) -> Files:
        question = (await self._user.slash("scores reset")).message
        assert question
        pressed = self._user.click(question, "Reset everyone")
        await until(lambda: "scores are removed" in question.text, TOKEN_SECONDS, "the reset")
        return await _every_file(pressed)


def _messages(interaction: Interaction) -> list[Message]:
    return [message for message in (interaction.message, *interaction.follow_ups) if message]


async def _every_file(interaction: Interaction, skip: Message | None = None) -> Files:
    """The files that answer an interaction, once the last part has come."""

    def complete() -> Files | None:
        sent = [each for each in _messages(interaction) if each.files and each is not skip]
        if not sent or ("Part" in sent[-1].text and f"Part {len(sent)} of {len(sent)}" not in sent[-1].text):
            return None
        return {name: content for message in sent for name, content in message.files.items()}

    return await until(complete, TOKEN_SECONDS, "the files")


def rows_in(name: str, content: bytes) -> int:
    """The number of rows in a CSV file, a zipped one or a workbook, without its headings."""
    if name.endswith(".csv"):
        return content.count(b"\r\n") - 1
    with ZipFile(BytesIO(content)) as archive:
        if name.endswith(".xlsx"):
            return archive.read("xl/worksheets/sheet1.xml").count(b"</row>") - 1
        [inner] = archive.namelist()
        return rows_in(inner, archive.read(inner))


async def measure(rig: Rig, tables: Sequence[Table], label: str, use: Callable[[], Awaitable[Files]]) -> int:
    """Print a line of figures for one command. Returns the number of rows in its files."""

    async def timed() -> tuple[Files, float]:
        return await use(), time.monotonic()

    async def play(table: Table) -> None:
        while not command.done():
            await table.play_round(ROUND_SECONDS)

    await asyncio.sleep(SETTLE_SECONDS)
    await rig.bot.terminate()
    await rig.bot.start()
    began, command = time.monotonic(), asyncio.create_task(timed())
    (files, ended), *_ = await asyncio.gather(command, *map(play, tables))
    waits = sorted(find.latency for table in tables for find in table.finds if began <= find.sent_at <= ended)
    rows = sum(rows_in(name, content) for name, content in files.items())
    cells = (
        label,
        f"{rows:,}",
        f"{len(files)}, {sum(map(len, files.values())) / 2**20:.1f} MiB",
        f"{ended - began:.0f} s",
        f"{rig.bot.usage().peak_mib:.0f} MiB",
        f"{percentile(waits, 0.95):.2f}, {waits[-1]:.2f} s" if waits else "none",
    )
    print(f"| {' | '.join(cells)} |", flush=True)
    return rows


async def run(players: int, races: int = RACES, url: str = "", tree: Path | None = None) -> bool:
    """Returns whether every file had all of its rows, the reset left none, and the races lost nothing."""
    async with open_rig(races + 1, url, tree) as rig:
        home, *others = rig.world.channels
        async with aclosing(database_at(rig.bot.settings["DATABASE_URL"])) as database:
            await large_server.fill(database, int(home.guild or 0), players, int(time.time() * SECOND))

        async def count_scores() -> dict[str, int]:
            sql = f"SELECT COUNT(*) FROM {{}} WHERE guild_id = {home.guild}"
            return {table: (await rig.fetch(sql.format(table)))[0][0] for table in SCORE_TABLES}

        stored, manager = await count_scores(), Manager(User(home, "manager", admin=True))
        tables = [Table(channel, seed) for seed, channel in enumerate(others)]
        rig.seat(tables)
        print(f"{players:,} players:", ", ".join(f"{count:,} {table}" for table, count in stored.items()))
        print("| Command | Rows | Files | Takes | Peak memory | Others' finds: p95, worst |")
        print("|---|--:|--:|--:|--:|--:|")
        await measure(rig, tables, "None", manager.wait)
        checks = [await measure(rig, tables, "Export", manager.export) == stored["results"]]
        if manager.offer or not tree:  # an earlier revision may have no workbook
            checks.append(await measure(rig, tables, "Workbook", manager.workbook) == stored["results"])
        checks.append(await measure(rig, tables, "Reset", manager.reset) == sum(stored.values()))
        return await rig.audit(tables) and all(checks) and not any((await count_scores()).values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("url", nargs="?", default="", help="an empty database (a scratch SQLite file)")
    parser.add_argument("--players", type=positive, default=PLAYERS, help=f"in the server ({PLAYERS})")
    parser.add_argument("--revision", help="measure this git revision's bot instead of the working tree's")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch) if options.revision else None
        if tree:
            export(options.revision, tree)
        run_and_exit(run(options.players, url=options.url, tree=tree), TIME_LIMIT)


if __name__ == "__main__":
    main()

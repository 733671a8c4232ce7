"""Runs the demo as a process, with its data in a folder of the test's own."""

import asyncio
import sys
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE

PROJECT = Path(__file__).parents[2]
BOT = (sys.executable, PROJECT / "bot.py")


@dataclass
class Demo:
    url: str
    said: str


def environment(home):
    return {"HOME": str(home), "XDG_DATA_HOME": str(home / "data"), "PYTHONUTF8": "1"}


@asynccontextmanager
async def demo_process(home, *arguments, program=(*BOT, "demo"), **settings):
    """It must stop cleanly when told to, having logged no traceback."""
    with (home / "demo.log").open("a+") as log:
        process = await asyncio.create_subprocess_exec(
            *program, *arguments, cwd=home, env=environment(home) | settings, stdout=PIPE, stderr=log
        )
        try:
            said = line = ""
            while not line.startswith("Open http"):
                said += (line := (await asyncio.wait_for(process.stdout.readline(), 120)).decode())
                assert line, said + (home / "demo.log").read_text()
            yield Demo(line.split()[1], said)
        finally:
            if process.returncode is None:
                process.terminate()
            status = await asyncio.wait_for(process.wait(), 60)
    logged = (home / "demo.log").read_text()
    assert (status, "Traceback" in logged) == (0, False), logged

"""What needs a real pipe, terminal or process."""

import os
import select
import subprocess
import sys
from io import BytesIO, StringIO, TextIOWrapper
from pathlib import Path

import pytest

from cogs.ui.console import MAX_LINE_BYTES, Console
from engine.errors import InputError

ROOT = Path(__file__).parents[2]
PATIENCE = 30  # seconds

needs_a_terminal = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")


def python(code):
    return [sys.executable, "-c", f"from cogs.ui.console import Console\n{code}"]


def read_until(keyboard, ending):
    seen = b""
    while ending not in seen:
        assert select.select([keyboard], [], [], PATIENCE)[0], seen
        seen += os.read(keyboard, 4096)
    return seen


@pytest.fixture
def terminal():
    keyboard, device = os.openpty()
    yield keyboard, device
    os.close(keyboard)
    os.close(device)


def test_an_overlong_line_is_refused_and_the_next_is_read():
    longest = b"b" * MAX_LINE_BYTES
    console = Console(BytesIO(b"a" * 10**6 + b"\n" + longest + b"\nlast"), StringIO())
    with pytest.raises(InputError, match="too long"):
        console.ask("")
    assert [console.ask(""), console.ask("")] == [longest.decode(), "last"]
    with pytest.raises(EOFError):
        console.ask("")


def test_piped_bytes_can_neither_crash_nor_drive_the_screen():
    out = TextIOWrapper(BytesIO(), encoding="ascii", newline="\n")
    Console(BytesIO(b"\xff\x1b[2Jcod\r\n"), out).ask("> ")
    assert out.buffer.getvalue() == b"> ? [2Jcod\n"


@needs_a_terminal
def test_the_prompt_ticks_and_half_a_word_is_dropped(terminal, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    keyboard, device = terminal
    ticks = iter([2001, 1001, 0])  # a millisecond before each second, so that no wait is long
    os.write(keyboard, b"hal")
    read_until(keyboard, b"hal")
    with open(device, "rb", 0, closefd=False) as source, open(device, "w", closefd=False) as out:
        console = Console(source, out, lambda: -next(ticks))
        with pytest.raises(TimeoutError):
            console.ask_before(0, iter("321").__next__)
        assert read_until(keyboard, b"1\x1b8") == b"3\x1b7\r2\x1b8\x1b7\r1\x1b8"
        os.write(keyboard, b"next\n")
        assert console.ask("") == "next"


def test_time_runs_out_on_a_silent_pipe_and_the_process_exits_cleanly():
    code = "c = Console.standard()\ntry: c.ask_before(c.now() + 50, str)\nexcept TimeoutError: print('up')"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(python(code), cwd=ROOT, text=True, **pipes) as process:
        assert process.wait(PATIENCE) == 0
        assert (process.stdout.read(), process.stderr.read()) == ("up\n", "")


@needs_a_terminal
def test_a_secret_is_not_echoed(terminal):
    keyboard, device = terminal
    code = "print(Console.standard().ask_hidden('Secret: ')[::-1])"
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), device)
    with subprocess.Popen(python(code), cwd=ROOT, start_new_session=True, **streams):
        read_until(keyboard, b"Secret: ")
        os.write(keyboard, b"team\n")
        assert b"team" not in read_until(keyboard, b"maet")


def test_importing_the_verbs_loads_neither_discord_nor_the_words():
    code = (
        "import sys, cli.solve, data.lists\n"
        "print({'discord', 'PIL'} & set(sys.modules), data.lists._load_lexicon.cache_info().misses)"
    )
    assert subprocess.check_output(python(code), cwd=ROOT, text=True, timeout=PATIENCE) == "set() 0\n"

"""Terminal input and output for games: reads lines from a keyboard or a pipe, with an optional deadline."""

import getpass
import os
import sys
import time
from collections.abc import Callable
from io import BytesIO
from queue import Empty, SimpleQueue
from threading import Thread
from typing import BinaryIO, TextIO

from engine.errors import InputError
from engine.game import SECOND

MAX_LINE_BYTES = 1000  # a longer line is refused

_SAVE_CURSOR, _RESTORE_CURSOR, _CLEAR_LINE = "\x1b7", "\x1b8", "\r\x1b[K"


def _steady_clock() -> int:
    return round(time.monotonic() * SECOND)


class Console:
    def __init__(self, source: BinaryIO, out: TextIO, clock: Callable[[], int] = _steady_clock) -> None:
        self.now = clock
        self._source, self._out = source, out
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._is_reading = False
        # Windows Terminal understands escape codes, but sets no TERM.
        is_capable = os.environ.get("TERM", "dumb") != "dumb" or "WT_SESSION" in os.environ
        has_escapes = out.isatty() and is_capable
        self._has_colour = has_escapes and not os.environ.get("NO_COLOR")
        self._redraws = has_escapes and source.isatty()

    @classmethod
    def standard(cls) -> "Console":
        # Open a separate reader on stdin, because Python aborts at exit if a thread is still blocked on
        # `sys.stdin.buffer`.
        source = os.fdopen(sys.stdin.fileno(), "rb", closefd=False) if sys.stdin else BytesIO()
        return cls(source, sys.stdout)

    def say(self, *lines: str) -> None:
        self._write("".join(f"{line}\n" for line in lines))

    def shaded(self, text: str, background: int) -> str:
        """White on one of the 256 terminal colours, or plain where there is no colour."""
        return f"\x1b[97;48;5;{background}m{text}\x1b[0m" if self._has_colour else text

    def ask(self, prompt: str) -> str:
        """The next line, however long it takes. Raises EOFError if there are no more."""
        self._write(prompt)
        return self._accept(self._next_line())

    def ask_before(self, deadline: int, prompt: Callable[[], str]) -> str:
        """As `ask`, but raises TimeoutError at the deadline, and redraws the prompt each second."""
        self._write(prompt())
        while (left := deadline - self.now()) > 0:
            try:
                return self._accept(self._next_line((left % SECOND or SECOND) / SECOND))
            except Empty:
                if self._redraws:
                    self._write(f"{_SAVE_CURSOR}\r{prompt()}{_RESTORE_CURSOR}")
        self._drop_unfinished_line()
        raise TimeoutError

    def ask_hidden(self, prompt: str) -> str:
        """As `ask`, but the answer is never shown."""
        if not self._source.isatty():
            self._write(prompt)
            return self._accept(self._next_line(), is_secret=True)
        try:
            return getpass.getpass(prompt)
        except UnicodeDecodeError:
            raise InputError("That could not be read as text.") from None

    def _write(self, text: str) -> None:
        encoding = self._out.encoding or "utf-8"
        self._out.write(text.encode(encoding, "replace").decode(encoding))
        self._out.flush()

    def _next_line(self, timeout: float | None = None) -> bytes:
        # Read in a thread, which is the only way to time out a read that works on every platform.
        if not self._is_reading:
            self._is_reading = True
            Thread(target=self._read_line, daemon=True).start()
        line = self._lines.get(timeout=timeout)
        self._is_reading = False
        return line

    def _read_line(self) -> None:
        """Read one line into the queue. Of an overlong line, keep only enough to show that it is too long."""
        try:
            line = part = self._source.readline(MAX_LINE_BYTES + 1)
            while len(part) > MAX_LINE_BYTES and not part.endswith(b"\n"):
                part = self._source.readline(MAX_LINE_BYTES + 1)
        except OSError:  # the terminal has gone
            line = b""
        self._lines.put(line)

    def _accept(self, line: bytes, *, is_secret: bool = False) -> str:
        """Decode a line that was read, and echo it if needed.

        Raises EOFError, or InputError if it is too long.
        """
        if not line:
            raise EOFError
        is_too_long = len(line.removesuffix(b"\n")) > MAX_LINE_BYTES
        text = line.decode(errors="replace").strip()
        if not (self._source.isatty() and self._out.isatty()):
            # With a pipe, no terminal echoes the line. Print it, so that a transcript reads like the game.
            self.say("" if is_secret or is_too_long else "".join(c if c.isprintable() else " " for c in text))
        elif self._redraws:
            self._write(_CLEAR_LINE)  # the prompt may have been redrawn just after Enter was pressed
        if is_too_long:
            raise InputError(f"That line is too long: the most is {MAX_LINE_BYTES:,} bytes.")
        return text

    def _drop_unfinished_line(self) -> None:
        """Discard unread typing. Half a word, typed as time ran out, would otherwise go to the shell."""
        if sys.platform != "win32" and self._source.isatty():
            import termios

            termios.tcflush(self._source, termios.TCIFLUSH)

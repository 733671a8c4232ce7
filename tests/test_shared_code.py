"""Shared code names no game. import-linter sees only imports; this reads every word."""

import re
from pathlib import Path

from bot import GAMES

ROOT = Path(__file__).parent.parent
SOURCE = ("cli", "cogs", "data", "db", "engine")
MAY_NAME_A_GAME = ("cogs/games/", "engine/games/", "data/jotto.py", "data/scripts/")


def mentions(text):
    """The numbers of the lines that name a game. The bot's own name doesn't count."""
    names = re.compile("|".join(re.escape(n) for s in GAMES.values() for n in (s.name, s.title)), re.I)
    lines = re.sub("twistbot", "", text, flags=re.I).splitlines()
    return [number for number, line in enumerate(lines, 1) if names.search(line)]


def test_a_name_is_seen_in_any_spelling():
    assert mentions("TwistBot\nload_wheels()\nJOTTO_LENGTH\n# twistbot's TextTwist") == [2, 3, 4]


def test_no_shared_module_names_a_game():
    paths = (path for top in SOURCE for kind in ("*.py", "*.sql") for path in (ROOT / top).rglob(kind))
    names = [path.relative_to(ROOT).as_posix() for path in paths]
    shared = [name for name in names if not name.startswith(MAY_NAME_A_GAME)]
    assert "engine/game.py" in shared
    assert [f"{name}:{n}" for name in shared for n in mentions((ROOT / name).read_text("utf-8"))] == []

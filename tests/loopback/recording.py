"""Writes down the bot's requests, so that they can be checked against Discord's OpenAPI description.

If RECORD_REQUESTS names a folder, each test process adds a file to it, with one JSON line for each
request: [method, path, body]. The body is null where there is none.
"""

import json
import os
from pathlib import Path
from typing import Any

SETTING = "RECORD_REQUESTS"


def is_recording() -> bool:
    return bool(os.environ.get(SETTING))


def record(method: str, path: str, body: Any) -> None:
    if not is_recording():
        return
    folder = Path(os.environ[SETTING])
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / f"requests-{os.getpid()}.jsonl").open("a", encoding="utf-8") as lines:
        print(json.dumps([method, path, None if body == {} else body]), file=lines)

"""JSON, by orjson where it is installed, which leaves more of the CPU to a bot under load.

orjson refuses a lone surrogate, which Discord passes on, so such text goes through the standard library.
"""

import json
from typing import Any

try:
    import orjson as _fast
except ImportError:
    _fast = None  # type: ignore[assignment]


def dumps(value: Any) -> bytes:
    try:
        return _fast.dumps(value) if _fast else json.dumps(value).encode()
    except TypeError:
        return json.dumps(value).encode()


def loads(text: str | bytes) -> Any:
    try:
        return (_fast or json).loads(text)
    except ValueError:
        return json.loads(text)

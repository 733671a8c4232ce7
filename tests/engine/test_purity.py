import ast
import sys
from pathlib import Path

import engine

ALLOWED = (sys.stdlib_module_names - {"asyncio", "time", "sqlite3"}) | {"engine"}


def imports_in(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_the_engine_imports_only_itself_and_the_quiet_standard_library():
    files = Path(engine.__file__).parent.rglob("*.py")
    imports = {(path.name, name) for path in files for name in imports_in(path)}
    assert ("rules.py", "random") in imports
    assert {(file, name) for file, name in imports if name not in ALLOWED} == set()

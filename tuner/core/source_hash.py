"""Fingerprints of source code. A version number does not change with every edit."""

import hashlib
import os
import time
from functools import cache
from pathlib import Path

_PACKAGE, _IMPORTED = Path(__file__).parents[1], time.time()


def _sources(folder: Path) -> list[str]:
    """List a folder's Python files as text, since hundreds of `Path`s slow every command."""
    found: list[str] = []
    for inside, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != "__pycache__"]
        found += (f"{inside}{os.sep}{name}" for name in names if name.endswith(".py"))
    return sorted(found)


def digest(*folders: Path, salt: str = "") -> str:
    found = hashlib.sha256(salt.encode())
    for folder in folders:
        for path in _sources(folder):
            with open(path, "rb") as file:  # noqa: PTH123
                found.update(file.read().replace(b"\r\n", b"\n"))
    return found.hexdigest()[:16]


@cache
def this_release() -> str:
    return digest(_PACKAGE)


def edited_since_import() -> bool:
    """Say whether the code that is running may differ from the package's files."""
    # A file that is moved into place keeps the first of these times.
    return any(max(e.st_mtime, e.st_ctime) >= _IMPORTED for e in map(os.stat, _sources(_PACKAGE)))

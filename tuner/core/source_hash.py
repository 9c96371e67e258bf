"""Fingerprints of source code. A version number does not change with every edit."""

import hashlib
from functools import cache
from pathlib import Path


def digest(*folders: Path, salt: str = "") -> str:
    found = hashlib.sha256(salt.encode())
    for folder in folders:
        for path in sorted(folder.rglob("*.py")):
            found.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return found.hexdigest()[:16]


@cache
def this_release() -> str:
    return digest(Path(__file__).parents[1])

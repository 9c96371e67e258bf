"""Trainings and bot selections, kept between runs. Losing one costs time, and changes no number."""

import contextlib
import hashlib
import pickle
from pathlib import Path
from typing import Any

from tuner.core import caching
from tuner.core.source_hash import this_release

KEPT_ON_DISK, KEPT_IN_MEMORY = 1000, 64
_recent: dict[Path, bytes] = {}


def key_of(*parts: object) -> str:
    return hashlib.sha256(repr((this_release(), parts)).encode()).hexdigest()[:32]


def _path(key: str) -> Path:
    return caching.folder("learners", key)


def get(key: str) -> Any:
    """Return a copy of its own for each caller, or None."""
    data = _recent.get(path := _path(key)) or caching.read(path)
    return None if data is None else pickle.loads(data)


def put(key: str, value: object) -> None:
    path, data = _path(key), pickle.dumps(value)
    _recent.pop(path, None)
    _recent[path] = data
    for old in list(_recent)[:-KEPT_IN_MEMORY]:
        _recent.pop(old, None)
    caching.write(path, data)
    caching.trim(path.parent, KEPT_ON_DISK)


def drop(key: str) -> None:
    _recent.pop(path := _path(key), None)
    with contextlib.suppress(OSError):
        path.unlink()

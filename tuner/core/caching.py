"""Files that only save time. One that is damaged, or cannot be written, is done without."""

import contextlib
import hashlib
import os
from pathlib import Path

import platformdirs

from tuner.core.files import replacing

_DIGEST = hashlib.sha256().digest_size


def folder(*parts: str) -> Path:
    root = os.environ.get("TUNER_CACHE_DIR") or platformdirs.user_cache_dir("tabletop-tuner")
    return Path(root, *parts)


def read(path: Path) -> bytes | None:
    """Return a file's data, or None if its checksum fails: damaged machine code would crash."""
    try:
        data = path.read_bytes()
    except OSError:
        return None
    with contextlib.suppress(OSError):
        os.utime(path)  # so that `trim` spares it
    return data[_DIGEST:] if hashlib.sha256(data[_DIGEST:]).digest() == data[:_DIGEST] else None


def write(path: Path, data: bytes) -> None:
    with contextlib.suppress(OSError), replacing(path) as draft:
        draft.write_bytes(hashlib.sha256(data).digest() + data)


def trim(folder: Path, most: int) -> None:
    """Delete the files that were used longest ago, until no more than `most` are left."""
    with contextlib.suppress(OSError):
        if len(kept := list(folder.iterdir())) > most:
            files = sorted(filter(Path.is_file, kept), key=lambda each: each.stat().st_mtime)
            for old in files[:-most]:
                old.unlink()

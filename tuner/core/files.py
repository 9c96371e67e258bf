"""Reading and writing files in ways that hold on every system."""

import base64
import contextlib
import sys
import uuid
from collections.abc import Iterator
from pathlib import Path

BINARY = "data:;base64,"


def as_text(data: bytes) -> str:
    """Decode a game's file as a run's hash and `results.json` hold it."""
    try:
        text = data.decode()
    except UnicodeDecodeError:
        text = BINARY
    return BINARY + base64.b64encode(data).decode() if text.startswith(BINARY) else text


def as_bytes(text: str) -> bytes:
    return base64.b64decode(text.removeprefix(BINARY)) if text.startswith(BINARY) else text.encode()


def _draft_for(path: Path) -> Path:
    return path.with_name(f".tuner-draft-{uuid.uuid4().hex[:8]}-{path.name}")


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a file to write, which takes the place of `path` only once it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = _draft_for(path)
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def try_writing(folder: Path) -> None:
    """Raise OSError if the folder is not writable. On Windows, `tempfile` would keep trying."""
    (draft := _draft_for(folder / "test")).touch(exist_ok=False)
    draft.unlink(missing_ok=True)


def encodable(name: str) -> str:
    """Drop the letters that this system's file names cannot have."""
    return name.encode(sys.getfilesystemencoding(), "ignore").decode(sys.getfilesystemencoding())


def sheet_encoding(text: str) -> str:
    """Pick a CSV file's encoding. Excel needs a byte-order mark for anything but ASCII."""
    return "utf-8" if text.isascii() else "utf-8-sig"

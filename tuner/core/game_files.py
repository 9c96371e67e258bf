"""The files that a user's game has read. They identify a run, and are kept with it."""

import contextlib
import hashlib
import io
import os
import re
import threading
import zipfile
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from tuner.core import confinement
from tuner.core.errors import Place, RunFailed
from tuner.core.files import as_text

MOST_BYTES = 50_000_000
"""A larger file is not copied."""

WHOLE = ""
Cut = Callable[[bytes, Collection[str]], bytes]
"""Gives a file with only some of its parts."""

_study = threading.local()


class NewFiles(RunFailed):
    """The error when a game reads files that the run's identity lacks. The study starts again."""

    def __init__(self, game: str, names: Collection[str]) -> None:
        super().__init__(game, names)
        self.game, self.names = game, names


@contextlib.contextmanager
def fixed() -> Iterator[None]:
    """Make reading one more file raise `NewFiles`, while work is stored under a run's identity."""
    before, _study.fixed = getattr(_study, "fixed", False), True
    try:
        yield
    finally:
        _study.fixed = before


@dataclass(frozen=True)
class File:
    digest: str | None
    """None for a file that was looked for, and is not there."""
    data: bytes | None = field(default=None, compare=False)
    """None for one that is not copied: it is outside the game's folder, or too large."""
    stamp: object = field(default=None, compare=False)
    cut: Cut | None = field(default=None, compare=False)
    parts: frozenset[str] = field(default=frozenset(), compare=False)
    """With `cut`, only these were read: a workbook's sheets."""
    names: tuple[str, ...] | None = field(default=None, compare=False)
    """For a folder that the game listed, its files."""

    @cached_property
    def kept(self) -> bytes | None:
        if self.cut and self.data:
            return self.cut(self.data, self.parts)
        return None if self.data and _has_hidden_sheets(self.data) else self.data


def _has_hidden_sheets(data: bytes) -> bool:
    """Tell whether a workbook has hidden sheets, which another library may or may not have read."""
    with contextlib.suppress(zipfile.BadZipFile, KeyError):
        sheets = zipfile.ZipFile(io.BytesIO(data)).read("xl/workbook.xml")
        return bool(re.search(rb"state=.(veryH|h)idden", sheets))
    return False


def _stamp(path: Path) -> object:
    try:
        found = path.stat()
    except (OSError, ValueError):
        return None
    return found.st_mtime_ns, found.st_size


class GameFiles:
    """A name is a path from the game's folder, or an absolute one for a file outside it.

    One that ends in `/` stands for that folder's listing.
    """

    def __init__(self, game: str, folder: Path | None = None, source: str | None = None) -> None:
        """Start with no files read. An installed game has a name, and no folder or source."""
        self.game, self.folder, self.source = game, folder, source
        self.read: dict[str, File] = {}
        self.is_copy = False
        """True once the originals have changed or are out of reach, so that it plays on `read`."""
        self._new: set[str] = set()
        self._edited: set[str] = set()

    def path(self, name: str) -> Path:
        return Path(self.folder or "", name)

    def _look_at(self, name: str) -> File:
        path, inside = self.path(name), not Path(name).is_absolute()
        if inside:
            confinement.allow(path, Place(self.game))
        stamp = _stamp(path)
        try:
            if name.endswith("/"):
                names = tuple(sorted(each.name for each in path.iterdir() if each.is_file()))
                return File(
                    hashlib.sha256(repr(names).encode()).hexdigest(), None, stamp, names=names
                )
            if not path.is_file():
                return File(None, stamp=stamp)
            if inside and path.stat().st_size <= MOST_BYTES:
                return File(hashlib.sha256(data := path.read_bytes()).hexdigest(), data, stamp)
            with path.open("rb") as file:
                return File(hashlib.file_digest(file, "sha256").hexdigest(), stamp=stamp)
        except (OSError, ValueError):
            return File(None, stamp=stamp)

    def add(self, names: Collection[str]) -> None:
        self.read |= {name: self._look_at(name) for name in sorted(names) if name not in self.read}
        self._new -= {*names}

    def _has_changed(self, name: str) -> bool:
        known = self.read[name]
        return _stamp(self.path(name)) != known.stamp and self._look_at(name) != known

    def have_changed(self) -> bool:
        is_gone = self.folder is not None and not self.folder.is_dir()
        return is_gone or any(map(self._has_changed, self.read))

    def opening(self, name: str, whole: bool = True) -> None:
        """Note that the game is about to read this file."""
        if name == self.game:
            return
        if name not in self.read and getattr(_study, "fixed", False):
            # A copy cannot tell whether there is such a file.
            if self.is_copy or name.endswith("/") or os.path.isfile(self.path(name)):  # noqa: PTH113
                self._new.add(name)
        elif name not in self.read:
            self.add([name])
        elif self._is_read_in_place(name) and self._has_changed(name):
            self._edited.add(name)
        if whole:
            self.used_part(name, WHOLE)

    def _is_read_in_place(self, name: str) -> bool:
        return not name.endswith("/") and not (self.is_copy and self.read[name].data is not None)

    def unread(self) -> set[str]:
        """Return the files that the game saw in a listing of its folder, and never opened."""
        inside = ((n, file) for n, file in self.read.items() if not Path(n).is_absolute())
        listed = {Path(n, each).as_posix() for n, file in inside for each in file.names or ()}
        return listed - {self.game, *self.read}

    def used_part(self, name: str, part: str, cut: Cut | None = None) -> None:
        """Note the use of one part of a file. Only those parts are kept, unless one is the
        whole."""
        if (known := self.read.get(name)) and not known.parts & {WHOLE, part}:
            cut = None if part == WHOLE else cut
            self.read[name] = replace(known, cut=cut, parts=known.parts | {part})

    def check(self) -> None:
        """Raise if the games just played are not those that the run's identity stands for."""
        if edited := sorted(self._edited):
            self._edited = set()
            raise RunFailed(f"{edited[0]} was changed while the game was in play. Run it again.")
        if self._new:
            raise NewFiles(self.game, sorted(self._new))

    def stored(self) -> dict[str, str]:
        """Return the copies for a run's folder, as text."""
        copies = {n: as_text(f.kept) for n, f in sorted(self.read.items()) if f.kept is not None}
        return copies if self.source is None else {self.game: self.source, **copies}

    def not_stored(self) -> dict[str, str]:
        """Hash each file that is not copied. A listing counts unless the copies make it up
        again."""
        lacking = {f"{Path(name).parent.as_posix()}/" for name in self.unread()}
        return {
            name: file.digest
            for name, file in sorted(self.read.items())
            if file.digest and file.kept is None
            if file.names is None or name in lacking or Path(name).is_absolute()
        }

    @property
    def digest(self) -> str:
        found = sorted((name, file.digest) for name, file in self.read.items() if file.digest)
        return hashlib.sha256(repr(found).encode()).hexdigest()

    def as_they_were(self) -> "GameFiles":
        """Return these files or, if the originals have changed, a copy that has what was read."""
        if self.is_copy or not self.have_changed():
            return self
        return _received(self.game, self.folder, self.source, self.read)

    def __reduce__(self) -> tuple[Any, ...]:
        return _received, (self.game, self.folder, self.source, self.read)


_copies: dict[object, GameFiles] = {}
COPIES_KEPT = 32


def _received(
    game: str, folder: Path | None, source: str | None, read: dict[str, File]
) -> GameFiles:
    """Rebuild a game's files once for all the tasks of a run, so that a worker runs it only
    once."""
    found = GameFiles(game, folder, source)
    found.read = dict(read)
    found.is_copy = folder is not None and found.have_changed()
    key = game, folder, source, frozenset(read.items()), found.is_copy
    for old in list(_copies)[:-COPIES_KEPT]:
        del _copies[old]
    return _copies.setdefault(key, found)

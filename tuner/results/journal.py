"""A command's hold on its folder, and the finished work that it stores there as it goes.

Both are one SQLite file. Its lock dies with the process, and a commit is whole or absent.
"""

import contextlib
import errno
import io
import sqlite3
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from tuner.core.errors import RunFailed
from tuner.core.game_files import NewFiles
from tuner.core.source_hash import this_release
from tuner.results.folder import check_free, clear_drafts, refusal

FILE = ".tuner-progress"
WRITE_SECONDS = 1.0
DAMAGED = "this file is damaged. Delete it to start over."


class Journal:
    def __init__(self, folder: Path, run_id: str) -> None:
        self._folder, self._waiting = folder, dict[str, dict[str, NDArray[Any]]]()
        self._written = time.monotonic()
        self._base = sqlite3.connect(folder / FILE, timeout=0, isolation_level=None)
        try:
            self.resumed = self._take(run_id)
        except BaseException:
            self._base.close()
            raise
        self.holds_work = self.resumed

    def _take(self, run_id: str) -> bool:
        run = self._base.execute
        run("pragma locking_mode = exclusive")
        run("begin exclusive")
        run("create table if not exists owner (run text, release text)")
        run("create table if not exists work (key text primary key, arrays blob)")
        owner = run("select * from owner").fetchone()
        unfinished = run("select 1 from work limit 1").fetchone() is not None
        if unfinished and owner is None:
            raise refusal(self._folder / FILE, DAMAGED)
        if unfinished and owner[0] != run_id:
            advice = f"Finish that one, choose another folder, or delete {FILE} in it."
            raise refusal(self._folder, f"this folder holds a different, unfinished run. {advice}")
        # Another release may split its work otherwise.
        if owner != (run_id, this_release()):
            run("delete from work")
            run("delete from owner")
            run("insert into owner values (?, ?)", (run_id, this_release()))
            unfinished = False
        run("commit")
        return unfinished

    def get(self, key: str) -> dict[str, NDArray[Any]] | None:
        if not self.resumed:
            return None
        row = self._base.execute("select arrays from work where key = ?", (key,)).fetchone()
        try:
            return dict(np.load(io.BytesIO(row[0]))) if row else None
        except (BadZipFile, ValueError, EOFError, OSError, TypeError):
            raise refusal(self._folder / FILE, DAMAGED) from None

    def put(self, key: str, arrays: dict[str, NDArray[Any]]) -> None:
        self._waiting[key] = arrays
        if time.monotonic() - self._written >= WRITE_SECONDS:
            self.write()

    def write(self) -> None:
        if self._waiting:
            rows = [(key, _packed(arrays)) for key, arrays in self._waiting.items()]
            with self._base:
                self._base.execute("begin")
                self._base.executemany("insert or replace into work values (?, ?)", rows)
            self._waiting, self.holds_work = {}, True
        self._written = time.monotonic()

    def close(self, keep: bool) -> None:
        # Removed while still locked, where the system allows it, so that nobody takes it first.
        with contextlib.suppress(OSError):
            if not keep:
                (self._folder / f"{FILE}-journal").unlink(missing_ok=True)
                (self._folder / FILE).unlink()
                keep = True
        self._base.close()
        if not keep:
            (self._folder / FILE).unlink(missing_ok=True)


def _packed(arrays: dict[str, Any]) -> bytes:
    data = io.BytesIO()
    np.savez(data, **arrays)
    return data.getvalue()


@contextlib.contextmanager
def claim(folder: Path, run_id: str, files: Mapping[str, str]) -> Iterator[Journal]:
    """Hold a folder for one run. Its stored work is kept unless the block ends well."""
    check_free(folder, run_id, files)
    new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    with _explained(folder):
        journal = Journal(folder, run_id)
        try:
            # Another command may have finished here since the first look.
            check_free(folder, run_id, files)
            clear_drafts(folder)
            yield journal
        except BaseException as error:
            with contextlib.suppress(sqlite3.Error):
                journal.write()
            journal.close(keep=journal.holds_work and not isinstance(error, NewFiles))
            with contextlib.suppress(OSError):
                if new:
                    folder.rmdir()
            raise
        journal.close(keep=False)


@contextlib.contextmanager
def _explained(folder: Path) -> Iterator[None]:
    again = "Make room, and the same command goes on from the work that is stored."
    try:
        yield
    except sqlite3.Error as error:
        cause = getattr(error, "sqlite_errorname", "")
        if cause.startswith(("SQLITE_BUSY", "SQLITE_READONLY_DBMOVED")):
            message = (
                "another tuner command is writing here. Wait for it, or choose another folder."
            )
            raise refusal(folder, message) from None
        if cause.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT")):
            raise refusal(folder / FILE, DAMAGED) from None
        raise RunFailed(f"cannot write in {folder}: {error}. {again}") from None
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise RunFailed(f"cannot write in {folder}: {error.strerror}. {again}") from None

"""The folder that the workbench was started in: its scenarios, unsaved work, studies and games."""

import base64
import contextlib
import hashlib
import json
import os
import re
import secrets
import shutil
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from tuner import games
from tuner.core.errors import InputError, Place, listed
from tuner.core.files import replacing
from tuner.results.folder import RESULTS, write_text
from tuner.scenario import sources
from tuner.scenario.text.yaml_nodes import decode, read_bytes
from tuner.workbench.limits import BROUGHT_BYTES, MOST_FILES

SCENARIOS, LOGS = (".yaml", ".yml"), (".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".xml")
BUNDLED, STARTER = "bundled:", "new:"
DRAFTS, STUDIES, GAMES, REPORTS = ".tuner-drafts", ".tuner-studies", ".tuner-games", "reports"
DEEPEST = 3
SECRET_BYTES = 32


class Conflict(InputError):
    """The file is not as it was when the page read it."""


def built_in() -> dict[str, Path]:
    """By the name that the page opens it by."""
    starters = {STARTER + name: games.find(name).starter for name in games.names()}
    return starters | {BUNDLED + name: path for name, path in sources.bundled().items()}


def _version(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


@dataclass(frozen=True)
class Folder:
    root: Path

    def inside(self, name: str, suffixes: tuple[str, ...] = ()) -> Path:
        """A link counts as where it leads. Raises InputError."""
        path = Path(os.path.realpath(self.root / name.replace("\0", "")))
        if not path.is_relative_to(self.root):
            raise InputError(f"`{name}` is not under the folder that the workbench was started in.")
        if suffixes and path.suffix.casefold() not in suffixes:
            raise InputError(f"expected a name that ends in {suffixes[0]}, got `{name}`.")
        return path

    def files(self, suffixes: tuple[str, ...]) -> list[str]:
        """But none that is hidden, or in a run's folder."""

        def found() -> Iterator[str]:
            for parent, folders, names in os.walk(self.root):
                here = Path(parent).relative_to(self.root)
                deeper = len(here.parts) < DEEPEST and RESULTS not in names
                folders[:] = sorted(f for f in folders if deeper and not f.startswith((".", "__")))
                for name in sorted(names) if RESULTS not in names or not here.parts else ():
                    if Path(name).suffix.casefold() in suffixes and not name.startswith("."):
                        yield (here / name).as_posix()

        return list(islice(found(), MOST_FILES))

    def read(self, name: str) -> dict[str, Any]:
        """One of ours, or a game alone, comes as a new file that has not been saved."""
        if (ours := built_in().get(name)) is not None:
            file = self._unused(f"my-{name.partition(':')[2]}")
            return {"file": file, "text": ours.read_text(encoding="utf-8"), "version": None}
        if name.casefold().endswith(".py"):
            game = json.dumps(f"./{self.inside(name).name}", ensure_ascii=False)
            return {"file": self._unused(name[:-3]), "text": f"game: {game}\n", "version": None}
        data = read_bytes(self.inside(name, SCENARIOS), Place(name))
        text = "\n".join(decode(data).removeprefix("\ufeff").replace("\r\n", "\n").split("\r"))
        return {"file": name, "text": text, "version": _version(data)}

    def has(self, name: str) -> bool:
        return os.path.lexists(self.root / name)

    def _unused(self, stem: str, suffix: str = ".yaml") -> str:
        names = (f"{stem}{f'-{n}' * (n > 1)}{suffix}" for n in range(1, 10**6))
        # A file of that name would make its folder pass for a run's.
        return next(name for name in names if not self.has(name) and Path(name).name != RESULTS)

    @contextlib.contextmanager
    def brought(
        self, beside: Path, name: str, data: bytes, suffixes: tuple[str, ...], keep: bool
    ) -> Iterator[Path]:
        """Write a file that the page sent, over no other. It stays only if kept, and sound."""
        given = Path(re.split(r"[\\/]", name)[-1])
        stem, suffix = (
            re.sub(r"[^\w -]+", "-", given.stem).strip("- ")[:60],
            given.suffix.casefold(),
        )
        if suffix not in suffixes:
            raise InputError(f"expected a file whose name ends in {listed(suffixes)}.")
        if len(data) > BROUGHT_BYTES:
            raise InputError(f"a file that is brought holds at most {BROUGHT_BYTES:,} bytes.")
        stem = (stem or "brought") if keep else f".trying-{secrets.token_hex(4)}"
        path = self.inside(self._unused(str(beside / stem), suffix), suffixes)
        try:
            with path.open("xb") as file:
                file.write(data)
        except OSError as error:
            raise InputError(f"cannot write {path.name}: {error.strerror}.") from None
        sound = False
        try:
            yield path.relative_to(self.root)
            sound = True
        finally:
            if not (keep and sound):
                path.unlink()

    def version(self, name: str) -> str | None:
        path = self.inside(name, SCENARIOS)
        return _version(read_bytes(path, Place(name))) if path.exists() else None

    def stamp(self, names: list[str]) -> str:
        """It changes when any of these files does."""

        def stamp_of(name: str) -> object:
            with contextlib.suppress(OSError):
                return (found := self.inside(name).stat()).st_mtime_ns, found.st_size
            return None

        return _version(repr([*map(stamp_of, names)]).encode())

    def save(self, name: str, text: str, version: str | None) -> str:
        """Only over that version of the file, or with None as a new one. It keeps its line ends."""
        path = self.inside(name, SCENARIOS)
        try:
            old = path.read_bytes() if path.exists() else None
            if version is None and old is not None:
                raise Conflict(f"{name} exists already. Choose another name.")
            if old is not None and _version(old) != version:
                raise Conflict(f"{name} has been changed elsewhere, so it was not overwritten.")
            data = (text.replace("\n", "\r\n") if b"\r\n" in (old or b"") else text).encode()
            with replacing(path) as draft, draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
                if old is not None:
                    shutil.copymode(path, draft)
        except OSError as error:
            raise InputError(f"cannot write {name}: {error.strerror}.") from None
        return _version(data)

    def keep_draft(self, key: str, draft: dict[str, Any] | None) -> None:
        """Keep a copy of unsaved changes. None drops it."""
        self._keep(DRAFTS, key, draft and draft | {"key": key, "time": time.time()})

    def drafts(self) -> list[dict[str, Any]]:
        """List the copies of unsaved changes, with the newest first."""
        return self._kept(DRAFTS, "*", {"key", "file", "text", "version", "time"})

    def secret(self) -> str | None:
        """Give the key for changes that wait in the browser, or None if none can be kept here."""
        with contextlib.suppress(OSError, InputError):
            path = self.inside(f"{DRAFTS}/secret")
            if not path.exists() or path.stat().st_size != SECRET_BYTES:
                with replacing(path) as draft:
                    draft.touch(0o600)
                    draft.write_bytes(secrets.token_bytes(SECRET_BYTES))
            return base64.b64encode(path.read_bytes()).decode()
        return None

    def keep_study(self, key: str, record: dict[str, Any] | None) -> None:
        """Keep what a study was asked, and its answer once it has one. None drops it."""
        self._keep(STUDIES, key, record)

    def studies(self, key: str = "*") -> list[dict[str, Any]]:
        return self._kept(STUDIES, key, {"key", "title", "files", "asked", "time"})

    def game(self, file: str) -> dict[str, Any] | None:
        """Return the game that people are playing of this scenario, if there is one."""
        return next((each for each in self._games("*") if each["file"] == file), None)

    def start_game(self, record: dict[str, Any]) -> None:
        self.drop_game(record["file"])
        self._keep(GAMES, record["key"], record | {"time": time.time()})

    def keep_game(self, record: dict[str, Any]) -> None:
        """Keep a game's moves. It may have been left meanwhile, or saved under another name."""
        for kept in self._games(record["key"]):
            self._keep(GAMES, kept["key"], kept | record | {"file": kept["file"]})

    def hand_on_game(self, file: str, copy: str) -> None:
        if file != copy and (kept := self.game(file)):
            self.start_game(kept | {"file": copy})

    def drop_game(self, file: str) -> None:
        if kept := self.game(file):
            self._keep(GAMES, kept["key"], None)

    def _games(self, key: str) -> list[dict[str, Any]]:
        return self._kept(GAMES, key, {"key", "file", "time"})

    def _keep(self, kind: str, key: str, record: dict[str, Any] | None) -> None:
        path = self.inside(f"{kind}/{key}.json", (".json",))
        try:
            if record is None:
                path.unlink(missing_ok=True)
            else:
                write_text(path, json.dumps(record))
        except OSError as error:
            raise InputError(f"cannot keep a copy of your work: {error.strerror}.") from None

    def _kept(self, kind: str, key: str, needs: set[str]) -> list[dict[str, Any]]:
        found = []
        for path in islice(self.inside(kind).glob(f"{key}.json"), MOST_FILES):
            with contextlib.suppress(OSError, ValueError, AttributeError):
                if needs <= (record := json.loads(self.inside(str(path)).read_bytes())).keys():
                    found.append(record)
        return sorted(found, key=lambda each: each["time"], reverse=True)

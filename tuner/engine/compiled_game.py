"""A game's kernels and the layout of its workspace, from the cache where they are there.

A note for each release says which of the cache's files a built-in game plays by. With it, a run
imports neither Numba nor the rules.
"""

import hashlib
import os
import pickle
import threading
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from importlib.metadata import version
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np

from tuner.core import caching, source_hash
from tuner.engine import machine_code
from tuner.engine.machine_code import Kernel
from tuner.engine.records import Array, Size, layout, plain
from tuner.engine.tasks import Task

if TYPE_CHECKING:
    from tuner.engine.kernel import EntryPoint

MAX_ROW = 128
_BUILT_IN = "tuner.games."
_loading = threading.RLock()


@dataclass(frozen=True)
class _Note:
    layout: Any
    most_moves: int
    files: dict[str, str | None]
    """Each kernel has a file by this name, or None if it runs uncompiled."""


class CompiledGame:
    """A game's kernels and records, found by the names that every game's folder has."""

    def __init__(self, game: str) -> None:
        self._game, self._kernels = game, dict[str, Kernel]()
        self._folder = caching.folder("compiled", game.removeprefix(_BUILT_IN))
        self._note = self._noted()
        self.layout, self.most_moves = self._note.layout, self._note.most_moves
        self.plain_layout = plain(self.layout)

    def _noted(self) -> _Note:
        # Another package's rules may rest on files that we know nothing of.
        if not self._game.startswith(_BUILT_IN) or source_hash.edited_since_import():
            return self._from_source()
        settings = sorted(each for each in os.environ.items() if each[0].startswith("NUMBA_"))
        libraries = version("numba"), np.__version__, machine_code.host()
        key = repr((source_hash.this_release(), libraries, settings))
        path = self._folder / "notes" / hashlib.sha256(key.encode()).hexdigest()[:32]
        if data := caching.read(path):
            note: _Note = pickle.loads(data)
            return note
        note = self._from_source()
        if not source_hash.edited_since_import():
            caching.write(path, pickle.dumps(note))
            caching.trim(path.parent, machine_code.FILES_KEPT)
        return note

    def _from_source(self) -> _Note:
        records, rules, bots = self._modules
        # The setup is first, so that its words are the workspace's.
        fields = {"setup": records.Setup, "unedited": records.Setup, "mind": bots.Mind}
        fields |= {"task": Task, "row": Annotated[Array[float], Size(MAX_ROW)]}
        fields |= dict.fromkeys(("state", "paused", "spare"), records.State)
        kind = layout(type("Workspace", (), {"__annotations__": fields}))
        files = {name: entry.file_name(kind) for name, entry in self._entry_points.items()}
        return _Note(kind, rules.MOST_MOVES, files)

    @cached_property
    def _modules(self) -> list[Any]:
        parts = ("state", "rules.turns", "bots.player")
        return [import_module(f"{self._game}.{part}") for part in parts]

    @cached_property
    def _entry_points(self) -> dict[str, "EntryPoint"]:
        from tuner.engine.referee import lister, referee

        _, rules, bots = self._modules
        return {"run": referee(self._game, rules, bots), "list_moves": lister(self._game, rules)}

    def kernel(self, name: str) -> Kernel:
        """Return `run` or `list_moves`, each of which is compiled only when first needed."""
        if name not in self._kernels:
            with _loading:
                if name not in self._kernels:
                    self._kernels[name] = self._load(name)
        return self._kernels[name]

    def _load(self, name: str) -> Kernel:
        file = self._note.files[name]
        if file and (data := caching.read(self._folder / file)):
            return machine_code.load(pickle.loads(data))
        entry = self._entry_points[name]
        if not file:
            return entry.uncompiled
        code = entry.compile(self.layout)
        if code.lasting:
            # The rules may have been edited since the note was read, so the file is named afresh.
            caching.write(self._folder / str(entry.file_name(self.layout)), pickle.dumps(code))
            caching.trim(self._folder, machine_code.FILES_KEPT)
        return machine_code.load(code)


_each = cache(CompiledGame)


def compiled(game: str) -> CompiledGame:
    """Return the game in this package, which all threads share."""
    with _loading:
        return _each(game)

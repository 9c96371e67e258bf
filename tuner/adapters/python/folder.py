"""A private copy of a game's folder, which its code runs in. No later edit can reach it."""

import contextlib
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from tuner.adapters.neighbours import Files

_one_at_a_time = threading.RLock()
"""The working folder and the modules are the whole process's."""


class Folder:
    def __init__(self, files: Files) -> None:
        self._kept = tempfile.TemporaryDirectory(prefix="tuner-game-", ignore_cleanup_errors=True)
        self.path = Path(self._kept.name).resolve()
        for name, data in files:
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_bytes(data)
        self._has_data = any(not name.endswith(".py") for name, _ in files)
        self._tops = {Path(Path(name).parts[0]).stem for name, _ in files if name.endswith(".py")}
        self._modules: dict[str, ModuleType] = {}
        self._inside = False

    def _taken_out(self) -> dict[str, ModuleType]:
        known = list(sys.modules) if self._tops & sys.modules.keys() else []
        return {name: sys.modules.pop(name) for name in known if name.split(".")[0] in self._tops}

    @contextlib.contextmanager
    def entered(self) -> Iterator[None]:
        """Its modules are known only meanwhile, since another game may have some of their names."""
        with _one_at_a_time, contextlib.ExitStack() as undo:
            if not self._inside:
                if self._has_data:
                    undo.enter_context(contextlib.chdir(self.path))
                undo.callback(self._leave, self._taken_out())
                sys.modules.update(self._modules)
                sys.path.insert(0, str(self.path))
                self._inside = True
            yield

    def _leave(self, others: dict[str, ModuleType]) -> None:
        self._inside, self._modules = False, self._taken_out()
        sys.modules.update(others)
        with contextlib.suppress(ValueError):
            sys.path.remove(str(self.path))

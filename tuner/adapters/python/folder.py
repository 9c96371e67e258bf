"""Running a game in its own folder, with an audit hook that sees each file that it opens."""

import contextlib
import os
import re
import sys
import sysconfig
import tempfile
import threading
import traceback
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import unquote, urlsplit

from tuner.core import caching
from tuner.core.game_files import Cut, GameFiles

_OPENS, _LISTS = ("open", "sqlite3.connect"), ("os.listdir", "os.scandir")
_EVENTS = frozenset((*_OPENS, *_LISTS))
_SYSTEM = ("/proc/", "/sys/", "/dev/", "/etc/", "/usr/share/")
_INSTALLED = re.compile(r"[/\\](site|dist)-packages[/\\]")

_one_at_a_time = threading.RLock()
"""The working folder and the modules are the whole process's."""
_thread = threading.local()
_entered: list[tuple["Folder", list[threading.Thread]]] = []
"""With the threads that were there before. Any other is the game's own."""


class Folder:
    """The game's own, or a private copy of what it read there if that has since changed."""

    def __init__(self, files: GameFiles) -> None:
        self.files, self.path = files, files.folder
        if files.is_copy:
            self._kept = tempfile.TemporaryDirectory("", "tuner-game-", ignore_cleanup_errors=True)
            self.path = Path(self._kept.name).resolve()
            _fill(self.path, files)
        names = self.path.iterdir() if self.path and os.access(self.path, os.R_OK) else ()
        self._tops = {each.stem for each in names if each.suffix in ("", ".py")}
        # A notebook may have imported the game's helpers already, and we must see them opened.
        self._tops |= _users_packages()
        self._modules: dict[str, ModuleType] = {}
        self._written: set[str] = set()
        self.whole = True
        """False while tuner itself reads a part of a file for the game."""

    @contextlib.contextmanager
    def entered(self) -> Iterator[None]:
        if getattr(_thread, "folder", None) is self:
            yield
            return
        _install_hook()
        try:
            with _one_at_a_time, self._importing(), contextlib.chdir(self.path or Path()):
                outer, _thread.folder = getattr(_thread, "folder", None), self
                _entered.append((self, threading.enumerate()))
                try:
                    yield
                finally:
                    _thread.folder = outer
                    _entered.pop()
        except Exception:
            # A copy lacks the files that no earlier game read, which may be why this one failed.
            self.files.check()
            raise
        self.files.check()

    @contextlib.contextmanager
    def _importing(self) -> Iterator[None]:
        """Make the game's modules known only meanwhile, since another game may share their
        names."""
        if not self.path:
            yield
            return
        others, writes = self._taken_out(), sys.dont_write_bytecode
        sys.modules.update(self._modules)
        sys.path.insert(0, str(self.path))
        sys.dont_write_bytecode = True
        # Python's own listing of the folder may be older than the files in it.
        sys.path_importer_cache.pop(str(self.path), None)
        try:
            yield
        finally:
            self._modules, sys.dont_write_bytecode = self._taken_out(), writes
            sys.modules.update(others)
            with contextlib.suppress(ValueError):
                sys.path.remove(str(self.path))

    def _taken_out(self) -> dict[str, ModuleType]:
        tops = {n for n in self._tops & sys.modules.keys() if _is_the_users(sys.modules[n])}
        packages = tuple(f"{name}." for name in tops if hasattr(sys.modules[name], "__path__"))
        inner = (
            [name for name in list(sys.modules) if name.startswith(packages)] if packages else []
        )
        return {name: sys.modules.pop(name) for name in (*tops, *inner)}

    def name_of(self, given: Any) -> str | None:
        """Name a file of the game's, or give None for one of Python's, a library's or the
        system's."""
        path = os.path.abspath(os.fsdecode(given))  # noqa: PTH100
        if _is_a_librarys(path):
            return None
        for each in (Path(path), Path(path).parent.resolve() / Path(path).name):
            if self.path and each.is_relative_to(self.path):
                return each.relative_to(self.path).as_posix()
        return None if path.startswith(_SYSTEM) else path

    def heard(self, event: str, arguments: tuple[Any, ...]) -> None:
        given = "." if arguments[0] is None else arguments[0]
        if event != "open" and str(given).startswith("file:"):  # as SQLite allows
            given = unquote(urlsplit(str(given)).path)
        if isinstance(given, int) or (name := self.name_of(given)) is None:
            return
        path, flags = Path(self.path or "", name), arguments[2] if event == "open" else 0
        if event in _LISTS:
            if not _is_importing():
                self.files.opening(f"{name}/")
        elif flags & (os.O_WRONLY | os.O_TRUNC | os.O_APPEND | os.O_EXCL):
            self._written.add(name)
        elif path.suffix == ".pyc" and sys.implementation.cache_tag in path.name:
            # Python then reads the source, which an edit in the same second would not outdate.
            raise FileNotFoundError(path)
        elif name not in self._written:
            self.files.opening(name, self.whole)
            if path.suffix == ".py":
                self._tops.add(path.parent.name if path.stem == "__init__" else path.stem)


@contextlib.contextmanager
def reading_part(file: Path, cut: Cut) -> Iterator[Callable[[str], None]]:
    """Let a reader say which part of a game's file it takes, so that only that is kept."""
    folder: Folder | None = getattr(_thread, "folder", None)
    if folder is None or (name := folder.name_of(file)) is None:
        yield lambda part: None
        return
    folder.whole = False
    try:
        yield lambda part: folder.files.used_part(name, part, cut)
    finally:
        folder.whole = True


def _fill(copy: Path, files: GameFiles) -> None:
    """Write the files into a copy. One that was only listed is empty until it is opened."""
    contents = dict.fromkeys(files.unread(), b"")
    contents |= {name: file.data for name, file in files.read.items() if file.data is not None}
    for name, data in contents.items():
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_bytes(data)


@lru_cache(maxsize=8192)
def _is_a_librarys(path: str) -> bool:
    return path.startswith(_libraries()) or bool(_INSTALLED.search(path))


@cache
def _libraries() -> tuple[str, ...]:
    folders = (sysconfig.get_path("stdlib"), Path(__file__).parents[2], caching.folder().absolute())
    return tuple(f"{folder}{os.sep}" for folder in folders)


def _is_importing() -> bool:
    """Tell whether Python is listing a folder to find modules, which is not the game's doing."""
    callers = islice(traceback.walk_stack(sys._getframe()), 5)
    return any(frame.f_globals.get("__name__", "").startswith("importlib.") for frame, _ in callers)


def _users_packages() -> set[str]:
    """Name the user's packages that can be imported again, as a game's file or compiled code
    cannot."""
    files = {
        name: vars(each).get("__file__")
        for name, each in list(sys.modules.items())
        if type(each) is ModuleType and each.__spec__
    }
    own = {name: file for name, file in files.items() if file and not _is_a_librarys(file)}
    compiled = {name.partition(".")[0] for name, file in own.items() if not file.endswith(".py")}
    return {name.partition(".")[0] for name in own} - compiled - {"__mp_main__"}


def _is_the_users(module: ModuleType) -> bool:
    places = [getattr(module, "__file__", None) or "", *getattr(module, "__path__", ())]
    return module.__name__ != "__main__" and any(
        each and not _is_a_librarys(each + os.sep) for each in places
    )


@cache
def _install_hook() -> None:
    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _EVENTS or getattr(_thread, "is_looking", False):
            return
        for folder, others in _entered[-1:]:
            if getattr(_thread, "folder", None) or threading.current_thread() not in others:
                _thread.is_looking = True  # or our own look at the file would be heard too
                try:
                    folder.heard(event, arguments)
                finally:
                    _thread.is_looking = False

    _libraries()
    sys.addaudithook(hook)

"""Decorators that compile a game's rules with Numba, and the cache that keeps the result."""

import contextlib
import hashlib
import os
import pickle
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba import types
from numba.core import event, serialize

from tuner.core import caching
from tuner.core.files import try_writing
from tuner.engine.fingerprint import fingerprint

F = TypeVar("F", bound=Callable[..., Any])

KERNELS_KEPT = 40
"""For each game."""
_COMMON: dict[str, Any] = {"nogil": True, "error_model": "numpy"}
_INNER = {**_COMMON, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
with contextlib.suppress(ImportError):
    from tuner.engine.linking import Lean, LinkOnly

    _COMMON["pipeline_class"], _INNER["pipeline_class"] = Lean, LinkOnly

wide = cast(Callable[[Any], int], np.int64)
"""Widen a number read from a narrow array, so that compiled and interpreted sums agree."""


def _linked(function: F, inlined: bool) -> F:
    linked = numba.njit(forceinline=inlined, **_INNER)(function)
    # Numba would compile a rule again for each constant that it is called with.
    if typed := getattr(linked, "get_call_template", None):
        linked.get_call_template = lambda given, named: typed([*map(_plain, given)], named)
    return cast(F, linked)


def _plain(kind: Any) -> Any:
    return kind.dtype if isinstance(kind, types.IntEnumMember) else types.unliteral(kind)


def inline(function: F) -> F:
    """A small or hot rule, copied into callers. Python cannot call it, unless compiling is off."""
    return _linked(function, inlined=True)


def rule(function: F) -> F:
    """A larger rule, compiled once and called. Python cannot call it, unless compiling is off."""
    # Left unsaid, it would inherit inlining from a caller, and take far longer to compile.
    return _linked(function, inlined=False)


def unrolled(function: F) -> F:
    """A `rule` so hot that its loops are worth unrolling, though it then compiles more slowly."""
    function.__qualname__ += "_unrolled"  # which `linking.py` looks for
    return rule(function)


def rule_of(game: str) -> Callable[[F], F]:
    """A `rule` that is made anew for each game. With one name, two would run each other's code."""

    def named(function: F) -> F:
        function.__qualname__ = f"{game.replace('.', '_')}_{function.__name__}"
        return rule(function)

    return named


def entry_point(game: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """A kernel that calls a closure. Numba caches no closure, so this finds it as a global."""
    door = FunctionType(_door.__code__, {"__name__": __name__, "_inside": rule_of(game)(function)})
    door.__qualname__ = f"{function.__qualname__}_kernel"
    return kernel(door, _game_folder(Path(str(import_module(game).__file__))))


_inside: Any = None


def _door(first: Any, second: Any) -> Any:
    return _inside(first, second)


def kernel(function: F, sources: Path | None = None, lean: bool = True) -> F:
    """An entry point from Python. It releases the GIL, and is cached on disk where it can be.

    A `lean` one counts no references, so it would never free an array that it slices.
    """
    options = {key: value for key, value in _COMMON.items() if lean or key != "pipeline_class"}
    folder = _cache_folder(sources or _game_folder(Path(function.__code__.co_filename)))
    if folder is None:
        return cast(F, numba.njit(**options)(function))
    # Numba reads this setting as it decorates, so other code's caches stay where they are.
    before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        compiled = numba.njit(cache=True, **options)(function)
    finally:
        numba.config.CACHE_DIR = before
    if hasattr(getattr(compiled, "_cache", None), "_cache_file"):
        compiled._cache._cache_file = _Store(folder, function)
    return cast(F, compiled)


@dataclass(frozen=True)
class _Store:
    """In place of Numba's files, which it trusts even when damaged, and lists in a shared index.

    Each is whole by itself here, so two first compiles at once cannot mix theirs up.
    """

    folder: Path
    function: Callable[..., Any]

    def _path(self, key: object) -> Path:
        """Numba's key has the types of the arguments, and so the layout of every record."""
        named = f"{fingerprint(self.function)} {key}"
        return self.folder / hashlib.sha256(named.encode()).hexdigest()[:32]

    def load(self, key: object) -> Any:
        if (data := caching.read(path := self._path(key))) is None:
            return None
        with contextlib.suppress(OSError):
            os.utime(path)
        return pickle.loads(data)

    def save(self, key: object, compiled: Any) -> None:
        caching.write(self._path(key), serialize.dumps(compiled))
        caching.trim(self.folder, KERNELS_KEPT)

    def flush(self) -> None:
        return


@contextlib.contextmanager
def when_compiling(notify: Callable[[], None]) -> Iterator[None]:
    """Call `notify` once if anything inside has to be compiled rather than loaded."""
    waiting = [notify]

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            if waiting:
                waiting.pop()()

        def on_end(self, _: object) -> None:
            return

    with event.install_listener("numba:compile", Listener()):
        yield


def _game_folder(file: Path) -> Path:
    """A kernel in a subfolder shares rules with the rest of its game."""
    games = Path(__file__).parents[1] / "games"
    return next((folder for folder in file.parents if folder.parent == games), file.parent)


@cache
def _cache_folder(game_folder: Path) -> Path | None:
    folder = caching.folder("compiled", game_folder.name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try_writing(folder)
    except OSError:
        return None
    return folder

"""Decorators that compile a game's rules with Numba, and the cache that keeps the result."""

import hashlib
import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba import types
from numba.core import event, serialize

from tuner.core import caching
from tuner.core.files import try_writing
from tuner.engine import machine_code
from tuner.engine.compiling import announce
from tuner.engine.fingerprint import fingerprint
from tuner.engine.linking import LinkOnly, QuickCompiler, whole_program

F = TypeVar("F", bound=Callable[..., Any])

_COMMON: dict[str, Any] = {"nogil": True, "error_model": "numpy", "pipeline_class": QuickCompiler}
_INNER = _COMMON | {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_INNER["pipeline_class"] = LinkOnly

wide = cast(Callable[[Any], int], np.int64)
"""Widen a number read from a narrow array, so that compiled and interpreted sums agree."""


def _linked(function: F, inlined: bool) -> F:
    linked = numba.njit(forceinline=inlined, **_INNER)(function)
    # Numba would compile a rule again for each constant that it is called with.
    if not numba.config.DISABLE_JIT:
        typed = linked.get_call_template
        linked.get_call_template = lambda given, named: typed([*map(_plain, given)], named)
    return cast(F, linked)


def _plain(kind: Any) -> Any:
    return kind.dtype if isinstance(kind, types.IntEnumMember) else types.unliteral(kind)


def inline(function: F) -> F:
    """Mark a small or hot rule, which is copied into its callers. Only compiled code calls it."""
    return _linked(function, inlined=True)


def rule(function: F) -> F:
    """Mark a larger rule, which is compiled once and called. Only compiled code calls it."""
    # Left unsaid, it would inherit inlining from a caller, and take far longer to compile.
    return _linked(function, inlined=False)


def unrolled(function: F) -> F:
    """Mark a `rule` so hot that its loops are worth unrolling, though it compiles more slowly."""
    function.__qualname__ += "_unrolled"  # which `linking.py` looks for
    return rule(function)


def rule_of(game: str) -> Callable[[F], F]:
    """Mark a `rule` that is made anew for each game. With one name, two would share their code."""

    def named(function: F) -> F:
        function.__qualname__ = f"{game.replace('.', '_')}_{function.__name__}"
        return rule(function)

    return named


class EntryPoint:
    """A function that becomes a `machine_code.Kernel`.

    It takes a workspace, the same memory as 64-bit words, a table and batches.
    """

    def __init__(self, game: str, function: Callable[..., int], cells: type) -> None:
        self._function, self._cells = rule_of(game)(function), np.dtype(cells)

    def file_name(self, workspace: Any) -> str | None:
        """Name its machine code by all that goes into it, or give None if nothing is compiled."""
        if numba.config.DISABLE_JIT:
            return None
        kinds = numba.from_dtype(workspace), self._cells
        named = f"{fingerprint(self._function)} {kinds} {machine_code.host()}"
        return hashlib.sha256(named.encode()).hexdigest()[:32]

    def uncompiled(self, spaces: Any, table: Any, batches: Any) -> int:
        # NumPy would warn of the wrap-around on which random streams rely.
        with np.errstate(all="ignore"):
            return self._function(spaces[0], spaces.view(np.int64), table, batches)

    def compile(self, workspace: Any) -> machine_code.MachineCode:
        function, failed, size = self._function, machine_code.FAILED, workspace.itemsize // 8

        def enter(
            spaces: Any, words: Any, table: Any, batches: Any, rows: int, columns: int, count: int
        ) -> int:
            # An exception cannot cross into C, and would be lost.
            try:
                return function(
                    numba.carray(spaces, 1)[0],
                    numba.carray(words, size),
                    numba.carray(table, (rows, columns)),
                    numba.carray(batches, count),
                )
            except Exception:
                return failed

        kinds = (workspace, np.int64, self._cells, np.int64)
        pointers = (types.CPointer(numba.from_dtype(each)) for each in kinds)
        signature = types.int64(*pointers, *[types.int64] * 3)
        return machine_code.generate(*whole_program(enter, signature))


def kernel(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""
    folder = _cache_folder(_game_folder(Path(function.__code__.co_filename)))
    if folder is None:
        return cast(F, numba.njit(**_COMMON)(function))
    # Numba reads this setting as it decorates, so other code's caches stay where they are.
    before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        compiled = numba.njit(cache=True, **_COMMON)(function)
    finally:
        numba.config.CACHE_DIR = before
    if not numba.config.DISABLE_JIT:
        compiled._cache._cache_file = _Store(folder, function)
    return cast(F, compiled)


@dataclass(frozen=True)
class _Store:
    """A store of compiled kernels, in which each file has a checksum and stands alone.

    Numba trusts its own files even when damaged, and two first compiles can mix up its index.
    """

    folder: Path
    function: Callable[..., Any]

    def _path(self, key: object) -> Path:
        """Name a kernel's file. Numba's key has the types of the arguments, and so their layout."""
        named = f"{fingerprint(self.function)} {key}"
        return self.folder / hashlib.sha256(named.encode()).hexdigest()[:32]

    def load(self, key: object) -> Any:
        if (data := caching.read(self._path(key))) is None:
            return None
        return pickle.loads(data)

    def save(self, key: object, compiled: Any) -> None:
        caching.write(self._path(key), serialize.dumps(compiled))
        caching.trim(self.folder, machine_code.FILES_KEPT)

    def flush(self) -> None:
        return


class _Announcer(event.Listener):  # type: ignore[misc]
    def on_start(self, _: object) -> None:
        announce()

    def on_end(self, _: object) -> None:
        return


event.register("numba:compile", _Announcer())


def _game_folder(file: Path) -> Path:
    """Find the folder of a file's game, since a kernel in a subfolder shares its rules."""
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

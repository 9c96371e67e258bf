"""A hash of all that goes into a kernel, so that it is compiled again only when that changes.

Numba's own cache misses an edit to a callee in another file, or to a constant.
"""

import hashlib
from collections.abc import Callable, Iterator
from enum import EnumMeta
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np

_COMPILER = ("kernel.py", "linking.py", "machine_code.py")
_LIBRARIES = ("builtins", "math", "numba", "numpy")


def fingerprint(kernel: Callable[..., Any]) -> str:
    """Hash a function with every function and constant that it reaches, and the compiler."""
    found = hashlib.sha256(_compiler())
    for part in _parts(kernel, (), set()):
        found.update(part.encode() + b"\0")
    return found.hexdigest()[:16]


@cache
def _compiler() -> bytes:
    sources = (Path(__file__).with_name(name).read_bytes() for name in _COMPILER)
    return f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode() + b"".join(sources)


def _parts(thing: Any, names: tuple[str, ...], seen: set[object]) -> Iterator[str]:
    """Describe one thing that a kernel reaches. In a module, only the given names are followed."""
    if function := getattr(thing, "py_func", None):
        yield str(thing.targetoptions.get("forceinline"))
        thing = function
    if isinstance(thing, FunctionType) and not _is_library(thing.__module__):
        yield thing.__qualname__
        if thing not in seen:
            seen.add(thing)
            yield from _function(thing, seen)
    elif isinstance(thing, ModuleType):
        yield thing.__name__
        if not _is_library(thing.__name__) and (thing, names) not in seen:
            seen.add((thing, names))
            yield from _named(vars(thing), names, seen)
    elif isinstance(thing, tuple):
        yield repr(getattr(thing, "_fields", len(thing)))
        for item in thing:
            yield from _parts(item, names, seen)
    elif isinstance(thing, np.ndarray):
        yield f"{thing.dtype} {thing.shape} {hashlib.sha256(thing.tobytes()).hexdigest()}"
    elif isinstance(thing, EnumMeta):
        yield repr(dict(thing.__members__))
    elif callable(thing) and hasattr(thing, "__name__"):
        yield f"{thing.__name__} {getattr(thing, '_fields', '')}"
    else:
        yield repr(thing)


def _function(function: FunctionType, seen: set[object]) -> Iterator[str]:
    codes = list(_nested(function.__code__))
    names = tuple(name for code in codes for name in code.co_names)
    for code in codes:
        constants = [each for each in code.co_consts if not isinstance(each, CodeType)]
        constants = ["" if each and each == function.__doc__ else each for each in constants]
        yield repr((code.co_code, constants, code.co_names, code.co_varnames))
    cells = tuple(cell.cell_contents for cell in function.__closure__ or ())
    yield from _parts((cells, function.__defaults__), names, seen)
    yield from _named(function.__globals__, names, seen)


def _named(home: dict[str, Any], names: tuple[str, ...], seen: set[object]) -> Iterator[str]:
    for name in names:
        if name in home:
            yield name
            yield from _parts(home[name], names, seen)


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES

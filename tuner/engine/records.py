"""One annotated class gives a kernel's state both its type for mypy and its NumPy layout."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

T = TypeVar("T")


class Array(Protocol[T]):
    """A fixed-size array inside a record: `Annotated[Array[int], Size(8)]`."""

    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...


@dataclass(frozen=True)
class Size:
    """An array's length. Read a narrow `storage` through `wide`, or its arithmetic would wrap."""

    length: int
    storage: type | None = None


@cache
def layout(kind: Any) -> Any:
    if get_origin(kind) is Annotated:
        array, size = get_args(kind)
        return np.dtype((layout(size.storage or get_args(array)[0]), (size.length,)))
    if kind is float:
        return np.dtype(np.float64)
    if issubclass(kind, int):
        return np.dtype(np.int64)
    if issubclass(kind, np.generic):
        return np.dtype(kind)
    hints = get_type_hints(kind, include_extras=True)
    # Its own fields go before inherited ones, or Numba warns that it has found a subtype.
    names = sorted(hints, key=lambda name: name not in kind.__annotations__)
    formats = [layout(hints[name]) for name in names]
    # NumPy forgets how a record inside another must be aligned, so the plain layout decides.
    packed: Any = np.dtype(list(zip(names, map(plain, formats), strict=True)), align=True)
    places = {"offsets": [packed.fields[name][1] for name in names], "itemsize": packed.itemsize}
    fields: Any = {"names": names, "formats": formats, **places}
    return np.dtype((np.record, np.dtype(fields, align=True)))


def blank(kind: type[T]) -> T:
    """Return a record of this class with every field zero."""
    return cast(T, np.zeros(1, layout(cast(Any, kind)))[0])


@cache
def plain(dtype: Any) -> Any:
    """Return the same layout with fields by `["name"]` alone."""
    if dtype.subdtype:
        return np.dtype((plain(dtype.base), dtype.shape))
    if not dtype.names:
        return dtype
    return np.dtype([(name, plain(dtype[name])) for name in dtype.names], align=True)


@cache
def plain_layout(kind: Any) -> Any:
    """Return a layout with fields by `["name"]` alone, which Python fills ten times faster."""
    return plain(layout(kind))


def draft(kind: type, data: bytes | None = None) -> Any:
    """Make a record in its plain layout, from `data` or zeros, to fill in and turn to bytes."""
    dtype = plain_layout(kind)
    return np.frombuffer(bytearray(data or dtype.itemsize), dtype)[0]


def to_bytes(record: object) -> bytes:
    return cast(np.void, record).tobytes()


def edits(setup: bytes, wanted: bytes) -> bytes:
    """Pack what turns one setup into another: a count of words, their places and their values."""
    words = np.frombuffer(wanted, np.int64)
    (places,) = (words != np.frombuffer(setup, np.int64)).nonzero()
    return np.concatenate([[len(places)], places, words[places]], dtype=np.int64).tobytes()


def from_bytes(kind: type[T], data: bytes) -> T:
    """Make a writable record from its bytes."""
    return cast(T, np.frombuffer(bytearray(data), layout(cast(Any, kind)))[0])

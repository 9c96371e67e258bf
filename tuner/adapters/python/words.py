"""Names and words for a class game's moves, which are the same in every process."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import lru_cache
from typing import Any

import numpy as np

from tuner.core.pile import seat

MOST_KEPT = 4096
_ADDRESS = re.compile(r"<(?:[^<>]|<\w+>)*?(\w+)>?(?: object)? at 0x[0-9a-fA-F]+>")


def defines(thing: Any, method: str) -> bool:
    return getattr(type(thing), method) is not getattr(object, method)


def name_of(thing: Any) -> Hashable:
    """Return plain data that is the same in every game and process: the thing itself, if it is
    that."""
    if type(thing) is tuple:
        plain = all(name_of(part) is part for part in thing)
        return thing if plain else tuple(map(name_of, thing))
    if isinstance(thing, np.generic):
        return name_of(thing.item())
    if isinstance(thing, Enum):
        return _member(thing)
    plain = thing is None or type(thing) in (str, int, bool, float)
    name: Hashable = thing if plain else _part(thing)
    return name


class ByName(dict[Any, int]):
    """A number for each thing, found from its name. A name is slow to make, so numbers are kept."""

    def __init__(self, number_of: Callable[[Any], int]) -> None:
        self.number_of = number_of

    def __missing__(self, thing: Any) -> int:
        number = self.number_of(thing)
        if len(self) < MOST_KEPT and _is_a_value(thing):
            self[thing] = number
        return number

    def of_all(self, things: Iterable[Any]) -> list[int]:
        """Number some things, of which any may be unhashable."""
        try:
            return [*map(self.__getitem__, things)]
        except TypeError:
            return [*map(self.number_of, things)]


def _is_a_value(thing: Any) -> bool:
    """Tell whether a thing never changes, and has the name of every other that is equal to it."""
    if isinstance(thing, tuple | frozenset):
        return all(map(_is_a_value, thing))
    if is_dataclass(thing) and not isinstance(thing, type):
        frozen = thing.__dataclass_params__.frozen and defines(thing, "__hash__")  # type: ignore[attr-defined]
        return frozen and all(
            f.compare and _is_a_value(getattr(thing, f.name)) for f in fields(thing)
        )
    return (
        thing is None
        or type(thing) in (str, int, bool, seat)
        or isinstance(thing, Enum | np.integer)
    )


def printed(thing: Any) -> str:
    """Print a thing, with the name of what is there in place of a memory address, which varies."""
    return _ADDRESS.sub(r"\1", str(thing))


def said(move: Any) -> str:
    return " ".join(map(_part, move)) if type(move) is tuple else _part(move)


def with_names(move: Any, names: Sequence[str]) -> Any:
    """Put the players' names in place of the seats that a move names."""
    if type(move) is tuple and names:
        return tuple(with_names(part, names) for part in move)
    return names[move] if type(move) is seat and move in range(len(names)) else move


def _part(part: Any) -> str:
    if isinstance(part, set | frozenset):
        # A set's order differs from one process to the next.
        return f"{{{', '.join(sorted(printed(repr(each)) for each in part))}}}"
    if defines(part, "__str__") or defines(part, "__repr__"):
        return printed(part)
    plain = (
        f"{name}={value}"
        for name, value in getattr(part, "__dict__", {}).items()
        if isinstance(value, str | int | float) and not name.startswith("_")
    )
    return " ".join([type(part).__name__, *plain])


@lru_cache(maxsize=1024, typed=True)
def _member(member: Enum) -> str:
    return _part(member)

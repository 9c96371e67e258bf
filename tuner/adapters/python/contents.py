"""What a game holds, as plain data that can be compared."""

import contextlib
import copy
from collections import deque
from collections.abc import Callable, Iterator
from enum import Enum
from itertools import chain, islice
from typing import Any

import numpy as np

from tuner.adapters.python.features import DEEPEST, attributes, is_machinery
from tuner.adapters.python.words import name_of
from tuner.core.pile import Pile, face_key, seat

COLLECTIONS = (list, tuple, deque, set, frozenset, dict, np.ndarray, Pile)
PLAIN = frozenset({str, int, bool, type(None)})
_DEEPEST, _LONGEST = 3 * DEEPEST, 200


def faces(pile: Pile) -> Any:
    return tuple(map(face_key, pile))


def contents(thing: Any, inside: tuple[int, ...] = (), read: Callable[[Pile], Any] = faces) -> Any:
    """Return plain data that is equal for two things that hold the same. A collection is a tuple.

    `read` gives that of a `Pile`, and `inside` has the ids of what the thing is a part of.
    """
    if type(thing) in PLAIN:
        return thing
    if type(thing) is Pile:
        return read(thing)
    if type(thing) is seat:
        return int(thing)
    if type(thing) is list and PLAIN.issuperset(map(type, thing)):
        return tuple(thing)
    if isinstance(thing, dict) and PLAIN.issuperset(map(type, chain(thing, thing.values()))):
        return tuple(thing.items())
    if isinstance(thing, Pile):
        return read(thing)
    if is_machinery(thing) or id(thing) in inside or len(inside) > _DEEPEST:
        return None
    inside = (*inside, id(thing))
    if hasattr(thing, "to_numpy"):  # a table or a column from pandas
        return contents(thing.reset_index().to_numpy(), inside)
    if isinstance(thing, np.ndarray):
        return contents(thing.tolist(), inside)
    if isinstance(thing, COLLECTIONS):
        parts = thing.items() if isinstance(thing, dict) else thing
        items = tuple([contents(part, inside, read) for part in parts])
        return unordered(items) if isinstance(thing, set | frozenset) else items
    own = {} if isinstance(thing, Enum) else attributes(thing)
    if not own and isinstance(thing, Iterator):
        with contextlib.suppress(TypeError):
            return contents(list(islice(copy.deepcopy(thing), _LONGEST)), inside)
    return repr((type(thing).__name__, contents(own, inside, read)) if own else name_of(thing))


def unordered(held: Any) -> Any:
    return tuple(sorted(held, key=repr)) if type(held) is tuple else held


def piles_and_rest(game: Any) -> tuple[list[Pile], Any]:
    """Return a game's piles, in the order of its attributes, and the contents of all else."""
    piles: list[Pile] = []
    rest = contents(attributes(game), (id(game),), piles.append)
    return piles, rest

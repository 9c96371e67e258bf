"""A class game as numbers, each with the path that leads to it."""

import math
from collections import Counter, deque
from collections.abc import Hashable, Iterable, Sequence
from enum import Enum
from functools import partial
from itertools import chain
from numbers import Real
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from tuner.adapters.python.copying import GENERATORS
from tuner.adapters.python.returns import is_number
from tuner.adapters.python.words import name_of
from tuner.core.pile import Pile

DEEPEST, WIDEST = 6, 400
LONGEST_HAND = 16
"""The items of a list are counted if it is never longer than this."""

ATTRIBUTE, ITEM, KEY, NAMED_KEY, SEAT, SCORES, LEAD, TOGETHER, KNOWN, ITEM_AT, COUNT_OF = range(11)
"""The steps of a path. `SEAT` counts on from the seat that looks. `TOGETHER` joins some piles,
and `KNOWN` leads from a `Pile` to the cards in it that the seat knows. The last two look
up another number of the game, plus an offset, in a list or a hand."""
LAST = (ITEM, -1)
NUMBER, LENGTH, IS, HOLDS = range(4)

_CODE = (FunctionType, BuiltinFunctionType, MethodType, ModuleType, type, partial)
_MACHINERY = (*_CODE, *GENERATORS)

Path = tuple[tuple[int, Hashable], ...]


class Feature(NamedTuple):
    path: Path
    kind: int
    label: Hashable = None
    """What the thing there `IS`, or `HOLDS`."""


Sight = dict[Feature, float]
Layout = tuple[tuple[tuple[int, Feature], ...], ...]
"""For each seat: the features that it may see, each with its place among the inputs."""


def attributes(thing: Any) -> dict[str, Any]:
    slots = (name for kind in type(thing).__mro__ for name in vars(kind).get("__slots__", ()))
    found = {n: getattr(thing, n) for n in slots if hasattr(thing, n) and not n.startswith("__")}
    return found | getattr(thing, "__dict__", {})


def lead(scores: Sequence[float], seat: int) -> float:
    rivals = list(scores)
    return rivals.pop(seat) - max(rivals, default=0)


def sight(game: Any, seat: int, seats: int, scores: Sequence[float] | None) -> Sight:
    """Return every number in a game, secret or not, with the seat's own things first."""
    found: Sight = {}
    inside: set[int] = set()
    owned: dict[Hashable, dict[Path, Any]] = {}

    def look(thing: Any, path: Path) -> None:
        if isinstance(thing, str | Enum | None):
            found[Feature(path, IS, name_of(thing))] = 1
        elif isinstance(thing, Real | np.bool_):
            known = is_number(thing) and not math.isnan(thing)
            found[Feature(path, NUMBER)] = float(thing) if known else 0
        elif len(path) < DEEPEST and id(thing) not in inside and not is_machinery(thing):
            inside.add(id(thing))
            for step, part in parts(
                thing.tolist() if isinstance(thing, np.ndarray) else thing, path
            ):
                look(part, (*path, step))
            inside.remove(id(thing))

    def parts(thing: Any, path: Path) -> Iterable[tuple[tuple[int, Hashable], Any]]:
        if isinstance(thing, Pile):
            found[Feature(path, LENGTH)] = len(thing)
            return [((KNOWN, None), thing.known_to(seat))]
        if not isinstance(thing, list | tuple | deque | set | frozenset | dict):
            return (((ATTRIBUTE, name), part) for name, part in attributes(thing).items())
        found[Feature(path, LENGTH)] = len(thing)
        if len(thing) > WIDEST:
            return ()
        if isinstance(thing, dict):
            if thing.keys() != set(range(seats)):
                return (((_step_to(key), name_of(key)), part) for key, part in thing.items())
        elif (len(thing) <= LONGEST_HAND or path[-1][0] == KNOWN) and not any(
            isinstance(n, list | dict) for n in thing
        ):
            for label, count in Counter(map(name_of, thing)).items():
                found[Feature(path, HOLDS, label)] = count
        if isinstance(thing, set | frozenset):
            return ()
        owner = next((key for step, key in path if step == SEAT), None)
        if isinstance(thing, list | deque) and owner is not None and all(map(_is_a_card, thing)):
            owned.setdefault(owner, {})[path] = thing
        # A tuple of plain values is a card or a square, though it has one for each seat.
        is_one_thing = isinstance(thing, tuple) and name_of(thing) is thing
        if len(thing) == seats and not is_one_thing and path[-1][0] != KNOWN:
            each = [((SEAT, n), thing[(seat + n) % seats]) for n in range(seats)]
        else:
            each = [((ITEM, n), part) for n, part in enumerate(thing)]
        has_a_top = thing and not isinstance(thing, dict) and path[-1][0] != KNOWN
        return [*each, (LAST, thing[-1])] if has_a_top else each

    for name, part in attributes(game).items():
        look(part, ((ATTRIBUTE, name),))
    for piles in (piles for piles in owned.values() if len(piles) > 1):
        for card, count in Counter(chain.from_iterable(piles.values())).items():
            found[Feature(((TOGETHER, tuple(piles)),), HOLDS, name_of(card))] = count
    if scores is not None:
        found[Feature(((SCORES, None), (SEAT, 0)), NUMBER)] = scores[seat]
        found[Feature(((LEAD, None),), NUMBER)] = lead(scores, seat)
    return found


def seat_word(places_on: Hashable) -> str:
    """Name a seat by how far round the table it is from the one that looks."""
    return f"seat_{places_on}_on"


def _is_a_card(thing: Any) -> bool:
    """Whether equal ones are alike, so that a pile of them can be counted quickly."""
    hashing: object = type(thing).__hash__
    return hashing not in (None, object.__hash__) and not isinstance(thing, Real)


def is_machinery(thing: Any) -> bool:
    """Tell whether it is code or dice, and no part of a game's position."""
    return isinstance(thing, _MACHINERY)


def _step_to(key: Any) -> int:
    return KEY if name_of(key) is key else NAMED_KEY

"""`copy.deepcopy`, several times faster on the lists, dicts and plain objects of a game."""

import copy
from collections.abc import Collection
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np

from tuner.core.pile import Pile, seat
from tuner.core.sheets import Row

_ATOMS = frozenset({int, float, bool, str, type(None), seat})
GENERATORS = (Random, np.random.RandomState, np.random.Generator, np.random.BitGenerator)
_HOOKS = ("__new__", "__reduce__", "__reduce_ex__", "__getstate__", "__getattribute__")
_OWN_WAYS = ("__deepcopy__", "__setstate__", "__slots__", "__getnewargs__", "__getnewargs_ex__")


@lru_cache(maxsize=256)
def _is_plain(kind: type) -> bool:
    usual = all(getattr(kind, name) is getattr(object, name) for name in _HOOKS)
    return usual and bool(kind.__dictoffset__) and not any(hasattr(kind, n) for n in _OWN_WAYS)


def copied(thing: Any, memo: dict[int, Any]) -> Any:
    """Copy a thing quickly. `copy.deepcopy` takes over, with the same `memo`, for anything
    unusual."""
    kind: Any = type(thing)
    if kind in _ATOMS or (kind is tuple and _ATOMS.issuperset(map(type, thing))):
        return thing
    if (twin := memo.get(key := id(thing))) is not None:
        return twin
    if kind is list:
        twin = memo[key] = thing.copy()
        if not _ATOMS.issuperset(map(type, thing)):
            twin[:] = [copied(item, memo) for item in thing]
    elif (kind is dict or kind is Row) and _ATOMS.issuperset(map(type, thing)):
        twin = memo[key] = kind(thing)
        _fill(twin, thing, memo)
    elif kind is Pile:
        twin = thing.__deepcopy__(memo)
    elif _is_plain(kind):
        twin = memo[key] = object.__new__(kind)
        vars(twin).update(vars(thing))
        _fill(vars(twin), vars(thing), memo)
    else:
        twin = copy.deepcopy(thing, memo)
    return twin


def _fill(twin: dict[Any, Any], original: dict[Any, Any], memo: dict[int, Any]) -> None:
    if not _ATOMS.issuperset(map(type, original.values())):
        for key, value in original.items():
            if type(value) not in _ATOMS:
                twin[key] = copied(value, memo)


def generators(copies: Collection[Any], dice: Random) -> list[Any]:
    """List the generators among some things, but for the dice."""
    kinds = set(filter(_is_a_generator, set(map(type, copies))))
    return [each for each in copies if type(each) in kinds and each is not dice] if kinds else []


def reseed(copies: Collection[Any], dice: Random) -> None:
    """Give each copied generator other luck, or it would roll what the real one is about to."""
    for each in generators(copies, dice):
        seed = dice.getrandbits(32)
        if isinstance(each, Random | np.random.RandomState):
            each.seed(seed)
        else:
            bits: Any = getattr(each, "bit_generator", each)
            bits.state = type(bits)(seed).state


@lru_cache(maxsize=256)
def _is_a_generator(kind: type) -> bool:
    return issubclass(kind, GENERATORS)

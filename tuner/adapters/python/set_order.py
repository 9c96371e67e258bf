"""Whether a game could depend on the order of a set, which Python draws afresh in each process."""

import ast
import inspect
import sys
from functools import lru_cache
from types import ModuleType

from tuner.core import hash_seed
from tuner.core.game import Cost

_SETS = ("set", "frozenset", "hash")
_KNOWN = {*sys.stdlib_module_names, "numpy", "tuner"} - {"pickle", "importlib"}
"""Modules that hand out no sets. A game from a notebook is all behind `pickle`."""


@lru_cache(maxsize=32)
def cost_of(source: str | None) -> Cost:
    """Give the cost of a designer's game. One that may use sets plays where their order is ours."""
    isolated = not hash_seed.is_ours() and may_use_sets(source)
    return Cost(slow=True, holds_the_gil=True, isolated=isolated)


def may_use_sets(source: str | None) -> bool:
    """Tell whether a game may use sets, as it may unless it is one file that makes none."""
    return source is None or any(map(_makes_one, ast.walk(ast.parse(source))))


def _makes_one(node: ast.AST) -> bool:
    if isinstance(node, ast.Import):
        return any(each.name.partition(".")[0] not in _KNOWN for each in node.names)
    if isinstance(node, ast.ImportFrom):
        return (node.module or "").partition(".")[0] not in _KNOWN
    if isinstance(node, ast.BinOp):  # as in `hand.keys() - barred`
        return any(_is_a_view(side) for side in (node.left, node.right))
    return isinstance(node, ast.Set | ast.SetComp) or getattr(node, "id", "") in _SETS


def _is_a_view(node: ast.AST) -> bool:
    return getattr(getattr(node, "func", None), "attr", "") in ("keys", "items")


def sets_of_objects(module: ModuleType) -> list[str]:
    """Name the module's and its classes' sets whose order follows addresses, which no seed
    fixes."""
    own = [n for n in vars(module).values() if getattr(n, "__module__", "") == module.__name__]
    homes = (vars(each) for each in (module, *filter(inspect.isclass, own)))
    sets = ((n, v) for home in homes for n, v in home.items() if isinstance(v, set | frozenset))
    return [name for name, held in sets if sum(map(_goes_by_address, held)) > 1]


def _goes_by_address(thing: object) -> bool:
    return thing is not None and type(thing).__hash__ is object.__hash__ and not callable(thing)

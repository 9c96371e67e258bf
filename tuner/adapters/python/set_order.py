"""Whether a game could depend on the order of a set, which Python draws afresh in each process."""

import ast
import sys

_SETS = ("set", "frozenset")
_KNOWN = {*sys.stdlib_module_names, "numpy", "tuner"} - {"pickle", "importlib"}
"""Modules that hand out no sets. A game from a notebook is all behind `pickle`."""


def may_use_sets(source: str | None) -> bool:
    """True unless the game is one file in which no set is made."""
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

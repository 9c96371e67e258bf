"""Evaluate an expression over whole columns of games. NaN stands for a missing value."""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tuner.core.expressions import Expression

Floats = NDArray[np.float64]

Functions = Mapping[str, Callable[..., Any]]

_OPERATIONS: Functions = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "//": np.floor_divide,
    "%": np.mod,
    "**": np.power,
    "negate": np.negative,
    "not": np.logical_not,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "==": np.equal,
    "!=": np.not_equal,
    "abs": np.abs,
    "min": lambda *values: reduce(np.minimum, values),
    "max": lambda *values: reduce(np.maximum, values),
}
# Anything larger counts as missing, so that sums of cubes stay finite.
_LARGEST = 1e90


def evaluate(
    tree: Expression, values: Mapping[str, ArrayLike], functions: Functions | None = None
) -> Floats:
    """Compute an expression for each game. `functions` replace those of the same names."""
    with np.errstate(all="ignore"):
        return _evaluate(tree, values, {**_OPERATIONS, **functions} if functions else _OPERATIONS)


def _evaluate(tree: Expression, values: Mapping[str, ArrayLike], operations: Functions) -> Floats:
    if tree.kind == "number":
        return np.asarray(tree.value if abs(tree.value) < _LARGEST else np.nan, np.float64)
    if tree.kind == "name":
        return np.asarray(values[tree.name], np.float64)
    parts = [_evaluate(part, values, operations) for part in tree.parts]
    if tree.kind == "choice":
        condition, yes, no = parts
        return np.where(np.isnan(condition), np.nan, np.where(condition != 0, yes, no))
    if tree.kind == "and":
        return _both(*parts)
    if tree.kind == "or":
        return 1 - _both(*(_apply(np.logical_not, part) for part in parts))
    if tree.kind == "compare":
        links = zip(tree.signs, parts, parts[1:], strict=False)
        return reduce(
            _both, (_apply(_OPERATIONS[sign], _gap(a, b), np.zeros(())) for sign, a, b in links)
        )
    return _apply(operations[tree.name or tree.kind], *parts)


def _apply(operation: Callable[..., Any], *parts: Floats) -> Floats:
    result = np.asarray(operation(*parts), np.float64)
    missing = reduce(np.logical_or, map(np.isnan, parts), ~(np.abs(result) < _LARGEST))
    return np.where(missing, np.nan, result)


def _gap(left: Floats, right: Floats) -> Floats:
    """Subtract, giving zero if only rounding parts them, so that rates can add up to exactly 1."""
    return np.where(np.abs(left - right) <= 1e-13 * np.abs(right), 0.0, left - right)


def _both(left: Floats, right: Floats) -> Floats:
    """Compute `and`, which is false if either side is, even when the other is missing."""
    return np.where((left == 0) | (right == 0), 0.0, _apply(np.logical_and, left, right))

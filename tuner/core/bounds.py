"""The least and the most that a figure can be."""

import math
from collections.abc import Mapping
from itertools import product

from tuner.core.expressions import Expression

Bounds = tuple[float, float]
ANY, ZERO_UP, ZERO_TO_ONE = (-math.inf, math.inf), (0.0, math.inf), (0.0, 1.0)


def bounds_of(tree: Expression, known: Mapping[str, Bounds]) -> Bounds:
    """Bound an expression by interval arithmetic, which may err wide but never narrow."""
    if tree.kind in ("number", "name"):
        return (tree.value, tree.value) if tree.kind == "number" else known.get(tree.name, ANY)
    if tree.kind in ("compare", "not", "and", "or"):
        return ZERO_TO_ONE
    parts = [bounds_of(part, known) for part in tree.parts]
    lows, highs = zip(*parts, strict=True)
    match tree.name or tree.kind:
        case "choice":
            return min(lows[1:]), max(highs[1:])
        case "min":
            return min(lows), min(highs)
        case "max":
            return max(lows), max(highs)
        case "negate":
            return -highs[0], -lows[0]
        case "abs":
            return max(lows[0], -highs[0], 0), max(highs[0], -lows[0])
        case "+":
            return sum(lows), sum(highs)
        case "-":
            return lows[0] - highs[1], highs[0] - lows[1]
        case "*":
            ends = [a * b if a and b else 0 for a, b in product(*parts)]
            return min(ends), max(ends)
        case "/" if 0 < lows[1] == highs[1]:
            return lows[0] / lows[1], highs[0] / lows[1]
    return ZERO_UP if min(lows) >= 0 else ANY

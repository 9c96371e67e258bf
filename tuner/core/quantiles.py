"""`median(x)` and `pNN(x)`, in an expression of means."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tuner.core.expressions import Expression

_FUNCTION = re.compile(r"median|p(0?[1-9]|[1-9]\d)", re.ASCII)


@dataclass(frozen=True)
class Quantile:
    name: str
    """As it is written, which no other name can be."""
    share: float
    """Of the games that are at or below it."""
    of: Expression

    @property
    def label(self) -> str:
        number = round(100 * self.share)
        ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10 * (number // 10 != 1), "th")
        return "Median" if number == 50 else f"{number}{ending} percentile"


def _quantile(node: Expression) -> Quantile | None:
    if node.kind != "call" or not (found := _FUNCTION.fullmatch(node.name)):
        return None
    if len(node.parts) != 1:
        raise ValueError(f"`{node.name}` takes 1 value, as in `{node.name}(turns)`.")
    name = f"{node.name}({node.parts[0].text.casefold()})"
    return Quantile(name, int(found[1] or 50) / 100, node.parts[0])


def quantiles_in(tree: Expression) -> Iterator[Quantile]:
    """Find the quantiles that an expression uses. Raises ValueError."""
    return filter(None, map(_quantile, tree.walk()))


def as_names(tree: Expression) -> Expression:
    """Replace each quantile in an expression by a name, like a mean's. Raises ValueError."""
    if found := _quantile(tree):
        return Expression("name", tree.text, name=found.name)
    return replace(tree, parts=tuple(map(as_names, tree.parts))) if tree.parts else tree

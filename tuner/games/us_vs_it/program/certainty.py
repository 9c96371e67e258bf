"""Conditions that are always true or never true, found by trying every value of their senses."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tuner.core.evaluate import evaluate
from tuner.core.expressions import DICE, MATH, Expression
from tuner.games.us_vs_it.program.words import YES_OR_NO, Vocabulary, spelled_out
from tuner.games.us_vs_it.state import FAR

MOST_CASES = 100_000


class Limits(NamedTuple):
    """A scenario's limits. They may allow values that never come up, but leave none out."""

    hp: int
    width: int
    height: int
    turns: int
    tanks: int
    least_hp: int = 1

    def values(self, sense: str) -> Sequence[int] | None:
        if dice := DICE.fullmatch(sense):
            return range(int(dice[1] or 1), int(dice[1] or 1) * int(dice[2]) + 1)
        distances = [*range(1, max(self.width, self.height) + 1 - self.least_hp), FAR]
        return {
            **dict.fromkeys(YES_OR_NO, range(2)),
            **dict.fromkeys(("range_ahead", "nearest_tank", "target_range"), distances),
            **dict.fromkeys(
                ("tanks_alive", "tanks_within", "tanks_in_line"), range(self.tanks + 1)
            ),
            "hp": range(self.least_hp, self.hp + 1),
            "max_hp": [self.hp],
            "damage_last_turn": range(self.hp + 1 - self.least_hp),
            "turn": range(1, self.turns + 1),
            "age": range(self.turns),
            "row": range(self.least_hp, self.height + 1),
            "column": range(self.least_hp, self.width + 1),
            "mines": range(self.width * self.height + 1),
            "robot_range": [0, *distances],
            "actions_left": range(1, 10_001),
            "always": [1],
        }.get(sense)


@lru_cache(maxsize=8192)
def foregone(
    tree: Expression, words: Vocabulary, limits: Limits, knobs: tuple[str, ...]
) -> tuple[str, ...]:
    """Warn of each part that decides nothing. `always`, 0 and 1 are meant to."""
    if tree.name == "always" or (tree.kind == "number" and tree.value in (0, 1)):
        return ()
    return tuple(_foregone(tree, words, limits, knobs))


def _foregone(
    tree: Expression, words: Vocabulary, limits: Limits, knobs: tuple[str, ...]
) -> Iterator[str]:
    # A knob is there to be turned, perhaps until it switches a step off.
    has_knobs = any(name in knobs for name in tree.names())
    verdict = None if has_knobs else _verdict(spelled_out(tree, {}, words), limits)
    if verdict is not None:
        yield f"`{tree.text}` is {'always' if verdict else 'never'} true. {_advice(tree, limits)}"
    elif tree.kind in ("and", "or", "not"):
        for part in tree.parts:
            yield from _foregone(part, words, limits, knobs)


def _verdict(tree: Expression, limits: Limits) -> bool | None:
    senses: dict[str, Sequence[int] | None] = {}

    def named(node: Expression) -> Expression:
        """Give each reading a name. Every roll is one of its own."""
        if node.name == "one_of":
            value, *others = map(named, node.parts)
            gaps = (Expression("-", "", (value, other)) for other in others)
            sizes = tuple(Expression("call", "", (gap,), "abs") for gap in gaps)
            return Expression("not", "", (Expression("call", "", sizes, "min"),))
        if not node.name or node.name in MATH:
            return replace(node, parts=tuple(map(named, node.parts)))
        rolls = any(each.name == "chance" or DICE.fullmatch(each.name) for each in node.walk())
        name = f"{node.text} {len(senses)}" if rolls else node.text if node.parts else node.name
        senses[name] = limits.values(node.name)
        if node.name == "chance" and node.parts[0].kind == "number":
            senses[name] = [n for n in (0, 1) if node.parts[0].value != 1 - n]
        return Expression("name", name, name=name)

    tree = named(tree)
    ranges = [values or () for values in senses.values()]
    if not 0 < math.prod(map(len, ranges)) <= MOST_CASES or len(ranges) > 20:
        return None
    results = evaluate(tree, dict(zip(senses, np.ix_(*ranges), strict=True)))
    if np.isnan(results).any() or results.all() != results.any():
        return None
    return bool(results.all())


def _advice(tree: Expression, limits: Limits) -> str:
    nodes = list(tree.walk())
    for node in nodes:
        if node.kind == "or" and node.parts[1].kind == "number":
            *numbers, test = _alternatives(node)
            if test.signs == ("==",):
                faces = [*(part.text for part in test.parts), *(n.text for n in numbers[::-1])]
                return f"Write `one_of({', '.join(faces)})`, since a number alone counts as true."
        if len(node.signs) == 1 and node.parts[0].name in ("hp", "health"):
            share = node.parts[1]
            if share.kind == "number" and 0 < share.value < 1:
                better = f"hp {node.signs[0]} max_hp * {share.text}"
                return f"For a share of its hit points, write `{better}`."
    spans = {
        f"`{node.text}` runs from {values[0]} to {values[-2]}, and is {FAR} with no tank"
        if values[-1] == FAR and isinstance(values, list) and len(values) > 1
        else f"`{node.text}` runs from {values[0]} to {values[-1]}"
        for node in nodes
        if node.name not in (*YES_OR_NO, "always", "max_hp", "actions_left")
        and (values := limits.values(node.name))
    }
    return f"Here {'; '.join(sorted(spans))}." if spans else "Change it, or leave it out."


def _alternatives(tree: Expression) -> list[Expression]:
    """List the numbers that end `a or 2 or 3`, last first, and then the test before them."""
    if tree.kind != "or":
        return [tree]
    left, right = tree.parts
    return [right, *_alternatives(left)] if right.kind == "number" else [right]

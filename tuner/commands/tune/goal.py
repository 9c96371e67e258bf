"""A goal gives each design a score, and says how far each requirement is from holding."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from tuner.core.evaluate import Floats, evaluate
from tuner.core.expressions import Expression
from tuner.scenario.point import Point
from tuner.scenario.vary.tuning import Tuning

INNER = 0.7
"""The search aims for this middle part of a target's range, to leave room for luck."""
_STRICTLY = 1e-12


@dataclass(frozen=True, eq=False)
class Goal:
    tuning: Tuning

    @property
    def formulas(self) -> list[Expression]:
        """List the goal's expressions, starting with the one to report."""
        tuning = self.tuning
        aims = [tuning.objective] if tuning.objective else [t.formula for t in tuning.targets]
        return [*aims, *tuning.requirements, *tuning.every]

    @property
    def scored(self) -> list[Expression]:
        """List the expressions that `score` uses."""
        tuning = self.tuning
        if tuning.objective:
            return [tuning.objective]
        return [target.formula for target in tuning.targets] or tuning.requirements

    @property
    def headline(self) -> Expression:
        first = self.formulas[0]
        if self.tuning.objective or self.tuning.targets:
            return first
        return next((node for node in first.walk() if node.kind == "name"), first)

    def inputs(self, point: Point) -> list[str]:
        """Name the metrics of each game on which the goal rests."""
        return inputs_of(self.formulas, point)

    def score(self, means: Mapping[str, ArrayLike]) -> Floats:
        """Score these means, higher for better. Requirements alone score how nearly they hold."""
        tuning = self.tuning
        if tuning.objective:
            return tuning.sign * evaluate(tuning.objective, means)
        score = np.zeros(()) if tuning.targets else np.minimum(room(tuning.requirements, means), 0)
        for target in tuning.targets:
            middle, half = (target.high + target.low) / 2, (target.high - target.low) / 2
            distance = np.abs(evaluate(target.formula, means) - middle) / half
            centring = 0.3 * (target.exact and not tuning.least_change)
            score = score - np.maximum(distance - INNER, 0) - centring * distance
        return score


def inputs_of(trees: Sequence[Expression], point: Point) -> list[str]:
    """Name the metrics of each game on which these expressions rest."""
    names = {name for tree in trees for name in tree.names()}
    for summary in reversed(point.summaries):
        if summary.name in names:
            names.update(point.formulas[summary.name].names())
    return [name for name in point.columns if name in names]


def room(conditions: Sequence[Expression], means: Mapping[str, ArrayLike]) -> Floats:
    """Measure by how much the tightest condition holds. Below zero, it fails."""
    least = np.asarray(np.inf)
    for condition in conditions:
        least = np.minimum(least, _room(condition, means))
    return least


def _room(tree: Expression, means: Mapping[str, ArrayLike]) -> Floats:
    if tree.kind in ("and", "or"):
        combine = np.minimum if tree.kind == "and" else np.fmax
        return np.asarray(combine(*(_room(part, means) for part in tree.parts)))
    if tree.kind == "not":
        return -_room(tree.parts[0], means) - _STRICTLY / 2
    if tree.kind != "compare":
        return np.sign(np.abs(evaluate(tree, means))) - 0.5
    values, room = [evaluate(part, means) for part in tree.parts], np.asarray(np.inf)
    for sign, left, right in zip(tree.signs, values, values[1:], strict=False):
        gap = {
            "<": right - left,
            ">": left - right,
            "=": -abs(left - right),
            "!": abs(left - right),
        }
        room = np.minimum(
            room, gap[sign[0]] + (-_STRICTLY if sign in ("<", ">", "!=") else _STRICTLY / 4)
        )
    return room


def with_summaries(point: Point, means: Mapping[str, ArrayLike]) -> dict[str, ArrayLike]:
    """Add to the means each summary that can be made from them."""
    known = dict(means)
    for summary in point.summaries:
        formula = point.formulas[summary.name]
        if all(name in known for name in formula.names()):
            known[summary.name] = evaluate(formula, known)
    return known

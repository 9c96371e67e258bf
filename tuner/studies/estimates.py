"""From a tally's sums to figures with intervals."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from tuner.core import stats
from tuner.core.evaluate import Floats, evaluate
from tuner.core.expressions import Expression
from tuner.core.stats import Estimate
from tuner.results.types import Difference, Expectation, PointResult
from tuner.runner.tally import ABOVE, BELOW, CUBES, KNOWN, SQUARES, TOTAL, Sums, Tally
from tuner.scenario.point import Point

FEW = 30
"""A rate with fewer hits or misses than this is too rare for a bootstrap alone."""

Strays = dict[str, tuple[float, float]]

_resampling = lru_cache(maxsize=2)(stats.resampling)


def needs_resampling(points: Iterable[Point]) -> set[str]:
    """The metrics that some expression of means uses."""
    return {
        name
        for point in points
        for tree in (*(point.formulas[s.name] for s in point.summaries), *point.expectations)
        for name in tree.names()
    }


def per_game(point: Point, sums: Sums) -> dict[str, Estimate]:
    found = {}
    for metric in point.metrics:
        n, total, squares, cubes = sums[metric.name][[KNOWN, TOTAL, SQUARES, CUBES]].tolist()
        if metric.unit == "rate":
            found[metric.name] = stats.rate(int(total), int(n))
        else:
            found[metric.name] = stats.mean(int(n), total, squares, cubes)
    return found


class Means:
    """A point's means, and what they might have been on other games.

    Each array holds the mean, then its resamples, then two values for each metric in `strays`:
    those with that one metric moved by its two offsets. By default they are the rare rates.
    """

    def __init__(self, point: Point, sums: Sums, strays: Strays | None = None) -> None:
        self.estimates = per_game(point, sums)
        if strays is None:
            strays = {
                metric.name: _offsets(found)
                for metric, found in zip(point.metrics, self.estimates.values(), strict=True)
                if metric.name in sums.grouped and metric.unit == "rate" and found.mean is not None
                if found.n * min(found.mean, 1 - found.mean) < FEW
            }
        self._values = {name: self._spread(name, sums, strays) for name in sums.grouped}
        self._size = 1 + stats.RESAMPLES + 2 * len(strays)
        games = max(estimate.n for estimate in self.estimates.values())
        for summary in point.summaries:
            self._values[summary.name] = self.of(point.formulas[summary.name])
            self.estimates[summary.name] = interval(self._values[summary.name], games)

    def _spread(self, name: str, sums: Sums, strays: Strays) -> Floats:
        mean, groups = np.array(self.estimates[name].mean, np.float64), sums.groups(name)
        known, total = np.einsum("rg,gk->kr", _resampling(len(groups)), groups)
        ends = [mean + offset * (name == key) for key, pair in strays.items() for offset in pair]
        with np.errstate(all="ignore"):
            return np.concatenate([[mean], total / known, ends])

    def of(self, tree: Expression) -> Floats:
        return np.broadcast_to(evaluate(tree, self._values), self._size)

    def expectation(self, tree: Expression) -> Expectation:
        holds = self.of(tree) == 1
        agrees = holds == holds[0]
        sure = agrees[1 : 1 + stats.RESAMPLES].mean() >= 0.975 and agrees[_ENDS].all()
        return Expectation(text=tree.text, met=holds[0], sure=bool(sure), uses=tree.names())


_ENDS = slice(1 + stats.RESAMPLES, None)


def _offsets(found: Estimate) -> tuple[float, float]:
    if found.mean is None or found.low is None or found.high is None:
        return 0.0, 0.0
    return found.low - found.mean, found.high - found.mean


def interval(values: Floats, games: int) -> Estimate:
    """A bootstrap cannot draw what never happened, so a rare rate's own interval widens it."""
    found = stats.percentile(float(values[0]), values[1 : 1 + stats.RESAMPLES], games)
    if found.low is None or found.high is None:
        return found
    ends = [float(end) for end in values[_ENDS] if not np.isnan(end)]
    return Estimate(found.mean, min([found.low, *ends]), max([found.high, *ends]), games)


def point_result(params: dict[str, Any], point: Point, tally: Tally, index: int = 0) -> PointResult:
    means, counts = Means(point, tally.sums[index]), tally.counts[index]
    return PointResult(
        params=params,
        games=tally.games,
        metrics=means.estimates,
        skills=list(point.skills),
        expect=[means.expectation(tree) for tree in point.expectations],
        histograms=point.match.histograms(counts),
        heat_maps=point.match.heat_maps(counts),
        board=point.match.board(),
    )


def paired(first: Point, other: Point, sums: Sums) -> dict[str, Estimate]:
    """Each metric of `other` minus that of `first`, game by game."""
    rates = [{m.name for m in point.metrics if m.unit == "rate"} for point in (first, other)]
    found = {}
    for name in sums.names:
        n, above, below = map(int, sums[name][[KNOWN, ABOVE, BELOW]])
        if n and _same_by_design(first, other, name):
            found[name] = Estimate(0.0, 0.0, 0.0, n)
        elif name in rates[0] and name in rates[1]:
            found[name] = stats.paired_rate(above, below, n)
        else:
            total, squares = sums[name][[TOTAL, SQUARES]].tolist()
            found[name] = stats.paired_mean(n, total, squares, above + below)
    return found


def _same_by_design(first: Point, other: Point, name: str) -> bool:
    same_rules = first.match.fingerprint == other.match.fingerprint
    return same_rules and (name not in first.formulas or first.formulas == other.formulas)


def difference(params: dict[str, Any], points: list[Point], tally: Tally, index: int) -> Difference:
    first, other, sums = points[0], points[index], tally.differences[index - 1]
    metrics = paired(first, other, sums)
    differing = {name: int(sums[name][ABOVE] + sums[name][BELOW]) for name in sums.names}
    if shared := [s.name for s in first.summaries if s.name in {o.name for o in other.summaries}]:
        few = [name for name in tally.sums[index].grouped if differing.get(name, FEW) < FEW]
        # The same resamples serve both sides, which keeps them paired.
        before = Means(first, tally.sums[0], dict.fromkeys(few, (0.0, 0.0)))
        after = Means(other, tally.sums[index], {name: _offsets(metrics[name]) for name in few})
        for name in shared:
            change = after.of(other.formulas[name]) - before.of(first.formulas[name])
            seen = min(differing.get(used) or FEW**2 for used in _inputs(other, name))
            # As in `stats.paired_mean`, allow for a few more games having differed.
            change[1 : _ENDS.start] += (change[1 : _ENDS.start] - change[0]) * 2 / seen
            metrics[name] = interval(change, tally.games)
    return Difference(
        params=params,
        metrics=metrics,
        differing=differing,
        identical=first.match.fingerprint == other.match.fingerprint,
    )


def _inputs(point: Point, summary: str) -> set[str]:
    """The names on which a summary rests, through any other summaries."""
    found = {summary}
    for each in reversed(point.summaries):
        if each.name in found:
            found.update(point.formulas[each.name].names())
    return found

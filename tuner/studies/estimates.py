"""From a tally's sums to figures with intervals."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tuner.core import stats
from tuner.core.bounds import ANY
from tuner.core.evaluate import Floats, evaluate
from tuner.core.expressions import Expression
from tuner.core.match_features import HasBoard, board_of, histograms_of, remarks_of
from tuner.core.metrics import Metric
from tuner.core.quantiles import Quantile
from tuner.core.stats import Estimate
from tuner.results.types import Difference, Expectation, PointResult
from tuner.runner.spread import Spread
from tuner.runner.tally import ABOVE, BELOW, CUBES, GROUPS, KNOWN, SQUARES, TOTAL, Sums, Tally
from tuner.scenario.point import Point
from tuner.studies.distributions import distributions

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


def per_game(point: Point, sums: Sums, only: Collection[str] = ()) -> dict[str, Estimate]:
    """Each metric's mean, with a range that holds the luck of the games and of any training."""
    found = by_games_alone(point, sums, only)
    for metric in (each for each in point.metrics if each.name in found):
        own = found[metric.name]
        if (wider := sums.with_trainings(metric.name, own)) is not own:
            wider = wider if metric.unit == "number" else cut(wider, 0.0, 1.0)
            found[metric.name] = cut(wider, *point.bounds.get(metric.name, ANY))
    return found


def by_games_alone(point: Point, sums: Sums, only: Collection[str] = ()) -> dict[str, Estimate]:
    found = {}
    for metric in (each for each in point.metrics if not only or each.name in only):
        n, total, squares, cubes = sums[metric.name][[KNOWN, TOTAL, SQUARES, CUBES]].tolist()
        if metric.unit == "rate" and total == squares == cubes:
            found[metric.name] = stats.rate(int(total), int(n))
        else:
            found[metric.name] = stats.mean(
                int(n), total, squares, cubes, sums.variance(metric.name)
            )
        if metric.unit == "share" and 0 <= squares <= total <= n:
            always = total in (0, n)
            found[metric.name] = (
                stats.rate(int(total), int(n)) if always else cut(found[metric.name], 0.0, 1.0)
            )
        found[metric.name] = cut(found[metric.name], *point.bounds.get(metric.name, ANY))
    return found


def cut(found: Estimate, least: float, most: float) -> Estimate:
    """Without the part of its interval that no mean could reach.

    A mean that is beyond them shows that they were a wrong guess, as for a user's own metric.
    """
    return stats.within(found, least, most) if least <= (found.mean or 0) <= most else found


class Means:
    """A point's means, and what they might have been on other games.

    Each array holds the mean, then its resamples twice over, then two values for each metric in
    `strays`: those with that one metric moved by its two offsets. By default, the rare ones.

    `max`, `min` and `abs` turn noise into a gap where there is none. So in the second set of
    resamples they treat figures that these games cannot tell apart as equal.
    """

    def __init__(self, point: Point, sums: Sums, strays: Strays | None = None) -> None:
        self.estimates = per_game(point, sums)
        if strays is None:
            strays = {
                metric.name: _offsets(self.estimates[metric.name])
                for metric in point.metrics
                if metric.name in sums.grouped and _is_rare(metric, sums)
            }
            strays |= {each.name: _rank_offsets(each, sums) for each in point.quantiles}
        self._by_games = by_games_alone(point, sums, sums.grouped) if sums.grouped else {}
        self.values = {name: self._resampled(name, sums, strays) for name in sums.grouped}
        self.values |= {each.name: _quantile(each, sums, strays) for each in point.quantiles}
        self.size = _ENDS.start + 2 * len(strays)
        games = max(estimate.n for estimate in self.estimates.values())
        for summary in point.summaries:
            self.values[summary.name] = self.of(point.formulas[summary.name])
            found = interval(self.values[summary.name], games)
            self.estimates[summary.name] = cut(found, *point.bounds.get(summary.name, ANY))

    def _resampled(self, name: str, sums: Sums, strays: Strays) -> Floats:
        mean, groups = np.array(self.estimates[name].mean, np.float64), sums.groups(name)
        # In this order each sum runs along memory, which is several times faster.
        known, total = np.einsum("rg,kg->kr", _resampling(len(groups)), groups.T.copy())
        with np.errstate(all="ignore"):
            others = total / known + stats.training_luck(
                self._by_games[name], sums.by_training(name)
            )
        return np.concatenate([[mean], others, others, _ends(name, float(mean), strays)])

    def of(self, tree: Expression) -> Floats:
        return np.broadcast_to(evaluate(tree, self.values, _WITH_TIES), self.size)

    def expectation(self, tree: Expression) -> Expectation:
        holds, unknown = self.of(tree) == 1, bool(np.isnan(self.of(tree)[0]))
        return Expectation(
            text=tree.text,
            met=holds[0],
            sure=self.is_sure(holds),
            uses=tree.names(),
            unknown=unknown,
        )

    @staticmethod
    def is_sure(holds: NDArray[np.bool_]) -> bool:
        """Whether other games would all but surely give the same answer."""
        agrees = holds == holds[0]
        return bool(
            min(agrees[_PLAIN].mean(), agrees[_TIED].mean()) >= 0.975 and agrees[_ENDS].all()
        )


def _ends(name: str, value: float, strays: Strays) -> list[float]:
    return [value + offset * (name == key) for key, pair in strays.items() for offset in pair]


def _spreads(quantile: Quantile, sums: Sums) -> list[Spread]:
    return [each for (name, _), each in sums.spreads.items() if name == quantile.name and each.size]


def _quantile(quantile: Quantile, sums: Sums, strays: Strays) -> Floats:
    """As `Means` holds it. For a point that stands for several, it is the mean of theirs."""
    groups = min(sums.blocks, GROUPS)
    weights = np.vstack([np.ones(groups), _resampling(groups)])
    each = [spread.quantile(quantile.share, weights) for spread in _spreads(quantile, sums)]
    values = np.mean(each or [np.full(len(weights), np.nan)], axis=0)
    return np.concatenate([values, values[1:], _ends(quantile.name, values[0], strays)])


def _rank_offsets(quantile: Quantile, sums: Sums) -> tuple[float, float]:
    """To the two values between which it lies, whatever the distribution."""
    spreads = _spreads(quantile, sums)
    each = [s.at_ranks(np.array(stats.quantile_ranks(quantile.share, s.size))) for s in spreads]
    low, middle, high = np.mean(each or [np.zeros(3)], axis=0)
    return low - middle, high - middle


def _is_rare(metric: Metric, sums: Sums) -> bool:
    """Too few games stand out for resampling to show the doubt."""
    known, total, squares = sums[metric.name][[KNOWN, TOTAL, SQUARES]]
    if metric.unit != "number":
        return bool(min(total, known - total) < FEW)
    return not sums.variance(metric.name) and bool(
        squares * known - total**2 < 1e-9 * total**2 + 1e-300
    )


_PLAIN = slice(1, 1 + stats.RESAMPLES)
_TIED = slice(_PLAIN.stop, _PLAIN.stop + stats.RESAMPLES)
_ENDS = slice(_TIED.stop, None)


def _largest(*parts: Floats) -> Floats:
    """Their `max`. In the tied resamples, the mean of those that might be the largest."""
    rows = np.array(np.broadcast_arrays(*parts), np.float64)
    found: Floats = rows.max(axis=0)
    if found.ndim and not np.isnan(found[0]):
        behind = rows[rows[:, 0].argmax()] - rows
        # The largest was picked from among them all, so every pair counts as a comparison.
        noise = stats.z_for(math.comb(len(rows), 2)) * np.nan_to_num(behind[:, _PLAIN]).std(axis=1)
        found[_TIED] = rows[behind[:, 0] <= noise, _TIED].mean(axis=0)
    return found


def _smallest(*parts: Floats) -> Floats:
    return 0.0 - _largest(*(-part for part in parts))


_WITH_TIES = {"max": _largest, "min": _smallest, "abs": lambda part: _largest(part, -part)}


def gap(figures: Sequence[Floats]) -> Floats:
    """From the smallest to the largest of some of the `values` of one `Means`."""
    return _largest(*figures) - _smallest(*figures)


def _offsets(found: Estimate) -> tuple[float, float]:
    if found.mean is None or found.low is None or found.high is None:
        return 0.0, 0.0
    return found.low - found.mean, found.high - found.mean


def interval(values: Floats, games: int) -> Estimate:
    """A bootstrap cannot draw what never happened, so a rare rate's own interval widens it."""
    found, tied = (stats.percentile(float(values[0]), values[s], games) for s in (_PLAIN, _TIED))
    if found.low is None or found.high is None:
        return found
    ends = [float(end) for end in values[_ENDS] if not np.isnan(end)]
    ends += (end for end in (tied.low, tied.high) if end is not None)
    return Estimate(found.mean, min([found.low, *ends]), max([found.high, *ends]), games)


def point_result(params: dict[str, Any], point: Point, tally: Tally, index: int = 0) -> PointResult:
    means, counts = Means(point, tally.sums[index]), tally.counts[index]
    figures = ((m.name, means.estimates[m.name].mean) for m in point.metrics)
    built_in = {n: mean for n, mean in figures if mean is not None and n not in point.formulas}
    return PointResult(
        params=params,
        games=tally.games,
        metrics=means.estimates,
        skills=list(point.skills),
        expect=[means.expectation(tree) for tree in point.expectations],
        histograms=histograms_of(point.match, counts),
        heat_maps=point.match.heat_maps(counts) if isinstance(point.match, HasBoard) else [],
        board=board_of(point.match),
        styles=[style for style in point.styles if style],
        remarks=remarks_of(point.match, built_in),
        distributions=distributions(point, tally.sums[index]),
    )


def brief(result: PointResult, params: dict[str, Any]) -> PointResult:
    """Its figures, without what only charts need."""
    bare: dict[str, Any] = {"histograms": [], "heat_maps": [], "board": None, "distributions": {}}
    return result.model_copy(update={"params": params, **bare})


def paired(first: Point, other: Point, sums: Sums) -> dict[str, Estimate]:
    """Each metric of `other` minus that of `first`, game by game."""
    rates = [{m.name for m in point.metrics if m.unit == "rate"} for point in (first, other)]
    found = {}
    for name in sums.names:
        n, above, below = map(int, sums[name][[KNOWN, ABOVE, BELOW]])
        if n and first.same_as(other):
            found[name] = Estimate(0.0, 0.0, 0.0, n)
        elif name in rates[0] and name in rates[1] and sums[name][SQUARES] == above + below:
            found[name] = stats.paired_rate(above, below, n)
        else:
            total, squares = sums[name][[TOTAL, SQUARES]].tolist()
            found[name] = stats.paired_mean(n, total, squares, above + below)
        found[name] = sums.with_trainings(name, found[name])
    return found


def difference(params: dict[str, Any], points: list[Point], tally: Tally, index: int) -> Difference:
    first, other, sums = points[0], points[index], tally.differences[index - 1]
    metrics = paired(first, other, sums)
    for name in (s.name for s in first.summaries if s.name in {o.name for o in other.summaries}):
        figure = partial(_value_of, name)
        metrics[name] = paired_change(points, tally, index, figure, _inputs(other, name))
    for name in metrics.keys() & first.bounds.keys() & other.bounds.keys():
        (low, high), (least, most) = first.bounds[name], other.bounds[name]
        # Nothing can fall by more than there is of it.
        if (before := per_game(first, tally.sums[0], [name]).get(name)) and metrics[
            name
        ].n == before.n > 1:
            low, high = before.low or 0, before.high or 0
        metrics[name] = cut(metrics[name], least - high, most - low)
    return Difference(
        params=params, metrics=metrics, differing=_differing(sums), identical=first.same_as(other)
    )


def _value_of(name: str, means: Means) -> Floats:
    return means.values[name]


def _differing(sums: Sums) -> dict[str, int]:
    return {name: int(sums[name][ABOVE] + sums[name][BELOW]) for name in sums.names}


def paired_change(
    points: list[Point],
    tally: Tally,
    index: int,
    figure: Callable[[Means], Floats],
    inputs: Collection[str],
) -> Estimate:
    """How a figure made from the means of `inputs` differs between one point and the first."""
    first, other, sums = points[0], points[index], tally.differences[index - 1]
    gaps, differing = paired(first, other, sums), _differing(sums)
    few = [name for name in inputs if differing.get(name, FEW) < FEW]
    # The same resamples serve both sides, which keeps them paired.
    before = Means(first, tally.sums[0], dict.fromkeys(few, (0.0, 0.0)))
    after = Means(other, tally.sums[index], {name: _offsets(gaps[name]) for name in few})
    change = figure(after) - figure(before)
    # As in `stats.paired_mean`, allow for a few more games having differed.
    seen = min((differing[name] for name in inputs if differing.get(name)), default=np.inf)
    change[1 : _ENDS.start] += (change[1 : _ENDS.start] - change[0]) * 2 / seen
    return interval(change, tally.games)


def _inputs(point: Point, summary: str) -> set[str]:
    """The names on which a summary rests, through any other summaries."""
    found = {summary}
    for each in reversed(point.summaries):
        if each.name in found:
            found.update(point.formulas[each.name].names())
    return found

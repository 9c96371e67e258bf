"""From a metric's spread to a histogram with round edges."""

import math

import numpy as np

from tuner.core import stats
from tuner.results.types import Distribution
from tuner.runner.spread import Spread
from tuner.runner.tally import Sums
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario

MOST_METRICS, MOST_BINS = 6, 40
FAR = 0.995
"""Games above this quantile get no bins, if they would take up most of the chart."""


def worth_drawing(scenario: Scenario) -> list[str]:
    """The leading metrics that are no rates."""
    numbers = {metric.name for metric in scenario.base.metrics if metric.unit != "rate"}
    return [name for name in scenario.show if name in numbers][:MOST_METRICS]


def distributions(point: Point, sums: Sums) -> dict[str, Distribution]:
    spreads = ((m.name, sums.spreads.get((m.name, 0))) for m in point.metrics)
    return {name: _binned(each) for name, each in spreads if each and len(each.lows) > 1}


def _binned(spread: Spread) -> Distribution:
    ranks = [stats.quantile_ranks(share, spread.size)[1] for share in (0.1, 0.5, 0.9, FAR)]
    tenth, median, ninetieth, far = spread.at_ranks(np.array(ranks)).tolist()
    least, most = float(spread.lows[0]), float(spread.highs[-1])
    most = far if 0 < 2 * (far - least) < most - least else most
    whole = all(float(value).is_integer() for value in (*spread.lows, *spread.highs))
    bins = MOST_BINS if whole else min(MOST_BINS, max(8, round(2 * spread.size ** (1 / 3))))
    rough = max((most - least) / bins, whole, 1e-12 * abs(most))
    power = 10.0 ** math.floor(math.log10(rough))
    width = next(step * power for step in (1, 2, 5, 10) if step * power >= rough)
    # A value on an edge belongs above it, however the edge is rounded.
    first = math.floor(least / width + 1e-9)
    count = math.floor(most / width + 1e-9) - first + 1
    below = spread.below((first + np.arange(1, count + 1) - 1e-9) * width)
    return Distribution(
        first=first * width,
        width=width,
        counts=np.diff(below, prepend=0).tolist(),
        whole=whole,
        beyond=spread.size - int(below[-1]),
        tenth=tenth,
        median=median,
        ninetieth=ninetieth,
    )

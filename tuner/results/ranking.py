"""Which setting of a sweep a designer would pick, and whether the settings differ at all."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from tuner.core import contest, stats
from tuner.core.stats import Estimate
from tuner.results.types import AxisInfo, Measured, PointResult


def grouped(result: Measured, axes: Sequence[AxisInfo]) -> list[list[PointResult]]:
    groups: dict[Any, list[PointResult]] = {}
    for point in result.points:
        groups.setdefault(repr([point.params[axis.name] for axis in axes]), []).append(point)
    return list(groups.values())


def _split(result: Measured, who_plays: bool) -> list[list[PointResult]]:
    return grouped(result, [axis for axis in result.axes if axis.who_plays == who_plays])


def rivals(result: Measured) -> list[str]:
    """Each seat's wins, if one of them leads the report. The designer is then after a fair game."""
    wins = contest.wins(result.outcomes)
    return wins if result.show[0] in wins and len(wins) > 1 else []


def extremes(point: PointResult, wins: Sequence[str]) -> tuple[Estimate, Estimate]:
    """The fewest wins of any seat, and the most."""
    shares = sorted((point.of(n) for n in wins if point.of(n).n), key=lambda e: e.mean or 0)
    return (shares[0], shares[-1]) if shares else (stats.NOTHING, stats.NOTHING)


def _won(point: PointResult, wins: Sequence[str]) -> float:
    return sum(point.of(name).mean or 0 for name in wins) or 1


def merit(result: Measured, point: PointResult) -> float:
    """The leading figure; or in a contest, less for a wider gap between the seats.

    The gap is a share of the games that are won, at its widest, or all draws would look even.
    """
    if wins := rivals(result):
        fewest, most = extremes(point, wins)
        return (
            ((fewest.low or 0) - (most.high or 1)) / _won(point, wins) if most.mean else -math.inf
        )
    mean = point.of(result.show[0]).mean
    return -math.inf if mean is None else mean


def differ(result: Measured, points: Sequence[PointResult], among: int = 1) -> bool:
    """Whether some of these points are clearly better than others. `among` such are asked about."""
    names = rivals(result) or result.show[:1]
    if not any(stats.differ([p.of(n) for p in points], among * len(names)) for n in names):
        return False
    best = max(points, key=lambda point: merit(result, point))
    return not rivals(result) or not all(is_near(result, point, best) for point in points)


def is_near(result: Measured, point: PointResult, best: PointResult) -> bool:
    """Whether these games cannot tell a point from the best."""
    if wins := rivals(result):
        noise = sum(end.margin for end in extremes(best, wins)) / _won(best, wins)
        return merit(result, best) - merit(result, point) <= 1.5 * noise
    return not best.of(result.show[0]).above(point.of(result.show[0]))


def settings_matter(result: Measured) -> bool:
    """For any kind of player that the sweep has."""
    kinds = _split(result, who_plays=True)
    return any(differ(result, points, len(kinds)) for points in kinds)


def picked(result: Measured) -> list[PointResult]:
    """One setting's points, one for each kind of player, since nobody can choose their players.

    It is the best on average. If the settings make no difference, the highest is only the
    luckiest, so it is the middle one.
    """

    def average(points: list[PointResult]) -> float:
        return fmean(merit(result, point) for point in points)

    settings = sorted(_split(result, who_plays=False), key=average, reverse=True)
    known = [points for points in settings if math.isfinite(average(points))] or settings
    return known[0] if settings_matter(result) else known[(len(known) - 1) // 2]


def repeats(result: Measured, names: list[str]) -> dict[str, str]:
    """The metrics that only repeat an earlier one at every point, each with that one."""
    columns = {name: [point.of(name) for point in result.points] for name in names}
    first: dict[tuple[Estimate, ...], str] = {}
    for name, column in columns.items():
        first.setdefault(tuple(column), name)
    # Two things that never happen, or always do, need not be one thing.
    lively = (
        name for name in names if any(each.mean not in (None, 0, 1) for each in columns[name])
    )
    return {name: same for name in lively if (same := first[tuple(columns[name])]) != name}

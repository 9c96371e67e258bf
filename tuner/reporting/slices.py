"""Picking runs of points out of a sweep."""

from typing import Any

from tuner.results import ranking
from tuner.results.types import AxisInfo, Measured, PointResult


def live_axes(result: Measured) -> list[AxisInfo]:
    """Those with more than one value. The one that makes the best horizontal axis is first."""
    live = [axis for axis in result.axes if len(axis.values) > 1]
    return sorted(live, key=lambda axis: (not axis.numeric, -len(axis.values)))


def in_order(axis: AxisInfo) -> list[Any]:
    return sorted(axis.values) if axis.numeric else axis.values


def point_at(result: Measured, params: dict[str, Any]) -> PointResult:
    """Points are stored with the last axis changing fastest."""
    index = 0
    for axis in result.axes:
        index = index * len(axis.values) + axis.values.index(params[axis.name])
    return result.points[index]


def along(result: Measured, axis: AxisInfo, params: dict[str, Any]) -> list[PointResult]:
    """The points at each value of one axis, with the other axes held at `params`."""
    return [point_at(result, {**params, axis.name: value}) for value in in_order(axis)]


def shown(result: Measured) -> list[str]:
    """The leading metrics that every point has."""
    return [name for name in result.show if all(name in p.metrics for p in result.points)]


def split(result: Measured) -> tuple[list[AxisInfo], list[AxisInfo]]:
    """The axes that a designer can choose, and those that vary the players."""
    axes = live_axes(result)
    return [a for a in axes if not a.who_plays], [a for a in axes if a.who_plays]


def best_for_each(result: Measured) -> list[PointResult]:
    """The best point for each kind of player, unless the settings make no difference there."""
    kinds = ranking.grouped(result, split(result)[1])
    differing = (points for points in kinds if ranking.differ(result, points, len(kinds)))
    return [max(points, key=lambda point: ranking.merit(result, point)) for points in differing]


def distinct(point: PointResult, names: list[str]) -> list[str]:
    """Without a figure that only repeats an earlier one, interval and all."""
    figures = [point.of(name) for name in names]
    return [name for n, name in enumerate(names) if figures[n] not in figures[:n]]

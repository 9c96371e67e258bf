"""Picking runs of points out of a sweep."""

from typing import Any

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

"""How far a result depends on who plays: by style, and in a sweep over the players."""

from collections.abc import Iterator, Sequence
from typing import Any

from tuner.core import stats
from tuner.core.errors import listed
from tuner.core.metrics import Metric
from tuner.reporting import tabulate, words
from tuner.reporting.slices import live_axes
from tuner.reporting.tabulate import Cell, Grid
from tuner.results.types import Measured, PointResult

FRAGILE = 0.5
"""A result holds for other players if at least this share of it is left there."""
MOST_SAID = 7


def at(point: PointResult, lead: Metric) -> str:
    """12% against the flankers"""
    team = words.team(point.params["style"])
    return f"{words.figure(point.of(lead.name), lead)} against {team}"


def ranked(points: list[PointResult], lead: Metric) -> list[PointResult]:
    return sorted(points, key=lambda point: point.of(lead.name).mean or 0)


def holds(there: PointResult, here: PointResult, lead: Metric, wanted: int = 0) -> bool:
    """`wanted` is 1 if more is only better, and -1 if less is."""
    other, own = there.of(lead.name), here.of(lead.name).mean
    if other.low is None or other.high is None or own is None:
        return True
    too_low = other.high < own - FRAGILE * abs(own) and wanted >= 0
    return not (too_low or (other.low > own + FRAGILE * abs(own) and wanted <= 0))


def for_few(points: list[PointResult], holding: list[PointResult]) -> str:
    """A warning, or nothing if it holds for most."""
    if 2 * len(holding) > len(points):
        return ""
    named = [words.team(point.params["style"]) for point in holding]
    if not named:
        return f"Take care: this holds for none of the {len(points)} styles of play."
    few = f"{len(named)} of the {len(points)} styles of play"
    return f"Take care: this holds for only {few}: {listed(named, 'and')}."


def style(result: Measured) -> Iterator[str]:
    if result.by_style is None:
        return
    lead = result.metric(result.show[0])
    points = ranked(result.by_style.points, lead)
    if not stats.differ([point.of(lead.name) for point in points]):
        yield f"The players' style makes no clear difference to “{lead.label}”."
        return
    holding = [point for point in points if holds(point, result.best or result.top, lead, wanted=1)]
    where = _where(result, result.by_style.params)
    span = f"“{lead.label}” runs from {at(points[0], lead)} to {at(points[-1], lead)}"
    opening = for_few(points, holding) or "It depends on the players' style."
    yield f"{opening} {f'With {where}, ' * bool(where)}{span}."


def _where(result: Measured, params: dict[str, Any]) -> str:
    return words.settings([axis for axis in live_axes(result) if axis.name in params], params)


def remarks(result: Measured) -> Iterator[str]:
    """What the game says of the design, as written or against the first style that shows it."""
    point = result.best or result.top
    where = "" if result.top_is else _where(result, point.params)
    yield from (words.upper(f"{f'with {where}, ' * bool(where)}{r}.") for r in point.remarks)
    styled = [each for each in (result.by_style.points if result.by_style else []) if each.remarks]
    if styled and not point.remarks:
        yield f"Against {words.team(styled[0].params['style'])}, {styled[0].remarks[0]}."


def table(result: Measured, held_out: Sequence[PointResult] = ()) -> list[Grid]:
    if result.by_style is None:
        return []
    names, rows = result.leading[:7], []
    for point in (*result.by_style.points, *held_out):
        style = point.params["style"]
        name = words.upper(words.style(style)) + " (never met)" * (point in held_out)
        keys = [Cell(str(point.params["scenario"]))] if "scenario" in point.params else []
        rows.append(
            [*keys, Cell(name), *(tabulate.cell(point.of(n), result.metric(n)) for n in names)]
        )
    headings = (
        ["Scenario", "Style"] if "scenario" in result.by_style.points[0].params else ["Style"]
    )
    shown = dict.fromkeys(p.params["style"] for p in (*result.by_style.points, *held_out))
    about = " ".join(
        f"{words.upper(words.style(s))}: {words.lower(result.styles[s])}" for s in shown
    )
    labels = [result.metric(name).label for name in names]
    note = f"The styles are our guesses at how people play. {about}"
    return [Grid([*headings, *labels], len(headings), rows, title="By style", note=note)]

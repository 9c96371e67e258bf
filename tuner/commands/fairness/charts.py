"""The charts of `fairness`. Each point of a sweep has a panel, on shared axes."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from tuner.commands.fairness import report as fairness
from tuner.commands.fairness.result import Fairness
from tuner.core.setting_types import skill_level
from tuner.reporting import words
from tuner.reporting.charts import (
    boards,
    style,
)
from tuner.reporting.charts.contests import (
    even_line,
    name_levels,
    panel_each,
    scale_shares,
    seat_bars,
)
from tuner.reporting.charts.style import Chart, safe
from tuner.reporting.levels import level_names
from tuner.results.types import PointResult, Worth


def _lines(
    result: Fairness, lines_at: Callable[[PointResult], list[Worth]], names: list[str]
) -> tuple[Figure, str]:
    """A line through the levels for each kind of player. The scenario's own is the heavy one."""
    points = [point for point in result.seats if lines_at(point)]
    figure, panels, cut = panel_each(result, points, 3.0 if style.NARROW.get() else 3.6)
    places, joined = np.arange(len(result.levels)), fairness.ordered(result)
    for panel, point in zip(panels, points, strict=False):
        own, lines = fairness.worth_at(result, point)[0], lines_at(point)
        for index, each in enumerate(lines):
            mean, low, high = style.ends(each.wins)
            x = places + 0.07 * (index - (len(lines) - 1) / 2)
            colour, marker = (looks[index % len(looks)] for looks in (style.SERIES, style.MARKERS))
            panel.vlines(x, low, high, color=colour, linewidth=1.6, alpha=0.7)
            (line,) = panel.plot(x, mean, color=colour, marker=marker, label=str(index))
            line.set(linewidth=joined * (2.4 if each is own else 1.2), markersize=5.5)
        even_line(panel, own.wins[result.regular].mean or 0)
        name_levels(panel, level_names(result, 16), len(panels))
        panel.set(xlabel=safe(result.key_title), xlim=(-0.4, len(places) - 0.6))
    scale_shares(panels)
    if len(names) > 1:
        style.legend(figure, panels[0], names)
    caption = (
        f"One player at each level, among others at {level_names(result)[result.regular]}, over "
        f"every seat. The dashed line is an even share, and upright lines are 95% intervals.{cut}"
    )
    return figure, caption


def worth(result: Fairness) -> Iterator[Chart]:
    def by_skill(point: PointResult) -> list[Worth]:
        return sorted(fairness.worth_at(result, point), key=lambda each: skill_level(each.skill))

    if result.worth:
        names = [f"All {words.skill(each.skill)}" for each in by_skill(result.seats[0])]
        figure, caption = _lines(result, by_skill, names)
        yield Chart("worth", "Games won at each level", caption, figure)
    if styles := dict.fromkeys(each.style or "" for each in result.worth_by_style):
        names = [f"All {words.style(name)}" for name in styles]
        figure, caption = _lines(result, partial(fairness.styles_at, result), names)
        yield Chart("styles", "Does it hold across styles?", caption, figure)


def matrix(result: Fairness) -> Iterator[Chart]:
    if not result.worth:
        return
    size = len(result.levels)
    figure, panels, cut = panel_each(result, result.seats, min(0.42 * size, 6) + 0.9, 2)
    cells = [fairness.matrix_at(result, index) for index in range(len(panels))]
    grids = np.array([[[win.mean for win in row] for row in rows] for rows in cells], np.float64)
    # The diagonal is an even share: everyone is at one level.
    edges = grids - grids.diagonal(axis1=1, axis2=2)[:, None, :]
    reach = max(np.abs(edges).max(), 0.05)
    for panel, grid, edge in zip(panels, grids, edges, strict=True):
        roomy = size * min(len(panels), 2) <= 16
        texts = [[style.brief(share) for share in row] for row in grid] if roomy else None
        style.paint(panel, edge, -reach, reach, texts, both_ways=True)
        name_levels(panel, level_names(result, 16), len(panels))
        style.name_ticks(panel.yaxis, level_names(result, 16))
        panel.set_xlabel(safe(f"The others' {words.lower(result.key_title)}"))
    panels[0].set_ylabel(safe(f"One player's {words.lower(result.key_title)}"))
    margin = max(point.metrics["win"].margin for point in result.points)
    caption = (
        "The share that the one player wins. Blue is more than an even share, and orange less."
    )
    if np.isfinite(margin):
        caption += f" Every figure is good to ±{words.number(margin, words.SHARE, margin)} points."
    yield Chart("matrix", "Level against level", caption + cut, figure)


def seats(result: Fairness) -> Iterator[Chart]:
    figure, panels, cut = panel_each(result, result.seats, 2.8)
    for panel, point in zip(panels, result.seats, strict=False):
        seat_bars(panel, fairness.seat_wins(result, point), style.seat_colours(result))
    scale_shares(panels)
    caption = "The dashed line is an even share, and the upright lines are 95% intervals."
    yield Chart("seats", "Wins by seat, with equal players", caption + cut, figure)


def tables(result: Fairness) -> Iterator[Chart]:
    """The boards, as equal players use them."""
    seated = result.model_copy(update={"points": result.seats, "show": ["win_1"]})
    yield from boards.layouts(seated)
    if len(result.seats) == 1:
        yield from boards.heat_maps(seated)


CHARTS = (
    worth,
    matrix,
    seats,
    tables,
)

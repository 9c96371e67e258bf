"""Charts of seats, levels and seasons. Each point of a sweep has a panel, on shared axes."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tuner.core.setting_types import skill_level
from tuner.core.stats import Estimate
from tuner.reporting import fairness, season, words
from tuner.reporting.charts import boards, style
from tuner.reporting.charts.style import Chart, safe
from tuner.reporting.fairness import MOST_TOLD, level_names
from tuner.reporting.slices import live_axes
from tuner.results.contests import Fairness, Seasons, Worth
from tuner.results.types import Measured, PointResult


def _panels(
    result: Measured, points: Sequence[Any], height: float, most_across: int = 3
) -> tuple[Figure, list[Axes], str]:
    shown = points[:MOST_TOLD]
    across = min(2 if len(shown) == 4 else most_across, len(shown))
    figure, panels = style.panels(len(shown), across, height, 0.4, sharey=True)
    for panel, point in zip(panels, shown, strict=True):
        said = [words.upper(words.setting(a, point.params[a.name])) for a in live_axes(result)]
        panel.set_title(safe("\n".join(words.value(s, 100 // across) for s in said)), size=9.5)
    cut = f" These are the first {len(shown)} of {len(points):,} points of the sweep."
    return figure, panels, cut * (len(points) > len(shown))


def scale_shares(panels: list[Axes], label: str = "Games won") -> None:
    top = max(panel.dataLim.y1 for panel in panels)
    for panel in panels:
        panel.grid(axis="y")
        panel.set_ylim(0, 1.14 * top or 1)
        style.scale(panel.yaxis)
    panels[0].set_ylabel(label)


def even_line(panel: Axes, share: float) -> None:
    panel.axhline(share, color=style.INK, linewidth=1, linestyle=(0, (4, 3)), zorder=1.5)


def bars(
    panel: Axes, places: Any, wins: list[Estimate], width: float, size: float = 9, **look: Any
) -> None:
    mean, low, high = style.ends(wins)
    panel.bar(places, mean, width, **look)
    panel.vlines(places, low, high, color=style.INK, linewidth=1.2)
    backing = {"facecolor": "white", "linewidth": 0, "pad": 0.6}
    for place, share, top in zip(places, mean, np.fmax(mean, high), strict=True):
        above = panel.annotate(style.brief(share), (place, top), (0, 3), textcoords="offset points")
        above.set(ha="center", size=size, bbox=backing)


def name_levels(panel: Axes, names: list[str], panels: int) -> None:
    style.name_ticks(panel.xaxis, names)
    if max(map(len, names)) * len(names) * min(panels, 3) > 90:
        for label in panel.get_xticklabels():
            label.set(rotation=35, ha="right", rotation_mode="anchor")


def _lines(
    result: Fairness, lines_at: Callable[[PointResult], list[Worth]], names: list[str]
) -> tuple[Figure, str]:
    """A line through the levels for each kind of player. The scenario's own is the heavy one."""
    points = [point for point in result.seats if lines_at(point)]
    figure, panels, cut = _panels(result, points, 3.0 if style.NARROW.get() else 3.6)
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
    figure, panels, cut = _panels(result, result.seats, min(0.42 * size, 6) + 0.9, 2)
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


def seat_bars(panel: Axes, wins: list[Estimate]) -> None:
    bars(panel, range(len(wins)), wins, 0.6, color=style.SEATS[: len(wins)])
    even_line(panel, float(np.mean(style.ends(wins)[0])))
    style.name_ticks(panel.xaxis, [str(seat) for seat in range(1, len(wins) + 1)])
    panel.set_xlabel("Seat")


def seats(result: Fairness) -> Iterator[Chart]:
    figure, panels, cut = _panels(result, result.seats, 2.8)
    for panel, point in zip(panels, result.seats, strict=False):
        seat_bars(panel, fairness.seat_wins(result, point))
    scale_shares(panels)
    caption = "The dashed line is an even share, and the upright lines are 95% intervals."
    yield Chart("seats", "Wins by seat, with equal players", caption + cut, figure)


def tables(result: Fairness) -> Iterator[Chart]:
    """The boards, as equal players use them."""
    seated = result.model_copy(update={"points": result.seats, "show": ["win_1"]})
    yield from boards.layouts(seated)
    if len(result.seats) == 1:
        yield from boards.heat_maps(seated)


def season_wins(result: Seasons) -> Iterator[Chart]:
    figure, panels, cut = _panels(result, result.standings, 3.2, 2)
    for index, (panel, standing) in enumerate(zip(panels, result.standings, strict=False)):
        without, with_it = season.wins_at(result, index)
        places, size = np.arange(len(without)), 9 if len(without) * len(panels) < 8 else 7.5
        bars(panel, places - 0.19, without, 0.36, size, color=style.TONES["neutral"], label="0")
        bars(panel, places + 0.19, with_it, 0.36, size, color=style.SERIES[0], label="1")
        even_line(panel, float(np.mean(style.ends(with_it)[0])))
        name_levels(
            panel, [words.value(player.name, 16) for player in standing.players], len(panels)
        )
    scale_shares(panels)
    style.legend(figure, panels[0], ["Without the system", "With it"])
    caption = "The dashed line is an even share, and the upright lines are 95% intervals."
    yield Chart("wins", "Who wins", caption + cut, figure)


def season_levels(result: Seasons) -> Iterator[Chart]:
    figure, panels, cut = _panels(result, result.standings, 3.4, 2)
    for panel, standing in zip(panels, result.standings, strict=False):
        for seat, player in enumerate(standing.players):
            (mean, low, high), colour = style.ends(player.level), style.SEATS[seat]
            panel.fill_between(result.marks, low, high, color=colour, alpha=0.22, linewidth=0)
            panel.plot(result.marks, mean, color=colour, label=str(seat), linewidth=2.2)
        style.name_ticks(panel.yaxis, level_names(result, 16))
        style.scale(panel.xaxis, words.NUMBER)
        panel.set(xlabel="Games played", xlim=(0, result.length))
        panel.set_ylim(-0.25, len(result.levels) - 0.75)
        panel.grid(axis="y")
    panels[0].set_ylabel(safe(result.key_title))
    fullest = max(range(len(panels)), key=lambda index: len(result.standings[index].players))
    names = [words.value(player.name, 24) for player in result.standings[fullest].players]
    style.legend(figure, panels[fullest], names)
    caption = (
        "Each line is the mean of all seasons, with its 95% interval. One season wanders more."
    )
    yield Chart("levels", f"{result.key_title} over a season", caption + cut, figure)

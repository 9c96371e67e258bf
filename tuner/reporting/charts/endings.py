"""How games end: the mix of outcomes, and the game's own histograms."""

from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes

from tuner.core import stats
from tuner.core.views import Histogram
from tuner.reporting import words
from tuner.reporting.charts import style
from tuner.reporting.charts.style import Chart, safe
from tuner.reporting.charts.trends import names_in_order
from tuner.reporting.slices import along, in_order, live_axes
from tuner.results.types import AxisInfo, Measured, PointResult

MOST_BARS = 21


def held(result: Measured, axes: list[AxisInfo]) -> str:
    """Says at which values of these axes a chart was drawn."""
    if not axes:
        return ""
    return f" {result.top_is or f'With {words.settings(axes, result.top.params)}'}."


def _thinned(result: Measured, axis: AxisInfo) -> list[int]:
    """Evenly spaced places along an axis, among them the best point's."""
    step = -(-len(axis.values) // MOST_BARS)
    first = in_order(axis).index(result.top.params[axis.name]) % step
    return list(range(first, len(axis.values), step))


def stack(panel: Axes, result: Measured, points: list[PointResult], names: list[str]) -> None:
    left = np.zeros(len(points))
    narrowest = 0.15 if style.NARROW.get() else 0.065 * len(panel.figure.axes)
    for outcome in result.outcomes:
        shares = np.array([point.of(outcome.metric).mean or 0 for point in points])
        colour = style.tones(result)[outcome.tone]
        bars = panel.barh(
            range(len(points)), shares, 0.78, left, color=colour, label=outcome.metric
        )
        if len(points) == 1 and shares[0]:
            bars[0].set_gid(f"ending-{result.outcomes.index(outcome)}")
        for row in np.flatnonzero(shares >= narrowest):
            ink = style.INK if outcome.tone in ("under", "neutral") else "white"
            middle, text = left[row] + shares[row] / 2, style.brief(shares[row])
            panel.text(middle, float(row), text, ha="center", va="center", color=ink, size=9)
        left = left + shares
    style.name_ticks(panel.yaxis, names)
    panel.set(xlim=(0, 1), ylim=(len(points) - 0.5, -0.5), xticks=[])
    panel.spines[:].set_visible(False)


def outcome_mix(result: Measured) -> Iterator[Chart]:
    if not result.outcomes:
        return
    axes, best = live_axes(result), result.top.params
    by = axes[1] if len(axes) > 1 and len(axes[1].values) <= 4 else None
    places = _thinned(result, axes[0]) if axes else [0]
    columns = in_order(by) if by else [None]
    figure, panels = style.panels(len(columns), 4, 0.34 * len(places) + 0.3, 0.7, sharey=True)
    for panel, column in zip(panels, columns, strict=True):
        points, names = result.points, [""]
        if axes:
            points = along(result, axes[0], {**best, **({by.name: column} if by else {})})
            names = names_in_order(axes[0])
        stack(panel, result, [points[i] for i in places], [names[i] for i in places])
        if by:
            name = names_in_order(by, 80 // len(columns))[columns.index(column)]
            gap = " " if len(by.title + name) < 80 // len(columns) else "\n"
            panel.set_title(safe(f"{by.title}:{gap}{name}"), size=9.5)
    if axes and axes[0].name != "scenario":
        panels[0].set_ylabel(safe(axes[0].title))
    style.legend(figure, panels[0], [result.metric(o.metric).label for o in result.outcomes])
    caption = "Each bar is all the games, split by how they ended."
    yield Chart(
        "outcomes", "How the games end", caption + held(result, axes[2 if by else 1 :]), figure
    )


def histogram_bars(result: Measured) -> Iterator[Chart]:
    for histogram in result.top.histograms:
        yield _bars(
            result, f"{histogram.axis.lower()}s", histogram, held(result, live_axes(result))
        )


def histogram_drifts(result: Measured) -> Iterator[Chart]:
    axes = live_axes(result)
    points = along(result, axes[0], result.top.params) if axes else []
    for index, histogram in enumerate(result.top.histograms):
        if points and all(point.histograms[index].bins == histogram.bins for point in points):
            yield _drift(result, f"{histogram.axis.lower()}s-by-setting", index, points)


def _bin_names(histogram: Histogram) -> list[str]:
    """On a long axis, only some of the numbered bins are named."""
    step = -(-len(histogram.bins) // 16)
    return [
        name.replace(" ", "\n", 1) if index % step == 0 or not name.isdigit() else ""
        for index, name in enumerate(histogram.bins)
    ]


def _name_bins(panel: Axes, histogram: Histogram) -> None:
    style.name_ticks(panel.xaxis, _bin_names(histogram), len(histogram.bins))
    for label in panel.get_xticklabels():
        if len(histogram.bins) > 12 and not label.get_text().isdigit():
            label.set(rotation=90)
    panel.set_xlabel(safe(histogram.axis))


def _bars(result: Measured, name: str, histogram: Histogram, where: str) -> Chart:
    figure, (panel,) = style.panels(1, 1, 2.9)
    tones = {outcome.metric: style.tones(result)[outcome.tone] for outcome in result.outcomes}
    mean, low, high = style.ends([stats.rate(n, sum(histogram.counts)) for n in histogram.counts])
    places = np.arange(len(mean))
    panel.bar(places, mean, 0.8, color=[tones[outcome] for outcome in histogram.outcomes])
    # The workbench lets these be clicked, and a low bar would be too small a target.
    top = 1.12 * high.max()
    columns = panel.bar(places[mean > 0], top, 1, color=style.INK, alpha=1e-3)
    for place, column in zip(places[mean > 0], columns, strict=True):
        column.set(gid=f"bin-{result.top.histograms.index(histogram)}-{place}", in_layout=False)
    panel.vlines(places[mean > 0], low[mean > 0], high[mean > 0], color=style.INK, linewidth=1.2)
    for place in places[mean > 0] if len(places) <= 18 else ():
        text, above = style.brief(mean[place]), (place, high[place])
        panel.annotate(text, above, (0, 3), textcoords="offset points", ha="center", size=9)
    _name_bins(panel, histogram)
    panel.set(ylabel="Share of games", ylim=(0, top))
    panel.grid(axis="y")
    style.scale(panel.yaxis)
    return Chart(name, histogram.title, f"The thin lines are 95% intervals.{where}", figure)


def _drift(result: Measured, name: str, index: int, points: list[PointResult]) -> Chart:
    axis, *others = live_axes(result)
    histogram, places = points[0].histograms[index], _thinned(result, axis)
    shares = np.array(
        [
            np.divide(points[i].histograms[index].counts, sum(points[i].histograms[index].counts))
            for i in places
        ]
    )
    figure, (panel,) = style.panels(1, 1, 0.34 * len(places) + 0.95)
    texts = [[style.brief(share) if share else "" for share in row] for row in shares]
    style.paint(panel, shares, 0, shares.max(), texts if len(histogram.bins) <= 15 else None)
    _name_bins(panel, histogram)
    style.name_ticks(panel.yaxis, [names_in_order(axis)[i] for i in places])
    panel.set_ylabel(safe(axis.title) if axis.name != "scenario" else "")
    caption = f"Each line of cells adds up to all its games; darker is more.{held(result, others)}"
    return Chart(name, f"{histogram.title}, by {words.lower(axis.title)}", caption, figure)

"""How the leading metrics move with the settings: curves, dots, heat maps and small multiples."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from tuner.core.metrics import Metric
from tuner.core.stats import Estimate
from tuner.reporting import words
from tuner.reporting.charts import style
from tuner.reporting.charts.style import Chart, safe
from tuner.reporting.slices import along, best_for_each, in_order, live_axes, shown, split
from tuner.results.ranking import repeats, rivals
from tuner.results.types import AxisInfo, Measured

MOST_PANELS = 24
MOST_DOTS = 40


def trends(result: Measured) -> Iterator[Chart]:
    axes, metrics = live_axes(result), worth_drawing(result)
    if not axes or not metrics:
        return
    if len(axes) == 1:
        yield _curves(result, axes[0], None, metrics) if axes[0].numeric else _dots(result, metrics)
        return
    curved = len(axes) == 2 and axes[0].numeric and len(axes[1].values) <= len(style.SERIES)
    if curved:
        yield _curves(result, axes[0], axes[1], metrics)
    for metric in metrics[: 1 if curved else 3]:
        yield _heat_maps(result, axes, metric)


def worth_drawing(result: Measured) -> list[Metric]:
    """The first of the leading metrics, and those others that are not always zero."""
    names = [name for name in shown(result) if name not in repeats(result, shown(result))]
    lively = [n for n in names[1:] if any(point.metrics[n].mean for point in result.points)]
    return [result.metric(name) for name in [*names[:1], *lively][:6]]


def names_in_order(axis: AxisInfo, most: int = 28) -> list[str]:
    names = words.labels(axis, most)
    return [names[axis.values.index(value)] for value in in_order(axis)]


def _curves(result: Measured, x: AxisInfo, by: AxisInfo | None, metrics: list[Metric]) -> Chart:
    across = 2 if len(metrics) in (2, 4) else 3
    figure, panels = style.panels(len(metrics), across, 3.6 if len(metrics) == 1 else 3.0, 0.5)
    values = in_order(x)
    for panel, metric in zip(panels, metrics, strict=True):
        for index, other in enumerate(in_order(by) if by else [None]):
            held = {**result.top.params, **({by.name: other} if by else {})}
            mean, low, high = style.ends([p.metrics[metric.name] for p in along(result, x, held)])
            colour, marker = style.SERIES[index], style.MARKERS[index] if len(values) < 30 else ""
            panel.fill_between(values, low, high, color=colour, alpha=0.22, linewidth=0)
            panel.plot(values, mean, color=colour, marker=marker, markersize=4.5, label=str(index))
        panel.set(title=safe(metric.label), xlabel=safe(x.title))
        panel.grid(axis="y")
        style.scale(panel.yaxis, metric)
        if metric.unit == "rate":
            panel.set_ylim(bottom=0)
        if len(values) <= (12 if len(metrics) == 1 else 8):
            panel.set_xticks(values)
        else:
            whole = all(isinstance(value, int) for value in values)
            panel.xaxis.set_major_locator(MaxNLocator(6, integer=whole, steps=[1, 2, 5, 10]))
    if by:
        style.legend(figure, panels[0], names_in_order(by), by.title)
    caption = "Each line's band is its 95% interval; a band too thin to see is a sure figure."
    caption += " Each panel has its own scale." * (len(metrics) > 1)
    return Chart("curves", f"How it moves with {words.lower(x.title)}", caption, figure)


def dot_plot(
    panel: Axes, names: Sequence[str], figures: Sequence[Estimate], texts: Sequence[str]
) -> None:
    mean, low, high = style.ends(figures)
    rows = np.arange(len(names))
    panel.hlines(rows, low, high, color=style.SERIES[0], linewidth=2.2, alpha=0.6)
    panel.plot(mean, rows, "o", color=style.SERIES[0], markersize=6, clip_on=False)
    for row, centre, start, end, text in zip(rows, mean, low, high, texts, strict=True):
        # Outward from zero, so that no label lies across the zero line.
        at, shift, side = (start, -8, "right") if centre < 0 else (end, 8, "left")
        place = (centre if np.isnan(at) else at, row)
        if not np.isnan(centre):
            label = panel.annotate(
                text, place, (shift, 0), textcoords="offset points", ha=side, va="center", size=9
            )
            label.set_bbox({"facecolor": "white", "linewidth": 0, "pad": 1})
    panel.tick_params(axis="y", pad=8)
    style.name_ticks(panel.yaxis, names, MOST_DOTS)
    panel.set_ylim(len(names) - 0.4, -0.6)
    panel.margins(x=0.3)
    panel.grid(axis="x")


def dot_panels(names: list[str], rows: list[dict[str, Estimate]], metrics: list[Metric]) -> Any:
    figure, panels = style.panels(
        len(metrics), 3, 0.9 + 0.36 * len(names), sharey=True, gridspec_kw={"wspace": 0.08}
    )
    for panel, metric in zip(panels, metrics, strict=True):
        figures = [row[metric.name] for row in rows]
        dot_plot(panel, names, figures, [words.figure(each, metric) for each in figures])
        panel.set_title(safe(metric.label))
        style.scale(panel.xaxis, metric)
        if metric.unit == "rate":
            highest = max(each.high or 0 for each in figures) or 1
            panel.set_xlim(0, 1.35 * highest)
            panel.set_xticks([t for t in panel.get_xticks() if 0 <= t <= min(1, 1.35 * highest)])
    return figure


def _dots(result: Measured, metrics: list[Metric]) -> Chart:
    axis = live_axes(result)[0]
    rows = list(zip(words.labels(axis), result.points, strict=True))
    caption = "The line through each dot is its 95% interval."
    if len(rows) > MOST_DOTS:
        rows = sorted(rows, key=lambda row: -(row[1].metrics[metrics[0].name].mean or 0))[
            :MOST_DOTS
        ]
        caption += f" These are the highest {MOST_DOTS} of {len(result.points):,}."
    figure = dot_panels([name for name, _ in rows], [p.metrics for _, p in rows], metrics)
    return Chart("dots", f"By {words.lower(axis.title)}", caption, figure)


def _heat_maps(result: Measured, axes: list[AxisInfo], metric: Metric) -> Chart:
    x, y, *rest = axes
    best = result.top.params
    facets = [
        dict(zip((axis.name for axis in rest), values, strict=True))
        for values in itertools.product(*map(in_order, rest))
    ]
    chosen, players = split(result)
    bests = [point.params for point in best_for_each(result)] if chosen else []
    best_is = f"the highest for “{result.metric(result.show[0]).label}”"
    caption = f"The outlined cell is {'the most even' if rivals(result) else best_is}"
    caption = f"{caption}{', for each kind of player' * bool(players)}." * bool(bests)
    if len(facets) > MOST_PANELS:
        nearness = sorted(facets, key=lambda f: sum(best[name] != v for name, v in f.items()))
        caption += f" These are {MOST_PANELS} of {len(facets):,} panels, those nearest to the best."
        facets = [facet for facet in facets if facet in nearness[:MOST_PANELS]]
    grids = np.array(
        [
            [
                [p.metrics[metric.name].mean for p in along(result, x, {**best, **f, y.name: v})]
                for v in in_order(y)
            ]
            for f in facets
        ],
        np.float64,
    )
    across = min(len(facets), 3 if len(x.values) <= 4 and len(facets) != 4 else 2)
    height = 0.9 + min(0.42 * len(y.values), 5.0 / across**0.5) + 0.15 * len(rest)
    figure, panels = style.panels(len(facets), across, height, 0.3, sharey=True)
    known = grids[~np.isnan(grids)].tolist() or [0.0]
    low, high = (0 if metric.unit == "rate" else min(known)), max(known)
    columns, rows, percent = in_order(x), in_order(y), metric.unit != "number"
    roomy = len(columns) * across <= 14 and len(rows) <= 16
    for index, (panel, facet, grid) in enumerate(zip(panels, facets, grids, strict=True)):
        texts = [[style.brief(v, percent) for v in row] for row in grid] if roomy else None
        mesh = style.paint(panel, grid, low, high, texts)
        letters = max(6, 90 // (across * len(columns)))
        style.name_ticks(panel.xaxis, names_in_order(x, letters + 6 * x.numeric), 18 // across)
        style.name_ticks(panel.yaxis, names_in_order(y), 16)
        titles = [words.upper(words.setting(axis, facet[axis.name])) for axis in rest]
        panel.set_title(safe("\n".join(words.value(t, 100 // across) for t in titles)), size=9.5)
        if index >= len(facets) - across:
            panel.set_xlabel(safe(x.title))
        for cell in (b for b in bests if all(b[name] == v for name, v in facet.items())):
            corner = (columns.index(cell[x.name]) - 0.5, rows.index(cell[y.name]) - 0.5)
            outline = {"fill": False, "edgecolor": style.SERIES[1], "linewidth": 2.5}
            panel.add_patch(Rectangle(corner, 1, 1, clip_on=False, **outline))  # type: ignore[arg-type]
    figure.supylabel(safe(y.title), size=10)
    bar = figure.colorbar(mesh, ax=panels, aspect=12, fraction=0.02, pad=0.02)
    bar.outline.set(visible=False)
    style.scale(bar.ax.yaxis, metric)
    margin = max(point.metrics[metric.name].margin for point in result.points)
    if np.isfinite(margin):
        unit = " points" * percent
        caption += f" Every figure is good to ±{words.number(margin, metric, margin)}{unit}."
    return Chart(f"heat-map-{metric.name}", f"{metric.label}, at each combination", caption, figure)

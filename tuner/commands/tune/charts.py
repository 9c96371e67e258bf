"""How a search went."""

from collections.abc import Iterator
from functools import partial

from matplotlib.ticker import EngFormatter

from tuner.commands.tune.reading import is_about_evenness, metric_of
from tuner.commands.tune.result import Tuned
from tuner.reporting.charts import (
    boards,
    contrasts,
    endings,
    matchups,
    style,
)
from tuner.reporting.charts.style import Chart, safe
from tuner.reporting.charts.trends import dot_panels
from tuner.results.types import Measured


def progress(result: Tuned) -> Iterator[Chart]:
    if not result.games_played or is_about_evenness(result):
        return
    aim, names = result.aim, []
    metric = metric_of(result, aim.text, aim.name)
    figure, (panel,) = style.panels(1, 1, 3.4)
    games, values = [m.games for m in result.progress], [m.value for m in result.progress]
    marker = "o" if len(games) < 20 else ""
    panel.plot(games, values, color=style.SERIES[5], marker=marker, markersize=4, label="search")
    names.append("The search's leader")
    ends = (
        (0, aim.before, "Before", style.FAINT),
        (result.games_played, aim.after, "After", style.SERIES[0]),
    )
    for (place, estimate, name, colour), shape in zip(ends, "sD", strict=True):
        mean, low, high = style.ends([estimate])
        panel.vlines([place], low, high, color=colour, linewidth=2)
        panel.plot([place], mean, shape, color=colour, markersize=8, clip_on=False, label=name)
        names.append(f"{name}, on fresh games")
    for check in result.checks[:1]:
        if check.wanted:
            panel.axhspan(
                *check.wanted, color=style.SERIES[1], alpha=0.25, linewidth=0, label="target"
            )
            names.append("The target")
    panel.set(xlabel="Games played", ylabel=safe(metric.label[:40]))
    panel.xaxis.set_major_formatter(EngFormatter(sep=""))
    style.scale(panel.yaxis, metric)
    panel.grid(axis="y")
    style.legend(figure, panel, names)
    caption = (
        "The leader was picked for doing well, so its line flatters it. Trust the fresh games."
    )
    yield Chart("progress", "How the search went", caption, figure)


def tuned_by_skill(result: Measured) -> Iterator[Chart]:
    if result.by_skill is None:
        return
    points, metrics = result.by_skill.points, [result.metric(name) for name in result.show[:3]]
    names = [f"{point.params['skill'].capitalize()} {result.players_noun}" for point in points]
    figure = dot_panels(names, [point.metrics for point in points], metrics)
    caption = "The tuned design at each skill. The line through each dot is its 95% interval."
    yield Chart("skill", "Would it hold for other players?", caption, figure)


def by_style(result: Tuned) -> Iterator[Chart]:
    return contrasts.by_style(result, result.held_out)


CHARTS = (
    matchups.matrices,
    by_style,
    progress,
    endings.outcome_mix,
    tuned_by_skill,
    endings.histogram_bars,
    partial(boards.layouts, starts_count=True),
    boards.heat_maps,
)

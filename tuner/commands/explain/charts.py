"""The charts of `explain`."""

from collections.abc import Iterator
from dataclasses import replace

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from tuner.commands.explain.report import as_shown
from tuner.commands.explain.result import Explained
from tuner.core import stats
from tuner.core.metrics import Metric
from tuner.reporting import words
from tuner.reporting.charts import (
    contrasts,
    style,
)
from tuner.reporting.charts.style import Chart, safe
from tuner.reporting.charts.trends import dot_panels, dot_plot

MOST_EFFECTS, MOST_OTHERS = 16, 5


def _change_axis(panel: Axes, metric: Metric) -> None:
    percent = metric.unit != "number"
    panel.axvline(0, color=style.INK, linewidth=1)
    panel.set_xlabel(safe(f"Change in “{metric.label}”{', in points' * percent}"))
    if percent:
        panel.xaxis.set_major_formatter(
            lambda v, _: words.value(round(100 * v, 6) + 0).removesuffix(".0")
        )


def effects(result: Explained) -> Iterator[Chart]:
    lively = [effect for effect in as_shown(result).effects if not effect.idle]
    others = [effect for effect in lively if result.design and not effect.own][:MOST_OTHERS]
    shown = [effect for effect in lively if effect.own or not result.design]
    shown, metric = shown[: MOST_EFFECTS - len(others)] + others, result.metric(result.target)
    if not shown:
        return
    figure, (panel,) = style.panels(1, 1, 0.42 * len(shown) + 1.1)
    for shift, side, colour in ((-0.19, "down", style.SERIES[1]), (0.19, "up", style.SERIES[0])):
        rows = [(n + shift, getattr(e, side)) for n, e in enumerate(shown) if getattr(e, side)]
        places = [place for place, _ in rows]
        mean, low, high = style.ends([nudge.change for _, nudge in rows]).reshape(3, -1)
        panel.barh(places or [0], mean if rows else [0], 0.36, color=colour, label=side)
        panel.hlines(places, low, high, color=style.INK, linewidth=1)
        for (place, nudge), centre, start, end in zip(rows, mean, low, high, strict=True):
            at, gap, align = (start, -4, "right") if centre < 0 else (end, 4, "left")
            text = safe(f"to {words.value(nudge.to)}")
            label = panel.annotate(text, (at, place), (gap, 0), textcoords="offset points")
            label.set(ha=align, va="center", size=8.5, color=style.FAINT)
    style.name_ticks(
        panel.yaxis, [f"{words.value(e.title, 44)}: {words.value(e.value)}" for e in shown]
    )
    panel.set_ylim(len(shown) - 0.5, -0.6)
    panel.use_sticky_edges = False
    panel.margins(x=0.1)
    panel.grid(axis="x")
    _change_axis(panel, metric)
    style.legend(figure, panel, ["A step down", "A step up"])
    caption = (
        f"Each change is measured on the same {result.games_each:,} games. Where a thin line "
        "crosses zero there is no clear effect. The lines allow for how many settings were tried."
    )
    if others and len(others) < len(shown):
        panel.axhline(len(shown) - len(others) - 0.5, color=style.FAINT, linewidth=0.8, ls=":")
        caption += f" Above the dotted line are {result.design}'s own settings."
    if len(lively) > len(shown):
        caption += f" These are {len(shown)} of {len(lively)}: the largest"
        caption += " on each side of it." if 0 < len(others) < len(shown) else "."
    yield Chart("effects", "What matters", caption, figure)


def steps(result: Explained) -> Iterator[Chart]:
    shown = [(each, each.removed.change) for each in as_shown(result).elements if each.removed]
    if not shown:
        return
    metric = result.metric(result.target)
    figure, (fired, removed) = style.panels(2, 2, 0.34 * len(shown) + 1, sharey=True)
    times = [each.uses / result.points[0].games for each, _ in shown]
    bars = fired.barh(range(len(shown)), times, 0.6, color=style.TONES["neutral"])
    fired.bar_label(bars, [f"{n:.2g}" if n else "never" for n in times], padding=4, size=9)
    fired.set(title="How often it fires", xlabel="Times a game", xlim=(0, 1.25 * max(times) or 1))
    names = [words.value(f"{n}. {each.text}", 36) for n, (each, _) in enumerate(shown, 1)]
    texts = [words.number(change.mean, metric, change.margin, True) for _, change in shown]
    dot_plot(removed, names, [change for _, change in shown], texts)
    removed.set_title("If it is left out")
    _change_axis(removed, metric)
    yield Chart(
        "steps",
        "The steps",
        "Where a line crosses zero, leaving that step out has no clear effect.",
        figure,
    )


def edge(result: Explained) -> Iterator[Chart]:
    if result.edge:
        metric = replace(words.SHARE, name="win", label="Games won", unit="rate")
        names = [f"One {skill} player" for skill in result.edge]
        figure = dot_panels(names, [{"win": win} for win in result.edge.values()], [metric])
        others = words.skill(result.scenarios[0]["skill"])
        caption = (
            f"Among {others} players, over every seat. In a game of pure luck all would be alike."
        )
        yield Chart("edge", "Luck against skill", caption, figure)


def metric_by_skill(result: Explained) -> Iterator[Chart]:
    """For a metric that the chart of endings does not show."""
    if result.by_skill and result.target not in [outcome.metric for outcome in result.outcomes]:
        points = result.by_skill.points
        names = [f"{point.params['skill'].capitalize()} {result.players_noun}" for point in points]
        metric = result.metric(result.target)
        figure = dot_panels(names, [point.metrics for point in points], [metric])
        caption = "The line through each dot is its 95% interval."
        yield Chart("metric-by-skill", f"{metric.label}, by skill", caption, figure)


def _turn_axis(panel: Axes) -> None:
    panel.xaxis.set_major_locator(MaxNLocator(8, integer=True))
    panel.margins(x=0)
    style.scale(panel.yaxis)


def doubt(result: Explained) -> Iterator[Chart]:
    if not (drama := result.drama):
        return
    figure, (panel,) = style.panels(1, 1, 2.9)
    mean, low, high = style.ends(drama.doubt).clip(0, 1)
    panel.fill_between(drama.turns, low, high, color=style.SERIES[0], alpha=0.22, linewidth=0)
    panel.plot(drama.turns, mean, color=style.SERIES[0], marker="o", markersize=4, clip_on=False)
    panel.set(xlabel="Turns played", ylabel="Doubt left", ylim=(0, 1.05))
    panel.grid(axis="y")
    _turn_axis(panel)
    caption = (
        "Doubt is the chance that two ways of playing on would end differently, as a share of what "
        f"it is before a game starts. It is the mean of {drama.games:,} games, with each position "
        f"played out {drama.endings} times."
    )
    yield Chart("doubt", "How long the result stays open", caption, figure)


def courses(result: Explained) -> Iterator[Chart]:
    if not (drama := result.drama):
        return
    figure, panels = style.panels(len(drama.samples), 3, 1.9, 0.6, sharey=True)
    outcomes = [o for o in result.outcomes if result.points[0].of(o.metric).mean]
    for number, (panel, game) in enumerate(zip(panels, drama.samples, strict=True), 1):
        layers = [game.outcomes[outcome.metric] for outcome in outcomes]
        colours = [style.tones(result)[outcome.tone] for outcome in outcomes]
        panel.stackplot(game.turns, layers, colors=colours, labels=[o.metric for o in outcomes])
        panel.set(title=f"Game {number}", ylim=(0, 1))
        _turn_axis(panel)
    figure.supxlabel("Turns played", size=10)
    style.legend(figure, panels[0], [result.metric(outcome.metric).label for outcome in outcomes])
    wobble = 100 * stats.rate(drama.endings // 2, drama.endings).margin
    caption = f"The chance of each ending as a game goes on. Each is good to ±{wobble:.0f} points."
    yield Chart("drama", "The drama curve of some games", caption, figure)


CHARTS = (
    effects,
    steps,
    edge,
    contrasts.by_skill,
    contrasts.by_style,
    metric_by_skill,
    doubt,
    courses,
)

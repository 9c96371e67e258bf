"""A result at other skills, and in other styles of play."""

from collections.abc import Iterator, Sequence

from tuner.core.bots import MIXED
from tuner.reporting import words
from tuner.reporting.charts import style
from tuner.reporting.charts.endings import held, stack
from tuner.reporting.charts.style import Chart
from tuner.reporting.slices import live_axes
from tuner.results.types import Measured, PointResult


def by_skill(result: Measured) -> Iterator[Chart]:
    if result.by_skill is None or not result.outcomes:
        return
    points = result.by_skill.points
    figure, (panel,) = style.panels(1, 1, 0.36 * len(points) + 0.7)
    names = [f"{point.params['skill'].capitalize()} {result.players_noun}" for point in points]
    stack(panel, result, points, names)
    style.legend(figure, panel, [result.metric(o.metric).label for o in result.outcomes])
    margin = max(p.of(o.metric).margin for p in points for o in result.outcomes)
    caption = (
        "Every figure here is about bots, and your table may play better or worse. "
        f"This quick check is good to ±{100 * margin:.1f} points.{held(result, live_axes(result))}"
    )
    yield Chart("skill", "Would it hold for other players?", caption, figure)


def by_style(result: Measured, held_out: Sequence[PointResult] = ()) -> Iterator[Chart]:
    if result.by_style is None:
        return
    points = [*result.by_style.points, *held_out]
    names = [words.upper(words.style(point.params["style"])) for point in result.by_style.points]
    names += [f"Never met: {words.style(point.params['style'])}" for point in held_out]
    if MIXED in (own := result.best or result.top).styles:
        points, names = [own, *points], ["Mixed table", *names]
    figure, panels = style.panels(2, 2, 0.34 * len(points) + 0.9, sharey=True, width_ratios=[3, 2])
    stack(panels[0], result, points, names)
    lead = result.metric(_telling(result))
    mean, low, high = style.ends([point.of(lead.name) for point in points])
    rows = range(len(points))
    panels[1].hlines(rows, low, high, color=style.SERIES[0], linewidth=2)
    panels[1].plot(mean, rows, "o", color=style.SERIES[0], clip_on=False)
    panels[1].set_title(style.safe(lead.label[:40]))
    panels[1].tick_params(axis="y", length=0)
    panels[1].grid(axis="x")
    style.scale(panels[1].xaxis, lead)
    if lead.unit == "rate":
        panels[1].set_xlim(left=0)
    panels[0].set_title("How the games end")
    style.legend(figure, panels[0], [result.metric(o.metric).label for o in result.outcomes])
    axes = [axis for axis in live_axes(result) if axis.name in result.by_style.params]
    caption = (
        "The styles are our guesses at how people play; the report's table “By style” describes "
        f"them. The line through each dot is its 95% interval.{held(result, axes)}"
    )
    yield Chart("style", "Would it hold for other styles of play?", caption, figure)


def _telling(result: Measured) -> str:
    """The first leading metric that the bars do not show already."""
    endings = [outcome.metric for outcome in result.outcomes]
    return next((name for name in result.show if name not in endings), result.show[0])

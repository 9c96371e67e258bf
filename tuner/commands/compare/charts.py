"""The charts of `compare`."""

from collections.abc import Iterator

from tuner.commands.run.charts import AT_THE_TOP
from tuner.reporting import words
from tuner.reporting.charts import (
    endings,
    matchups,
    style,
    trends,
)
from tuner.reporting.charts.style import Chart, safe
from tuner.reporting.charts.trends import dot_plot
from tuner.results.types import Measured


def differences(result: Measured) -> Iterator[Chart]:
    rates = [
        result.metric(name)
        for name in result.leading
        if result.metric(name).unit != "number"
        if all(name in difference.metrics for difference in result.differences)
    ]
    if not result.differences or not rates:
        return
    count = len(result.differences)
    figure, panels = style.panels(count, 2, 1.1 + 0.34 * len(rates), sharex=True, sharey=True)
    for panel, difference in zip(panels, result.differences, strict=True):
        gaps = [difference.metrics[metric.name] for metric in rates]
        texts = [words.number(g.mean, m, g.margin, True) for g, m in zip(gaps, rates, strict=True)]
        dot_plot(panel, [metric.label for metric in rates], gaps, texts)
        panel.axvline(0, color=style.INK, linewidth=1)
        panel.set(title=safe(words.value(difference.params["scenario"], 36)))
        panel.set_xlabel("Change, in percentage points")
        panel.xaxis.set_major_formatter(lambda value, _: f"{round(100 * value, 6) + 0:g}")
    caption = (
        "Each game is compared with its twin, played on the same luck. "
        "Where a line crosses zero, these games show no clear difference."
    )
    yield Chart(
        "differences", f"Change from {result.points[0].params['scenario']}", caption, figure
    )


CHARTS = (
    matchups.matrices,
    differences,
    trends.trends,
    endings.outcome_mix,
    *AT_THE_TOP,
)

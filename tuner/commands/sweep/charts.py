"""The charts of `sweep`."""

from collections.abc import Iterator

from tuner.commands.run.charts import AT_THE_TOP
from tuner.commands.sweep import seats
from tuner.reporting import words
from tuner.reporting.charts import (
    contests,
    contrasts,
    endings,
    style,
    trends,
)
from tuner.reporting.charts.style import Chart
from tuner.reporting.slices import live_axes
from tuner.results.types import Measured


def by_number(result: Measured) -> Iterator[Chart]:
    """Draw each seat against its even share, for each number of players."""
    if not (tables := seats.tables(result)):
        return
    figure, panels = style.panels(len(tables), 2 if len(tables) == 4 else 3, 2.6, sharey=True)
    for panel, wins in zip(panels, tables, strict=True):
        contests.seat_bars(panel, wins, style.seat_colours(result))
        panel.set_title(f"{len(wins)} {result.players_noun}")
    contests.scale_shares(panels)
    caption = "The dashed line is an even share of the games that somebody wins."
    caption += " The upright lines are 95% intervals."
    if len(axes := live_axes(result)) > 1:
        caption += f" The sweep is cut through {words.settings(axes, result.top.params)}."
    yield Chart("seats", "Each seat against its even share", caption, figure)


CHARTS = (
    trends.trends,
    endings.outcome_mix,
    by_number,
    *AT_THE_TOP,
    contrasts.by_style,
)

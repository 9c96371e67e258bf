"""The charts of `tournament`."""

from collections.abc import Iterator
from functools import partial

from tuner.commands.tournament.result import Tournament
from tuner.reporting import matchups, words
from tuner.reporting.charts import (
    style,
)
from tuner.reporting.charts.matchups import matrices
from tuner.reporting.charts.style import Chart
from tuner.reporting.charts.trends import dot_plot


def standings(result: Tournament) -> Iterator[Chart]:
    table, shares = result.matchups[0], [each.share for each in result.standings]
    names = [matchups.names(table, 28)[table.entrants.index(e.name)] for e in result.standings]
    figure, (panel,) = style.panels(1, 1, 0.8 + 0.36 * len(names))
    dot_plot(panel, names, shares, [words.figure(each, words.SHARE) for each in shares])
    panel.axvline(0.5, color=style.INK, linewidth=1, linestyle=(0, (4, 3)), zorder=1)
    panel.set(xlim=(0, 1), xlabel="Share of the wins, with draws split")
    style.scale(panel.xaxis)
    caption = "The dashed line is an even share. The line through each dot is its 95% interval."
    yield Chart("standings", "Standings", caption, figure)


CHARTS = (
    partial(matrices, most=1),
    standings,
)

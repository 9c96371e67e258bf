"""Who beats whom, as a grid."""

from collections.abc import Iterator

import numpy as np

from tuner.reporting import matchups, words
from tuner.reporting.charts import contests, style
from tuner.reporting.charts.style import Chart, safe
from tuner.results.types import Measured


def matrices(result: Measured, most: int = 6) -> Iterator[Chart]:
    tables = result.matchups[:most]
    if not tables:
        return
    order = matchups.ranking(tables[0])
    names = [matchups.names(tables[0], 20)[n] for n in order]
    figure, panels = style.panels(len(tables), 2, min(0.45 * len(order), 7) + 1.0, sharey=True)
    for panel, table in zip(panels, tables, strict=True):
        grid = np.array([[table.shares[a][b].mean for b in order] for a in order], np.float64)
        np.fill_diagonal(grid, np.nan)
        texts = [["" if np.isnan(share) else style.brief(share) for share in row] for row in grid]
        roomy = len(order) * min(len(tables), 2) <= 16
        style.paint(panel, grid - 0.5, -0.5, 0.5, texts if roomy else None, both_ways=True)
        contests.name_levels(panel, names, len(panels))
        style.name_ticks(panel.yaxis, names)
        panel.set(xlabel="Against", title=safe(words.value(table.name)) * (len(tables) > 1))
    caption = (
        "Each row's share of the wins against each column. Blue is over 50%, and orange under."
    )
    margin = max(share.margin for table in tables for row in table.shares for share in row)
    if np.isfinite(margin):
        caption += f" Every figure is good to ±{words.number(margin, words.SHARE, margin)} points."
    yield Chart("matchups", "Who beats whom", caption, figure)

"""The charts of `season`. Each point of a sweep has a panel, on shared axes."""

from collections.abc import Iterator

import numpy as np

from tuner.commands.season import report as season
from tuner.commands.season.result import Seasons
from tuner.reporting import words
from tuner.reporting.charts import (
    style,
)
from tuner.reporting.charts.contests import bars, even_line, name_levels, panel_each, scale_shares
from tuner.reporting.charts.style import Chart, safe
from tuner.reporting.levels import level_names


def season_wins(result: Seasons) -> Iterator[Chart]:
    figure, panels, cut = panel_each(result, result.standings, 3.2, 2)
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
    figure, panels, cut = panel_each(result, result.standings, 3.4, 2)
    for panel, standing in zip(panels, result.standings, strict=False):
        for seat, player in enumerate(standing.players):
            (mean, low, high), colour = style.ends(player.level), style.seat_colours(result)[seat]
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


CHARTS = (
    season_wins,
    season_levels,
)

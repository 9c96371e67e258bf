"""The charts of `handicaps`."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tuner.commands.handicaps.result import Handicaps
from tuner.reporting import words
from tuner.reporting.charts import (
    boards,
    ratings,
    style,
)
from tuner.reporting.charts.contests import bars, even_line, name_levels, scale_shares
from tuner.reporting.charts.style import Chart


def chances(result: Handicaps) -> Iterator[Chart]:
    if not (players := result.recommended):
        return
    figure, (panel,) = style.panels(1, 1, 2.5, 0.4)
    places, after = np.arange(len(players)), [player.after for player in players]
    before = [player.before for player in players]
    if result.unchanged:
        bars(panel, places, after, 0.6, color=style.SERIES[0])
    else:
        size = 9 if len(players) < 5 or not style.NARROW.get() else 7
        bars(panel, places - 0.19, before, 0.36, size, color=style.TONES["neutral"], label="0")
        bars(panel, places + 0.19, after, 0.36, size, color=style.SERIES[0], label="1")
        style.legend(figure, panel, ["With no change", "Tonight"])
    even_line(panel, float(np.mean(style.ends(after)[0])))
    style.name_ticks(panel.xaxis, [words.value(player.name, 16) for player in players])
    scale_shares([panel], "Chance of winning")
    caption = "The dashed line is an even share, and the upright lines are likely ranges"
    caption += ", with the doubt about the skills." if result.ratings else "."
    yield Chart("chances", "Who would win", caption, figure)


def starts(result: Handicaps) -> Iterator[Chart]:
    """The board, with each player's name on their start."""
    if result.board is None or not any(player.start for player in result.recommended):
        return
    features = []
    for feature in result.board.features:
        if feature.kind == "start" and isinstance(feature.colour, int):
            name = result.recommended[feature.colour - 1].name
            feature = replace(feature, text=words.value(name, 6))
        features.append(feature)
    point = result.points[0].model_copy(update={"board": replace(result.board, features=features)})
    for chart in boards.layouts(result.model_copy(update={"points": [point]})):
        caption = f"Columns and rows count from the top left. {chart.caption}".strip()
        yield replace(chart, name="starts", title="Where each player starts", caption=caption)


def ladder(result: Handicaps) -> Iterator[Chart]:
    if not (rungs := result.ladder):
        return
    figure, (panel,) = style.panels(1, 1, 3.2)
    wins = [rung.win for rung in rungs]
    bars(panel, range(len(rungs)), wins, 0.6, color=style.SERIES[0])
    even_line(panel, next(rung.win.mean or 0 for rung in rungs if rung.level == 0))
    name_levels(panel, [words.value(rung.level) for rung in rungs], 1)
    panel.set_xlabel(style.safe(result.key_title))
    scale_shares([panel])
    caption = (
        "One player at each level, among others at 0, over every seat. The dashed line is an even "
        "share, and the upright lines are 95% intervals."
    )
    yield Chart("ladder", "What each new level is worth", caption, figure)


def skills(result: Handicaps) -> Iterator[Chart]:
    if result.ratings:
        yield ratings.skills(result.ratings)


CHARTS = (
    chances,
    starts,
    ladder,
    skills,
)

"""The charts of `calibrate`."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from tuner.commands.calibrate import styles_found
from tuner.commands.calibrate.result import Calibrated, EachPlayer
from tuner.core import stats
from tuner.core.setting_types import SKILLS
from tuner.reporting.charts import (
    ratings,
    style,
)
from tuner.reporting.charts.style import Chart, safe

MOST_COLUMNS = 12


def likelihood(result: Calibrated) -> Iterator[Chart]:
    figure, (panel,) = style.panels(1, 1, 2.6)
    skills = np.linspace(0, 1, len(result.likelihood))
    panel.axvspan(
        result.skill.low or 0, result.skill.high or 0, color=style.SERIES[0], alpha=0.16, lw=0
    )
    panel.plot(skills, result.likelihood, color=style.SERIES[0], linewidth=2, clip_on=False)
    panel.set_xticks(
        list(SKILLS.values()), [f"{level:g}\n{name}" for name, level in SKILLS.items()]
    )
    panel.set(xlim=(0, 1), ylim=(0, 1.05), yticks=[], ylabel="How well it fits")
    caption = "The band is the likely range of skills, a 95% interval."
    caption += " Even the peak fits badly, so do not rely on it." * (not result.fits)
    yield Chart("likelihood", "Which skill fits the log", caption, figure)


def styles(result: Calibrated) -> Iterator[Chart]:
    if result.table is None:
        return
    chances = styles_found.in_order(result.table)
    figure, (panel,) = style.panels(1, 1, 0.6 + 0.3 * len(chances))
    drawn = panel.barh(range(len(chances)), list(chances.values()), 0.7, color=style.SERIES[0])
    panel.bar_label(drawn, [styles_found.percent(c) for c in chances.values()], padding=4)
    style.name_ticks(panel.yaxis, [styles_found.label(name) for name in chances])
    panel.set(xlim=(0, 1.08), ylim=(len(chances) - 0.5, -0.5), xticks=[])
    caption = (
        "The chance that a game of yours is in each style. The styles are our guesses at people."
    )
    yield Chart("styles", "Which style fits", caption, figure)


def real_and_simulated(result: Calibrated) -> Iterator[Chart]:
    if not (columns := result.columns[:MOST_COLUMNS]):
        return
    figure, panels = style.panels(len(columns), 2, 2.5, 0.4)
    for panel, column in zip(panels, columns, strict=True):
        places = np.arange(len(column.bins))
        mean, low, high = style.ends([stats.rate(n, column.real.n) for n in column.real_counts])
        panel.plot(places, mean, "o", color=style.SERIES[0], label="real", clip_on=False)
        panel.vlines(places, low, high, color=style.SERIES[0], linewidth=1.4, alpha=0.7)
        panel.bar(places, column.simulated_shares, 0.8, color=style.TONES["neutral"], label="bots")
        style.name_ticks(panel.xaxis, [name.replace("–", "\n–") for name in column.bins])
        panel.set(title=safe(result.metric(column.metric).label))
        panel.grid(axis="y")
        style.scale(panel.yaxis)
    style.legend(figure, panels[0], ["Your games", f"Bots at skill {result.skill.mean:g}"])
    caption = "Shares of games. Where the skill fits, nearly every bar ends within its dot's line."
    yield Chart("real", "Your games against the bots'", caption, figure)


def _charts(result: Calibrated | EachPlayer) -> Iterator[Chart]:
    if isinstance(result, EachPlayer):
        yield ratings.skills(result)
    else:
        yield from chain(likelihood(result), styles(result), real_and_simulated(result))


CHARTS = (_charts,)

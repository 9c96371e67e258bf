"""The chart of what a log tells of each player."""

import numpy as np

from tuner.core.setting_types import SKILLS
from tuner.reporting import each_player, words
from tuner.reporting.charts import style
from tuner.reporting.charts.style import Chart
from tuner.results.ratings import Ratings


def skills(ratings: Ratings) -> Chart:
    players = each_player.ranked(ratings)
    figure, panels = style.panels(2, 2, 0.36 * len(players) + 1.2, sharey=True)
    rows, figures = (
        np.arange(len(players)),
        ([p.skill for p in players], [p.share for p in players]),
    )
    for panel, estimates, title in zip(
        panels, figures, ("Skill", "Chance on even terms"), strict=True
    ):
        mean, low, high = style.ends(estimates)
        panel.hlines(rows, low, high, color=style.SERIES[0], linewidth=7, alpha=0.3)
        panel.plot(mean, rows, "o", color=style.SERIES[0], clip_on=False)
        panel.set(title=title, xlim=(0, 1), ylim=(len(players) - 0.5, -0.5))
        panel.grid(axis="x")
        style.name_ticks(panel.yaxis, [words.value(p.name, 20) for p in players], len(players))
    panels[0].set_xticks(list(SKILLS.values()), [f"{n:g}\n{name}" for name, n in SKILLS.items()])
    panels[1].axvline(
        1 / (ratings.sides or ratings.table_size),
        color=style.INK,
        linewidth=1,
        linestyle=(0, (4, 3)),
    )
    style.scale(panels[1].xaxis)
    caption = "Each dot is a best guess, and its band the likely range. The dashed line is even."
    return Chart("skills", "What the log tells of each player", caption, figure)

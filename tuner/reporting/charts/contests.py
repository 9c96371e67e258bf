"""What charts of seats' and levels' wins are made of."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tuner.core.stats import Estimate
from tuner.reporting import words
from tuner.reporting.charts import style
from tuner.reporting.charts.style import safe
from tuner.reporting.levels import MOST_TOLD
from tuner.reporting.slices import live_axes
from tuner.results.types import Measured


def panel_each(
    result: Measured, points: Sequence[Any], height: float, most_across: int = 3
) -> tuple[Figure, list[Axes], str]:
    shown = points[:MOST_TOLD]
    across = min(2 if len(shown) == 4 else most_across, len(shown))
    figure, panels = style.panels(len(shown), across, height, 0.4, sharey=True)
    for panel, point in zip(panels, shown, strict=True):
        said = [words.upper(words.setting(a, point.params[a.name])) for a in live_axes(result)]
        panel.set_title(safe("\n".join(words.value(s, 100 // across) for s in said)), size=9.5)
    cut = f" These are the first {len(shown)} of {len(points):,} points of the sweep."
    return figure, panels, cut * (len(points) > len(shown))


def scale_shares(panels: list[Axes], label: str = "Games won") -> None:
    top = max(panel.dataLim.y1 for panel in panels)
    for panel in panels:
        panel.grid(axis="y")
        panel.set_ylim(0, 1.14 * top or 1)
        style.scale(panel.yaxis)
    panels[0].set_ylabel(label)


def even_line(panel: Axes, share: float) -> None:
    panel.axhline(share, color=style.INK, linewidth=1, linestyle=(0, (4, 3)), zorder=1.5)


def bars(
    panel: Axes, places: Any, wins: list[Estimate], width: float, size: float = 9, **look: Any
) -> None:
    mean, low, high = style.ends(wins)
    panel.bar(places, mean, width, **look)
    panel.vlines(places, low, high, color=style.INK, linewidth=1.2)
    backing = {"facecolor": "white", "linewidth": 0, "pad": 0.6}
    for place, share, top in zip(places, mean, np.fmax(mean, high), strict=True):
        above = panel.annotate(style.brief(share), (place, top), (0, 3), textcoords="offset points")
        above.set(ha="center", size=size, bbox=backing)


def name_levels(panel: Axes, names: list[str], panels: int) -> None:
    style.name_ticks(panel.xaxis, names)
    if max(map(len, names)) * len(names) * min(panels, 3) > 90:
        for label in panel.get_xticklabels():
            label.set(rotation=35, ha="right", rotation_mode="anchor")


def seat_bars(panel: Axes, wins: list[Estimate], colours: list[str]) -> None:
    bars(panel, range(len(wins)), wins, 0.6, color=colours[: len(wins)])
    even_line(panel, float(np.mean(style.ends(wins)[0])))
    style.name_ticks(panel.xaxis, [str(seat) for seat in range(1, len(wins) + 1)])
    panel.set_xlabel("Seat")

"""The look that all charts share. The colours are Okabe and Ito's, safe for colour blindness."""

from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import NDArray

from tuner.core.metrics import SEAT_TONES, Metric
from tuner.core.stats import Estimate
from tuner.reporting import shapes
from tuner.results.types import Stored

INK, FAINT, RULE = shapes.INK, shapes.FAINT, "#dfe3e8"
SERIES = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9")
MARKERS = "osD^vP"
TONES = {"wanted": "#0072B2", "under": "#F0C05A", "over": "#D55E00", "neutral": "#B4BCC4"}
HEAT = LinearSegmentedColormap.from_list("heat", ["#F4F8FB", "#8CC4E6", "#0072B2", "#08304F"])
BOTH_WAYS = LinearSegmentedColormap.from_list("both", ["#C25400", "#F7F7F5", "#0067A5"])
WIDTH, NARROW_WIDTH = 9.0, 3.9
"""Inches. At the second, 8-point text is over 10 px on a phone."""
NARROW = ContextVar("narrow", default=False)
"""Whether charts are being drawn for a phone."""

RC: dict[Any, Any] = {
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "font.size": 10,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": RULE,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.axisbelow": True,
    "grid.color": RULE,
    "grid.linewidth": 0.7,
    "xtick.color": RULE,
    "ytick.color": RULE,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    # The browser then sets the text, in any script, and the same chart gives the same file.
    "svg.fonttype": "none",
    "svg.hashsalt": "tuner",
}


@cache
def fonts() -> list[str]:
    """With those that this machine has for the scripts that matplotlib's own font lacks."""
    wide = ("Noto Sans CJK JP", "PingFang SC", "Hiragino Sans", "Microsoft YaHei", "Malgun Gothic")
    installed = set(fontManager.get_font_names())
    return ["sans-serif", *(name for name in wide if name in installed)]


@dataclass(frozen=True)
class Chart:
    name: str
    title: str
    caption: str
    figure: Figure


def seat_colours(result: Stored) -> list[str]:
    """Give each seat's colour, which follows the name of its player."""
    seats = result.scenarios[0].get("players") if result.scenarios else None
    names = [seat.get("name", "") for seat in seats] if isinstance(seats, list) else []
    return shapes.seat_colours(names)


def tones(result: Stored) -> dict[str, str]:
    """Give the colour of each tone of outcome."""
    return TONES | dict(zip(SEAT_TONES, seat_colours(result), strict=False))


def width() -> float:
    return NARROW_WIDTH if NARROW.get() else WIDTH


def panels(
    count: int, across: int, height: float, extra: float = 0.0, **options: Any
) -> tuple[Figure, list[Axes]]:
    """`height` is that of one row of panels."""
    across = 1 if NARROW.get() else min(across, count)
    if across == 1:
        options.pop("width_ratios", None)
    down = -(-count // across)
    figure = Figure((width(), height * down + extra), layout="constrained")
    axes = list(figure.subplots(down, across, squeeze=False, **options).flat)
    for spare in axes[count:]:
        spare.remove()
    return figure, axes[:count]


def lay_out(figure: Figure) -> None:
    """Place a figure's parts for good. Otherwise each saving lays it out, and draws it twice."""
    FigureCanvasAgg(figure)
    # A board keeps its shape, and so its labels move when it does. It takes longer to settle.
    for _ in range(1 + any(panel.get_aspect() != "auto" for panel in figure.axes)):
        ConstrainedLayoutEngine().execute(figure)
        for panel in figure.axes:
            panel.apply_aspect()
    figure.set_layout_engine(None)


def safe(text: str) -> str:
    """matplotlib would read `$…$` as mathematics."""
    return text.replace("$", r"\$")


def ends(estimates: Sequence[Estimate]) -> NDArray[np.float64]:
    """Rows of means, lows and highs, with NaN for what is missing."""
    return np.array([[e.mean, e.low, e.high] for e in estimates], np.float64).T


def scale(axis: Axis, metric: Metric | None = None) -> None:
    """Percentages, unless the metric is a plain number."""
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    if metric is None or metric.unit != "number":
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{round(100 * value, 6):g}%"))


def name_ticks(axis: Axis, names: Sequence[str], most: int = 30) -> None:
    step = -(-len(names) // most)
    axis.set_ticks(range(0, len(names), step), [safe(name) for name in names[::step]])
    axis.set_tick_params(length=0)


def legend(figure: Figure, axes: Axes, names: Sequence[str], title: str | None = None) -> None:
    """Names are passed, since matplotlib would hide a label that starts with `_`."""
    room = int(105 * width() / WIDTH)
    fits = sum(len(name) + 8 for name in names) <= room
    across = len(names) if fits else max(1, (room - 5) // (8 + max(map(len, names))))
    figure.legend(
        axes.get_legend_handles_labels()[0],
        [safe(name) for name in names],
        title=title and safe(title),
        loc="outside upper left",
        ncols=across,
        alignment="left",
    )


def paint(
    axes: Axes,
    values: NDArray[Any],
    low: float,
    high: float,
    texts: Sequence[Sequence[str]] | None,
    both_ways: bool = False,
) -> Any:
    """A grid of coloured cells, with the first row on top."""
    down, across = values.shape
    fine = max(down, across) > 40
    mesh = axes.pcolormesh(
        np.arange(across + 1) - 0.5,
        np.arange(down + 1) - 0.5,
        np.ma.masked_invalid(values),
        cmap=BOTH_WAYS if both_ways else HEAT,
        vmin=low,
        vmax=high if high > low else low + 1,
        edgecolors="none" if fine else "white",
        linewidth=1,
        rasterized=fine,
    )
    axes.set_ylim(down - 0.5, -0.5)
    axes.spines[:].set_visible(False)
    for row, line in enumerate(texts or ()):
        for column, text in enumerate(line):
            if text:
                dark = values[row, column] > low + 0.5 * (high - low) > low
                dark = abs(values[row, column]) > 0.7 * high if both_ways else dark
                colour = "white" if dark else INK
                label = axes.text(column, row, text, ha="center", va="center", color=colour, size=9)
                label.set_in_layout(False)
    return mesh


def brief(value: float, percent: bool = True) -> str:
    """A figure short enough for a cell."""
    if np.isnan(value):
        return "–"
    if not percent:
        return f"{value:.3g}"
    if 0 < value < 0.001 or 0.995 <= value < 1:
        return "<0.1%" if value < 0.5 else ">99%"
    return f"{value:.1%}" if 0 < abs(value) < 0.0995 else f"{value:.0%}"

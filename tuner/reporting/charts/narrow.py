"""Making a chart that was drawn at a phone's width fit it: long words wrap, and crowds thin out."""

import textwrap
from collections.abc import Sequence
from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator

from tuner.reporting.charts.style import lay_out

TITLE, LABEL, NAME = 32, 38, 15
"""Letters on a line."""
LINE = 0.17
"""Inches."""


def _wrap(text: Text, letters: int) -> int:
    """Gives how many lines it has gained."""
    old = text.get_text()
    text.set_text("\n".join(textwrap.fill(line, letters) for line in old.split("\n")))
    return text.get_text().count("\n") - old.count("\n")


def _names(axis: Axis) -> list[str]:
    fixed = isinstance(axis.get_major_locator(), FixedLocator)
    return [label.get_text() for label in axis.get_ticklabels()] if fixed else []


def _crowded(texts: Sequence[Text]) -> bool:
    boxes = [text.get_window_extent().padded(1) for text in texts if text.get_text()]
    return any(one.overlaps(other) for one, other in pairwise(boxes))


def _wrap_panel(panel: Axes) -> float:
    """Gives the height that it then needs on top of its own."""
    title = Text(text=panel.get_title("left"))
    lines = _wrap(title, TITLE) + _wrap(panel.xaxis.label, LABEL)
    if title.get_text() != panel.get_title("left"):
        panel.set_title(title.get_text(), loc="left")
    if any(len(name) > NAME for name in _names(panel.yaxis)):
        names = [textwrap.fill(name, NAME) for name in _names(panel.yaxis)]
        panel.set_yticks(panel.get_yticks(), names)
        lines += max(max(name.count("\n") for name in names) - 1, 0) * len(names)
    return lines * LINE


def fit(figure: Figure) -> None:
    extra = sum(map(_wrap_panel, figure.axes))
    for legend in figure.legends:
        extra += LINE * sum(
            _wrap(text, LABEL) for text in (*legend.get_texts(), legend.get_title())
        )
        extra += max(legend.get_window_extent().height / figure.dpi - 0.4, 0)
    figure.set_figheight(figure.get_figheight() + extra)
    lay_out(figure)
    height = figure.get_figheight()
    for panel in figure.axes:
        if _crowded(labels := panel.get_xticklabels()):
            names = [" ".join(name.split()) for name in _names(panel.xaxis)]
            if names:
                panel.set_xticks(panel.get_xticks(), [textwrap.fill(name, NAME) for name in names])
            panel.tick_params(axis="x", labelrotation=90)
            longest = max(len(label.get_text()) for label in labels)
            figure.set_figheight(figure.get_figheight() + 0.08 * min(longest, NAME))
        # Figures that run into each other cannot be read, and the colours or bars still tell.
        if _crowded(panel.texts):
            for text in [*panel.texts]:
                text.set_visible(not any(c.isdigit() for c in text.get_text()))
    if figure.get_figheight() != height:
        lay_out(figure)

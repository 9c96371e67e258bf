"""The charts that several commands share, and the style in which all are drawn."""

import contextlib
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import matplotlib.style

from tuner.reporting.charts.style import NARROW, RC, Chart, fonts
from tuner.results.types import Stored

Draw = Callable[[Any], Iterable[Chart]]
"""Draws those of its charts that a result has the figures for."""


@contextlib.contextmanager
def styled(narrow: bool = False) -> Iterator[None]:
    """`narrow` is for a phone's width."""
    with (
        matplotlib.style.context(["default", RC, {"font.family": fonts()}]),
        warnings.catch_warnings(),
    ):
        # A name in another script still shows in the page, where the browser sets the text.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        before = NARROW.set(narrow)
        try:
            yield
        finally:
            NARROW.reset(before)


def charts(result: Stored, draws: Sequence[Draw]) -> list[Chart]:
    with styled(NARROW.get()):
        return [chart for draw in draws for chart in draw(result)]

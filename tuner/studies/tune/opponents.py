"""Whom a search's games are played against, when the scenario's style is `mixed`."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tuner.core.game import MIXED

Table = str | int
"""A style, or the number of one draw of the mixed table."""

AS_WRITTEN = 0
"""The group of games that the scenario itself would play."""
FRESH_DRAWS, EACH_STYLE, SPOILERS = 24, 5, 12
"""Their shares of the games."""


@dataclass(frozen=True)
class Opponents:
    """Games are grouped: those as written, then those of each style, then the spoilers'."""

    styles: tuple[str, ...] = ()
    spoilers: tuple[Table, ...] = ()
    """The tables against which the leaders did worst."""

    @property
    def groups(self) -> int:
        return len(self.styles) + 2 if self.styles else 1

    @cached_property
    def tables(self) -> tuple[Table, ...]:
        return (*[MIXED] * FRESH_DRAWS, *self.styles * EACH_STYLE, *self.spoilers)

    @cached_property
    def group_of(self) -> NDArray[np.int64]:
        """For each of `tables`."""
        styles = [*range(1, len(self.styles) + 1)] * EACH_STYLE
        return np.array(
            [*[AS_WRITTEN] * FRESH_DRAWS, *styles, *[self.groups - 1] * len(self.spoilers)]
        )

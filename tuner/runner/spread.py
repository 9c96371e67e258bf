"""How one metric's values are spread, in a fixed amount of memory.

Values are counted exactly while few are distinct. Beyond that, neighbours share a cell of the
finest grid of powers of two that has few enough in use. Such grids nest, so the cells do not depend
on the order in which the games came.
"""

import math
from bisect import bisect_left
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from tuner.core.evaluate import Floats

MOST_CELLS = 400


@dataclass(frozen=True)
class Spread:
    lows: Floats
    highs: Floats
    """The least and the greatest value in each cell, ascending."""
    counts: Floats
    """A row for each group of games, and a column for each cell."""
    width: float = 0.0
    """Of the grid. 0 while each cell is one value."""

    @classmethod
    def of(cls, values: Floats, group: NDArray[np.int64], groups: int) -> Self:
        """Without the games that have no value."""
        known = ~np.isnan(values)
        distinct, places = np.unique(values[known], return_inverse=True)
        starts, width = _cells(distinct, 0.0)
        cell = np.searchsorted(starts, np.arange(len(distinct)), "right")[places] - 1
        counts = np.bincount(group[known] * len(starts) + cell, minlength=groups * len(starts))
        highs = np.maximum.reduceat(distinct, starts)
        return cls(distinct[starts], highs, counts.reshape(groups, -1).astype(np.float64), width)

    def __add__(self, other: "Spread") -> "Spread":
        order = np.argsort(lows := np.concatenate([self.lows, other.lows]))
        starts, width = _cells(lows[order], max(self.width, other.width))
        highs = np.maximum.reduceat(np.concatenate([self.highs, other.highs])[order], starts)
        counts = np.add.reduceat(np.hstack([self.counts, other.counts])[:, order], starts, axis=1)
        return Spread(lows[order][starts], highs, counts, width)

    @property
    def size(self) -> int:
        return int(self.counts.sum())

    def at_ranks(self, ranks: Floats, counts: Floats | None = None) -> Floats:
        """The value that many from the bottom, from 1. `counts` may have a row for each rank."""
        cells = self.counts.sum(axis=0) if counts is None else counts
        cells = np.broadcast_to(cells, (len(ranks), len(self.lows)))
        if not cells.size:
            return np.full(len(ranks), np.nan)
        ends, rows = cells.cumsum(axis=1), np.arange(len(ranks))
        cell = np.minimum((ends < ranks[:, None]).sum(axis=1), len(self.lows) - 1)
        # Within a cell, the values are taken to lie evenly.
        from_top = (ends[rows, cell] - ranks) / np.maximum(cells[rows, cell] - 1, 1)
        values = self.highs[cell] - (self.highs - self.lows)[cell] * np.clip(from_top, 0, 1)
        return np.where(ends[:, -1] > 0, values, np.nan)

    def quantile(self, share: float, weights: Floats) -> Floats:
        """For each row of weights, which says how often each group counts.

        It is the least value that `share` of the games do not pass.
        """
        counts = weights @ self.counts[: weights.shape[1]]
        return self.at_ranks(np.maximum(np.ceil(share * counts.sum(axis=1) - 1e-9), 1), counts)

    def below(self, edges: Floats) -> NDArray[np.int64]:
        """How many values are under each of these."""
        spans = np.where(self.highs > self.lows, self.highs - self.lows, np.inf)
        part = np.where(edges[:, None] > self.highs, 1, (edges[:, None] - self.lows) / spans)
        return np.asarray((np.clip(part, 0, 1) @ self.counts.sum(axis=0)).round(), np.int64)

    def state(self) -> Floats:
        return np.vstack([np.full(len(self.lows), self.width), self.lows, self.highs, self.counts])

    @classmethod
    def restored(cls, state: Floats) -> Self:
        return cls(state[1], state[2], state[3:], float(state[0].max(initial=0)))


def _cells(ascending: Floats, width: float) -> tuple[NDArray[np.int64], float]:
    """Where each cell starts, on the finest grid that is no finer than `width` and will do."""

    def starts(step: float) -> NDArray[np.int64]:
        with np.errstate(over="ignore"):
            cells = np.floor(ascending / step) if step else ascending
        return np.flatnonzero(np.r_[len(cells) > 0, cells[1:] != cells[:-1]])

    if len(found := starts(width)) <= MOST_CELLS:
        return found, width
    powers = range(round(math.log2(width)) + 1 if width else -499, 500)
    first = bisect_left(powers, True, key=lambda power: len(starts(2.0**power)) <= MOST_CELLS)
    width = 2.0 ** (powers.start + first)
    return starts(width), width

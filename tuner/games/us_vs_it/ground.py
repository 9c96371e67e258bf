"""A board's geometry, worked out once for all the robots that cross it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tuner.core.setting_types import FACINGS
from tuner.core.views import Square
from tuner.games.us_vs_it.state import STRIDE


@dataclass(frozen=True, eq=False)
class Ground:
    width: int
    height: int
    walls: frozenset[Square]
    open: NDArray[np.uint8]
    """By row and column, as in `Setup.open`."""
    sight: NDArray[np.uint8]
    """By row, column and facing, as in `Setup.sight`."""

    def holds(self, square: Square) -> bool:
        return 1 <= square[0] <= self.width and 1 <= square[1] <= self.height

    def edge(self, sides: Sequence[str]) -> dict[Square, int]:
        """Return the open squares along these sides, each with the facing that looks into the
        board."""
        columns, rows = range(1, self.width + 1), range(1, self.height + 1)
        along = {
            "north": [(column, 1) for column in columns],
            "east": [(self.width, row) for row in rows],
            "south": [(column, self.height) for column in columns],
            "west": [(1, row) for row in rows],
        }
        found: dict[Square, int] = {}
        for side in sides:
            for square in along[side]:
                if square not in self.walls:
                    found.setdefault(square, (FACINGS.index(side) + 2) % 4)
        return found


@lru_cache(maxsize=64)
def survey(width: int, height: int, walls: frozenset[Square]) -> Ground:
    is_open = np.zeros((STRIDE, STRIDE), np.uint8)
    is_open[1 : height + 1, 1 : width + 1] = 1
    for column, row in walls:
        if column <= width and row <= height:
            is_open[row, column] = 0
    sight = np.zeros((STRIDE, STRIDE, 4), np.uint8)
    for facing in range(4):
        # Turn the board until this facing points up, then count down from the top.
        turned, seen = np.rot90(is_open, facing), np.rot90(sight[:, :, facing], facing)
        for row in range(1, STRIDE):
            seen[row] = turned[row - 1] * (seen[row - 1] + 1)
    return Ground(width, height, walls, is_open, sight)

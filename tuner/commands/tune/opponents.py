"""A search shares its games among the mixed table, the named styles and the skills."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from tuner.core.bots import MIXED
from tuner.core.setting_types import SKILLS, skill_level
from tuner.scenario.point import Point

AS_WRITTEN = 0
"""This group has the games that the scenario itself would play."""
FRESH_DRAWS, EACH_STYLE = 12, 2
"""The mixed table and each named style have these shares of the games."""
GAMES_TO_AN_EXPERTS = 4
"""An expert looks ahead, which takes many times as long, so other points play this many to one."""


@dataclass(frozen=True)
class Opponents:
    """Games are grouped: first those as written, and then those of each style."""

    shares: tuple[int, ...]
    """Each point of `across` has this share of the games."""
    styles: tuple[str, ...] = ()

    @property
    def groups(self) -> int:
        return len(self.styles) + 1

    @cached_property
    def tables(self) -> tuple[str, ...]:
        return (*[MIXED] * FRESH_DRAWS, *self.styles * EACH_STYLE) if self.styles else ()

    @cached_property
    def group_of(self) -> NDArray[np.int64]:
        """Give the group of each of `tables`."""
        return np.array([*[AS_WRITTEN] * FRESH_DRAWS, *[*range(1, self.groups)] * EACH_STYLE])

    def shared(self, games: range) -> list[range]:
        """Share these games out among the points of `across`."""
        return _shared(self.shares, games)


@lru_cache(maxsize=64)
def _shared(shares: tuple[int, ...], games: range) -> list[range]:
    # With fewer games than points, the games' numbers say which points get one.
    total = sum(shares)
    ends = [(len(games) * n + games.start % total) // total for n in accumulate(shares, initial=0)]
    return [games[start:end] for start, end in pairwise(ends)]


def shares(points: Sequence[Point], with_experts: bool = True) -> tuple[int, ...]:
    """Share a design's games among the points: alike, unless only some have experts."""
    slow = [any(skill_level(s) > SKILLS["casual"] for s in point.skills) for point in points]
    if all(slow) or not any(slow):
        return (1,) * len(points)
    return tuple(int(with_experts) if each else GAMES_TO_AN_EXPERTS for each in slow)

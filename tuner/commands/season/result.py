"""What `season` stores."""

from typing import Any

from tuner.core.stats import Estimate
from tuner.results.types import Measured, Part


class Climb(Part):
    """One player's seasons. A level here is a place in `levels`, from 0."""

    name: str
    late_win: Estimate
    """In the second half of a season."""
    level: list[Estimate]
    """The mean at each mark."""
    seasons_at: list[list[int]]
    """At each mark, how many seasons had the player at each level."""


class Standing(Part):
    """A gap is the highest share of wins minus the lowest."""

    params: dict[str, Any]
    gap_without: Estimate
    gap_with: Estimate
    gap_change: Estimate
    players: list[Climb]


class Seasons(Measured):
    """Each point of the sweep has two `points`: `system` false, then true."""

    length: int
    repeats: int
    key: str
    key_title: str
    levels: list[Any]
    marks: list[int]
    """After how many games of a season the levels were noted."""
    standings: list[Standing]


RESULT = Seasons

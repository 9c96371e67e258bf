"""The arena's records: an `Arena` that is fixed, and a `Brawl` in play.

Each robot plays an ordinary `Battle`, its view, on a board that is turned to put its own edge at
the top. The tanks in a view are stand-ins for the robots, in turn order.
"""

from typing import Annotated

import numpy as np

from tuner.engine.records import Array, Size
from tuner.games.us_vs_it.arena.settings import MAX_ROBOTS
from tuner.games.us_vs_it.settings import MAX_SIDE
from tuner.games.us_vs_it.state import Battle, Setup

TURNS, FIRST_SEAT, HIT_POINTS = range(3)
"""Rows of the results. Each seat has a row of hit points."""


class Side:
    """A seat's edge, and the board as it looks from there."""

    edge: int
    width: int
    height: int
    start_count: int
    start_columns: Annotated[Array[int], Size(MAX_SIDE)]


class Arena:
    robots: int
    max_turns: int
    edge_turnaround: int
    sides: Annotated[Array[Side], Size(MAX_ROBOTS)]
    setups: Annotated[Array[Setup], Size(MAX_ROBOTS)]


class Brawl:
    turn: int
    standing: int
    """How many robots have not exploded."""
    recording: int
    """The seat whose log has the latest count of events."""
    luck: Annotated[Array[np.uint64], Size(1)]
    turn_order: Annotated[Array[int], Size(MAX_ROBOTS)]
    graves: Annotated[Array[int], Size(MAX_ROBOTS)]
    """The square of its own view on which each robot exploded, or 0."""
    views: Annotated[Array[Battle], Size(MAX_ROBOTS)]

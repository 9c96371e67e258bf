"""A `Setup` that is fixed, and a `State` in play."""

from typing import Annotated

import numpy as np

from pig.settings import MAX_PLAYERS
from tuner.engine import recorder
from tuner.engine.records import Array, Size

ROLL, HOLD = range(2)
DICE = MAX_PLAYERS
"""The die's stream of luck. Those before it are the bots'."""
PAGE = 8


class Setup:
    players: int
    goal: int
    skills: Annotated[Array[float], Size(MAX_PLAYERS)]


class Event:
    seat: int
    rolled: int
    """0 for a hold."""


class Log(recorder.Log):
    events: Annotated[Array[Event], Size(PAGE)]


class State:
    turn: int
    seat: int
    pot: int
    scores: Annotated[Array[int], Size(MAX_PLAYERS)]
    luck: Annotated[Array[np.uint64], Size(DICE + 1)]
    log: Log

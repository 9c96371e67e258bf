"""What a bot keeps in mind during its go. All the bots at a table use the one record."""

from typing import Annotated

import numpy as np

from tuner.engine.kernel import inline
from tuner.engine.records import Array, Size
from tuner.engine.streams import below, uniform
from tuner.games.robotron.settings import CORNERS, MAX_BONUSES
from tuner.games.robotron.state import RANKS, SQUARES, State

FAR = 10_000
"""The length of a route that does not exist."""
NO_GO = -1


class Route:
    steps: Annotated[Array[int], Size(SQUARES, np.int16)]
    """From each square, round the terrain."""


class Intruder:
    who: int
    corner: int
    """The headquarters that it threatens."""
    turns: int
    """Until it can attack."""
    menace: float
    """The strength still to be sent against it, in small robots."""


class Aim:
    """Where a robot wants to be: `near` to `far` steps along a route, and close to a `target`."""

    route: int
    near: int
    far: int
    target: int
    restless: int
    """It would rather step aside than queue."""


class Plan:
    who: int
    partner: int
    """The square to merge with, if this is not a move."""
    path: int
    steps: int
    gain: float


class Stop:
    """A square within a robot's move."""

    square: int
    before: int
    """The stop from which it is a step."""


class Mind:
    go: int
    """The go for which it has looked around, or `NO_GO`."""
    held: int
    """How many headquarters it then had."""
    order: int
    launches_seen: int
    """It takes the corners in that order, and has come this far."""
    next_robot: int
    danger: int
    slips: int
    """These two are of the launch in hand."""
    built: Annotated[Array[int], Size(CORNERS)]
    """By seat, from its roll to launch until it picks a direction: its `Army.built`. Else -1."""
    next_order: Annotated[Array[int], Size(CORNERS)]
    """Of each seat's script."""
    charted: int
    noise: Annotated[Array[float], Size(CORNERS * CORNERS)]
    """By seat and corner. Drawn by lot for each game, so that attacks keep to one side."""
    costs: Annotated[Array[float], Size(CORNERS)]
    """How uninviting each headquarters is, in steps."""
    posts: Annotated[Array[int], Size(CORNERS)]
    """Guards still wanted at each headquarters."""
    claimed: Annotated[Array[int], Size(MAX_BONUSES)]
    aim: Aim
    plan: Plan
    best: Plan
    intruder_count: int
    intruders: Annotated[Array[Intruder], Size(CORNERS * RANKS)]
    search: int
    searched: Annotated[Array[int], Size(SQUARES)]
    """The last search to have reached each square."""
    stops: Annotated[Array[Stop], Size(SQUARES)]
    routes: Annotated[Array[Route], Size(CORNERS + MAX_BONUSES)]
    """To each corner, and then to each bonus."""
    nearest: Annotated[Array[Route], Size(2**CORNERS)]
    """To the nearest of a set of corners, which has a bit for each."""


@inline
def lot(state: State) -> float:
    """Draw a number from 0 to 1, out of this bot's own stream. Every tie is broken by one."""
    return uniform(state.luck, state.seat)


@inline
def any_order(state: State) -> int:
    """Draw one of the eight ways round the four facings, or the four corners."""
    return below(state.luck, state.seat, 8)


@inline
def in_order(order: int, place: int) -> int:
    return (order + (place if order < 4 else -place)) & 3

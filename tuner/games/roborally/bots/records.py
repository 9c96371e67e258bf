"""What the bots know and think with. Costs are in thousandths of a turn.

A pose is a cell times 4, plus a facing. A hand is packed into one number, with four bits to count
each action; a program too, with four bits for each register's action.
"""

from typing import Annotated

import numpy as np

from tuner.engine.records import Array, Size
from tuner.games.roborally.boards.settings import MAX_FLAGS, MAX_SIDE, REGISTERS
from tuner.games.roborally.cards import ACTIONS, SPAM, WAIT

TURN = 1000
POSES = 4 * (MAX_SIDE + 2) ** 2
MOVES = WAIT + 1
"""The actions that differ in what they do on the board."""
HOVER2, HOVER3, COLUMNS = range(MOVES, MOVES + 3)
"""The atlas also has Move 2 and Move 3 as a Hover Unit makes them."""
BARE = REGISTERS
"""The layer of the atlas in which the floor does nothing."""
POSE_BITS = 13
MAX_OPENINGS = 8


class Mind:
    skill: float
    whim: float
    """The chance of playing a turn at random."""
    slip: float
    """The chance of miscounting a register that is three ahead."""
    breadth: float
    """How many cards it follows up in each register."""
    blur: int
    """The most by which it misjudges a pose."""


def mind(skill: float) -> tuple[float, float, float, float, int]:
    """`Mind`'s fields."""
    whim, breadth = max(0.0, 1 - skill / 0.3) ** 2, 1.3 + (SPAM - 1.3) * skill**4
    return skill, whim, 0.3 * (1 - skill), breadth, round(TURN * (1 - skill))


class Atlas:
    """A lone robot's prospects on one floor. Only as much of each table is used as it needs."""

    poses: int
    moves: Annotated[Array[int], Size((REGISTERS + 1) * POSES * COLUMNS, np.int16)]
    """By layer, pose and column: the next pose with laser damage above it, or minus its grave."""
    to_go: Annotated[Array[int], Size(MAX_FLAGS * REGISTERS * POSES, np.int32)]
    """By flags reached, register and pose: the cost of the rest of the race with average hands."""
    at_random: Annotated[Array[int], Size(MAX_FLAGS * REGISTERS * POSES, np.int32)]
    """The same, if the rest of this turn is played off the top of the deck."""


class Line:
    """A program that is laid as far as `register`, and where it leads."""

    register: int
    program: int
    hand: int
    last: int
    pose: int
    reached: int
    cost: int
    promise: int


class Plan:
    """The question that one bot is asking, and its best answer so far."""

    pose: int
    reached: int
    home: int
    hand: int
    first: int
    """Registers from `first` up to `locked` are to be filled. `program` holds the others."""
    locked: int
    last: int
    """The action that an Again in register `first` would repeat."""
    blur: int
    hunch: int
    """Decides which poses it misjudges."""
    laser_price: int
    death_price: int
    repair_price: int
    prices: Annotated[Array[int], Size(ACTIONS)]
    """For playing each card rather than leaving it."""
    pictured: Annotated[Array[int], Size(REGISTERS * SPAM)]
    """Where in the atlas it looks up each action in each register, rightly or not."""
    program: int
    cost: int
    lines: Annotated[Array[Line], Size(REGISTERS * SPAM)]
    openings: Annotated[Array[Line], Size(MAX_OPENINGS)]

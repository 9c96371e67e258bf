"""What the bots know and think with. Costs are in thousandths of a turn.

A pose is a cell times 4, plus a facing. Hands and programs are as in `rules/packed.py`.
"""

from typing import Annotated

import numpy as np

from tuner.engine.records import Array, Size
from tuner.games.roborally.boards.settings import MAX_FLAGS, REGISTERS
from tuner.games.roborally.cards import ACTIONS, MOVES, SPAM
from tuner.games.roborally.settings import MAX_ROBOTS
from tuner.games.roborally.state import CELLS

TURN = 1000
POSES = 4 * CELLS
HOVER2, HOVER3, COLUMNS = range(MOVES, MOVES + 3)
"""The atlas also has Move 2 and Move 3 as a Hover Unit makes them."""
BARE = REGISTERS
"""The layer of the atlas in which the floor does nothing."""
POSE_BITS = 13
MAX_OPENINGS = 8
SIDESTEPS, JUMPS = 1, 2
"""The ways to steer a card: with Crab Legs, and with a Teleporter."""


def skill_of(skill: float) -> tuple[float, float, float, float, int]:
    """Compute the fields of a `Skill`."""
    noise, breadth = max(0.0, 1 - skill / 0.3) ** 2, 1.3 + (SPAM - 1.3) * skill**4
    return skill, noise, 0.3 * (1 - skill), breadth, round(TURN * (1 - skill))


class Atlas:
    """A lone robot's prospects on one floor. Only as much of each table is used as it needs."""

    poses: int
    moves: Annotated[Array[int], Size((REGISTERS + 1) * POSES * COLUMNS, np.int16)]
    """By layer, pose and column: the next pose with laser damage above it, or minus its grave."""
    to_go: Annotated[Array[int], Size(MAX_FLAGS * REGISTERS * POSES, np.int32)]
    """By flags reached, register and pose: the cost of the rest of the race with average hands."""
    at_random: Annotated[Array[int], Size(MAX_FLAGS * REGISTERS * POSES, np.int32)]
    """The same, if the rest of this turn is played off the top of the deck."""
    at_best: Annotated[Array[int], Size(MAX_FLAGS * REGISTERS * POSES, np.int32)]
    """No cards do better in the rest of this turn, unless they send the robot home."""
    sight: Annotated[Array[int], Size(POSES, np.uint8)]
    """By pose: how many cells lie straight ahead, up to a wall or the edge."""
    sends_home: int
    """Whether a robot can be destroyed where there is no reboot token."""


class Line:
    """A program that is laid as far as `register`, and where it leads."""

    register: int
    program: int
    hand: int
    kinds: int
    """A bit for each action in the hand, but for damage."""
    last: int
    pose: int
    reached: int
    cost: int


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
    flags_repair: int
    steers: int
    """The ways in which it can steer the cards, from register `steers_from` on."""
    steers_from: int
    jump_price: int
    seat: int
    style: int
    """`STANDARD` if it plans as if alone."""
    goals: Annotated[Array[int], Size(MAX_FLAGS * REGISTERS)]
    """Where flags ride: by flag and register, its cell. Left at 0, any of its haunts will do."""
    chased: int
    quarry: int
    """If its next flag, `chased`, goes round and round: the cell where that ends the turn."""
    prices: Annotated[Array[int], Size(ACTIONS)]
    """For playing each card rather than leaving it."""
    layers: Annotated[Array[int], Size(REGISTERS)]
    columns: Annotated[Array[int], Size(REGISTERS)]
    """Where in the atlas it looks up each register and its actions, rightly or not."""
    rebates: Annotated[Array[int], Size(REGISTERS)]
    """The most that prices can take off a line, from each register on."""
    from_home: Annotated[Array[int], Size(MAX_FLAGS)]
    """By flags reached, the cost of being sent home."""
    program: int
    cost: int
    lines: Annotated[Array[Line], Size(REGISTERS)]
    """By register: the line that is being searched, and those that it grew from."""
    branches: Annotated[Array[int], Size(REGISTERS * SPAM)]
    """Those that are still to be searched, packed."""
    promises: Annotated[Array[int], Size(SPAM)]
    """Of the branches of one line."""
    openings: Annotated[Array[Line], Size(MAX_OPENINGS)]


class Intent:
    """What one seat's bot means to play."""

    turn: int
    """The turn that `program` is for, or 0."""
    program: int
    hunch: int


class Mind:
    plan: Plan
    intents: Annotated[Array[Intent], Size(MAX_ROBOTS)]
    moment: int
    """The turn and register for which `outlook` was made, or 0."""
    outlook: Annotated[Array[int], Size(REGISTERS * CELLS)]
    """By register and cell, what the robots are likely to do. See `company.AIMS`."""
    atlas: Atlas

"""The records that both editions play on. Each adds its own fields to `Race`.

A cell is an index into the board with a border round it, row by row. Registers count from 0.
"""

from enum import IntEnum
from typing import Annotated

import numpy as np

from tuner.engine.records import Array, Size
from tuner.games.roborally.boards.settings import MAX_FLAGS, MAX_LASERS, MAX_SIDE, REGISTERS
from tuner.games.roborally.bots.records import MOVES, Mind, Plan
from tuner.games.roborally.happenings import Log
from tuner.games.roborally.settings import MAX_ROBOTS, MAX_SCRIPT

CELLS = (MAX_SIDE + 2) ** 2
NOWHERE = 0
"""A corner of the border, where no robot ever is."""
NOBODY = STILL = BETWEEN_REGISTERS = UNSHARED = -1
NORMAL, EXPRESS = 1, 2
"""Belt speeds. They also serve as bits."""
BELT_STEPS = 3
CUT_OFF = 2000
"""Added to the distance of a cell from which there is no walk to a flag."""
MAX_PILE = 160
LAST_REGISTER = REGISTERS - 1

TABLE, DECKS, BOTS, STREAMS = 0, 1, 1 + MAX_ROBOTS, 1 + 2 * MAX_ROBOTS
"""Random streams: the table's, then one for each seat's deck, then one for each bot."""

TURNS, WINNER, ALL_OUT, MARGIN, LEAD_CHANGES, PUSHES, TALLIES = range(7)
MAX_TALLIES = 2
PER_SEAT = TALLIES + MAX_TALLIES
RANK, FLAGS, DEATHS, DAMAGE, SEAT_ROWS = range(5)
"""Rows of the results. Each seat has its own from `PER_SEAT` on."""


class Tile(IntEnum):
    OUTSIDE = 0
    SOLID = 1
    PIT = 2
    PLAIN = 3
    WRENCH = 4
    ENERGY = 5


class Square:
    tile: Tile
    walls: int
    """A bit for each side that a wall or a solid neighbour closes."""
    speed: int
    belt: int
    curved: int
    gear: int
    pusher: int
    pushes_in: int
    """A bit for each register, as in `crushes_in`."""
    crushes_in: int
    beams: int
    """Of all the board's lasers that cross it."""
    flag: int
    """From 1."""
    plate: int
    token: int
    """The cell of its plate's reboot token, whose arrow is `arrow`."""
    arrow: int
    nearness: int
    """Higher for a cell that the antenna serves sooner."""
    walk: Annotated[Array[int], Size(MAX_FLAGS, np.int16)]
    distance: Annotated[Array[int], Size(MAX_FLAGS, np.int16)]
    """To each flag, as the ranking measures it."""


class Emitter:
    cell: int
    facing: int
    beams: int


class Floor:
    """The board, and all the rules that the bots' tables depend on."""

    stride: int
    cells: int
    step: Annotated[Array[int], Size(4)]
    """From a cell to its neighbour, by facing."""
    belt_steps: Annotated[Array[int], Size(BELT_STEPS)]
    """The speeds that move in each step of a register."""
    belts_push: int
    lasers_pierce: int
    flags_each_register: int
    timed: int
    """Whether anything on it differs from register to register."""
    first_start: int
    has_archives: int
    card_mix: Annotated[Array[int], Size(MOVES)]
    flag_count: int
    flag_cells: Annotated[Array[int], Size(MAX_FLAGS)]
    laser_count: int
    lasers: Annotated[Array[Emitter], Size(MAX_LASERS)]
    squares: Annotated[Array[Square], Size(CELLS)]
    """Last, so that a packed floor can stop where the board does."""


class Entry:
    """A seat, as the scenario gives it."""

    start: int
    facing: int
    scripted: int
    mind: Mind
    script: Annotated[Array[int], Size((MAX_SCRIPT + 1) * REGISTERS, np.int8)]
    """Its last turn is all waits, and serves for every later one."""


class Setup:
    seats: int
    max_turns: int
    entries: Annotated[Array[Entry], Size(MAX_ROBOTS)]


class Batch:
    """Which games to play. Unless `turns` is `UNSHARED`, all open with that many of `game`."""

    seed: int
    first: int
    game: int
    turns: int


class Pile:
    """Only the top `stacked` cards are in order. The rest are shuffled as they are drawn."""

    count: int
    stacked: int
    cards: Annotated[Array[int], Size(MAX_PILE)]


class Robot:
    cell: int
    facing: int
    home: int
    """Its archive, or in 2016 its start."""
    grave: int
    """The cell on which it was last destroyed."""
    reached: int
    """How many flags it has. A record cannot have a field called `flags`."""
    damage: int
    lives: int
    energy: int
    points: int
    priority: int
    """The highest acts first."""
    steps_left: int
    """Of the card that it is playing."""
    carried: int
    """The way that the floor is about to move it."""
    hovers: int
    beams: int
    """Of its own laser. 0 while it does not fire."""
    rear_laser: int
    rail_gun: int
    hits: int
    """In this volley, which dealt it `hit_for` in all."""
    hit_for: int
    deaths: int
    damage_taken: int
    tiebreak: int
    hunch: int
    """Its bot's, for this turn."""
    program: Annotated[Array[int], Size(REGISTERS)]
    """Each register's action."""
    registers: Annotated[Array[int], Size(REGISTERS)]
    """Each register's card. A scripted action or a forced SPAM has none."""
    hand: Pile
    deck: Pile
    discards: Pile


class Race:
    floor: Floor
    setup: Setup
    batch: Batch
    number: int
    key: np.uint64
    luck: Annotated[Array[np.uint64], Size(STREAMS)]
    turn: int
    register: int
    winner: int
    leader: int
    lead_changes: int
    pushes: int
    tallies: Annotated[Array[int], Size(MAX_TALLIES)]
    """For the edition's own metrics."""
    fallen: int
    """A bit for each robot that was destroyed, until the edition has dealt with it."""
    shoved: int
    """A bit for each robot that the current card has pushed."""
    flags_entered: int
    """A bit for each flag whose cell a robot has entered, until the edition has dealt with it."""
    order: Annotated[Array[int], Size(MAX_ROBOTS)]
    robots: Annotated[Array[Robot], Size(MAX_ROBOTS)]
    stock: Pile
    """The cards that belong to nobody: the classic deck, or the damage cards of 2016."""
    plan: Plan
    occupant: Annotated[Array[int], Size(CELLS)]
    traffic: Annotated[Array[int], Size(CELLS)]
    graves: Annotated[Array[int], Size(CELLS)]
    log: Log

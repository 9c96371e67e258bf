"""The records that both editions play on. Each adds its own fields to `Setup` and `State`.

A cell is an index into the board with a border round it, row by row. Registers count from 0.
"""

from enum import IntEnum
from typing import Annotated

import numpy as np

from tuner.engine.records import Array, Size
from tuner.games.roborally.boards.settings import MAX_FLAGS, MAX_LASERS, MAX_SIDE, REGISTERS
from tuner.games.roborally.cards import MOVES
from tuner.games.roborally.decisions import Question
from tuner.games.roborally.happenings import Log
from tuner.games.roborally.settings import MAX_ROBOTS, MAX_SCRIPT

CELLS = (MAX_SIDE + 2) ** 2
NOWHERE = 0
"""A corner of the border, where no robot ever is."""
NOBODY = STILL = BETWEEN_REGISTERS = -1
NORMAL, EXPRESS = 1, 2
"""Belt speeds. They also serve as bits."""
BELT_STEPS = 3
PUSHERS, GEARS, CRUSHERS, MACHINES = range(BELT_STEPS, BELT_STEPS + 4)
"""In the order in which they run, after the steps of the belts."""
LASER_BITS = 63
CUT_OFF = 2000
"""Added to the distance of a cell from which there is no walk to a flag."""
MAX_PILE = 160
LAST_REGISTER = REGISTERS - 1
SCRIPT_CARDS = (MAX_SCRIPT + 1) * REGISTERS
RUNNING = -9
"""In place of what `advance` gives, while nothing has stopped the game."""
LOWEST_BIT = np.array([(bits & -bits).bit_length() - 1 for bits in range(2**10)], np.int8)

TABLE, DECKS, BOTS, STREAMS = 0, 1, 1 + MAX_ROBOTS, 1 + 2 * MAX_ROBOTS
"""Random streams: the table's, then one for each seat's deck, then one for each bot."""

TURNS, WINNER, ALL_OUT, MARGIN, LEAD_CHANGES, PUSHES, STYLE_TABLE, TALLIES = range(8)
MAX_TALLIES = 2
PER_SEAT = TALLIES + MAX_TALLIES
RANK, FLAGS, DEATHS, DAMAGE, DEALT, SEAT_ROWS = range(6)
"""Rows of the results. Each seat has its own from `PER_SEAT` on."""

STANDARD, RACER, BRAWLER, CAREFUL, SHOPPER, ANY_STYLE = range(6)
"""The last is drawn afresh for each game. Each code above it stands for one such draw."""
MAX_TABLES = 128


class Tile(IntEnum):
    OUTSIDE = 0
    SOLID = 1
    PIT = 2
    PLAIN = 3
    WRENCH = 4
    ENERGY = 5


class Square:
    tile: Tile
    column: int
    row: int
    walls: int
    """A bit for each side that a wall or a solid neighbour closes."""
    works: int
    """For each register in turn, a bit for each machine that works here."""
    belt: int
    curved: int
    gear: int
    pusher: int
    lasers: int
    """A bit for each laser that crosses it. Beyond `LASER_BITS`, lasers share bits."""
    beams: int
    """Of all the board's lasers that cross it."""
    haunts: int
    """A bit for each flag that stands here, or that the belts keep bringing back here."""
    drift: int
    """Where a register's belts take a flag from here. `NOWHERE` if it falls."""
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
    """At the start."""
    riding: int
    """A bit for each flag that goes with the belts."""
    laser_count: int
    lasers: Annotated[Array[Emitter], Size(MAX_LASERS)]
    squares: Annotated[Array[Square], Size(CELLS)]
    """Last, so that a packed floor can stop where the board does."""


class Skill:
    """How well a seat's bot plays."""

    level: float
    noise: float
    """The chance of playing a turn at random."""
    slip: float
    """The chance of miscounting a register that is three ahead."""
    breadth: float
    """How many cards it follows up in each register."""
    blur: int
    """The most by which it misjudges a pose."""


class Entry:
    """A seat, as the scenario gives it."""

    start: int
    facing: int
    scripted: int
    """If so, it draws no hand, and lays what cards it likes."""
    skill: Skill
    style: int
    script: Annotated[Array[int], Size(SCRIPT_CARDS, np.int32)]
    """Its moves. The last turn is all waits, and serves for every later one."""


class Setup:
    seats: int
    max_turns: int
    style_count: int
    table_count: int
    tables: Annotated[Array[int], Size(MAX_TABLES, np.int32)]
    """If there are any, each game draws one as the style of all its mixed seats."""
    entries: Annotated[Array[Entry], Size(MAX_ROBOTS)]
    floor: Floor
    """Last, as its squares are."""


class Pile:
    """A pile of which only the top `stacked` cards are in order. The rest are shuffled as drawn."""

    count: int
    stacked: int
    cards: Annotated[Array[int], Size(MAX_PILE)]


class Strike:
    """A shot or a push that upgrades may still add to."""

    shot: int
    way: int
    apart: int
    cell: int
    """Where it found its victim."""
    cards: int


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
    route: int
    """For each step, packed with the last lowest: its way, in quarter turns from the facing."""
    carried: int
    """The way that the floor is about to move it."""
    hovers: int
    beams: int
    """Of its own laser. 0 while it does not fire."""
    rear_laser: int
    rail_gun: int
    shielded: int
    armed: int
    """If so, the edition deals with each of its shots, as a strike."""
    struck: int
    """A bit for each robot that has one of `strikes` coming."""
    strikes: Annotated[Array[Strike], Size(MAX_ROBOTS)]
    hits: int
    """In this volley, which dealt it `hit_for` in all."""
    hit_for: int
    deaths: int
    damage_taken: int
    damage_dealt: int
    style: int
    tiebreak: int
    laid: int
    """How many registers it has filled this turn."""
    program: Annotated[Array[int], Size(REGISTERS)]
    """Each register's action."""
    registers: Annotated[Array[int], Size(REGISTERS)]
    """Each register's card. A scripted action or a forced SPAM has none."""
    hand: Pile
    deck: Pile
    discards: Pile


class State:
    stop: int
    """What `advance` is to give, or `RUNNING`."""
    seat: int
    question: Question
    """The last one asked, of `seat`."""
    step: int
    """Of the edition's turn. `place` counts the seats or machines that it has dealt with."""
    place: int
    luck: Annotated[Array[np.uint64], Size(STREAMS)]
    turn: int
    register: int
    revealed: int
    """How many registers are face up."""
    bound_for: int
    """The cell to which a destroyed robot is returning."""
    table: int
    winner: int
    leader: int
    lead_changes: int
    pushes: int
    tallies: Annotated[Array[int], Size(MAX_TALLIES)]
    """For the edition's own metrics."""
    fallen: int
    """A bit for each robot that was destroyed, until the edition has dealt with it."""
    striking: int
    """Whether any robot has struck another, until the edition has dealt with it."""
    shoved: int
    """A bit for each robot that the current card has pushed."""
    flags_entered: int
    """A bit for each flag whose cell a robot has entered, until the edition has dealt with it."""
    flag_cells: Annotated[Array[int], Size(MAX_FLAGS)]
    order: Annotated[Array[int], Size(MAX_ROBOTS)]
    robots: Annotated[Array[Robot], Size(MAX_ROBOTS)]
    stock: Pile
    """The cards that belong to nobody: the classic deck, or the damage cards of 2016."""
    aside: Pile
    """The cards that are out of the game, or not yet in it."""
    occupant: Annotated[Array[int], Size(CELLS)]
    flags_at: Annotated[Array[int], Size(CELLS, np.uint8)]
    """A bit for each flag that is now on the cell."""
    traffic: Annotated[Array[int], Size(CELLS)]
    graves: Annotated[Array[int], Size(CELLS)]
    log: Log

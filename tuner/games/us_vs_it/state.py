"""The records that the compiled rules work on: a `Setup` that is fixed, and a `State` in play."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from tuner.engine import recorder
from tuner.engine.records import Array, Size
from tuner.games.us_vs_it.program.steps import MAX_CLAUSES, MAX_STEPS
from tuner.games.us_vs_it.settings import (
    MAX_GRID,
    MAX_INVENTED,
    MAX_SCRIPT,
    MAX_SIDE,
    MAX_TANK_WEAPONS,
    MAX_TANKS,
)

STRIDE = MAX_SIDE + 2
"""A square's number is row * STRIDE + column. A ring of closed squares surrounds the board."""
SQUARES = STRIDE * STRIDE
MAX_INSTRUCTIONS = 600
LOG_PAGE = 64
MAX_TABLES = 128

NOBODY = -1
ROBOT = MAX_TANKS
"""Stands for the robot wherever a tank would be named by its seat."""
FAR = 99
UNLIMITED = 255
"""Uses of a tank's weapon."""
BITS, MASK = 4, 15
"""A plan packs a tank's actions into this many bits each, the first lowest."""
LASER, FIST, MINE, EXPLOSION, FIRST_INVENTED = range(5)
"""Places in `Setup.weapons`."""
ROBOT_DICE, TANK_DICE, TANK_NOISE, STREAMS = 0, 1, 1 + MAX_TANKS, 1 + 2 * MAX_TANKS
"""Places in `State.luck`. Each tank has a stream for its dice and one for its player."""


class Action(IntEnum):
    MOVE = 0
    STRIKE = 1
    MINE = 2
    ROTATE = 3
    REPAIR = 4
    SHIELD = 5
    WAIT = 6
    FACE = 7
    LOCK = 8
    AIM = 9


class Target(IntEnum):
    LEFT = 0
    RIGHT = 1
    GOAL = 2
    HOME = 3
    NEAREST = 4
    ATTACKER = 5
    TARGET = 6
    # Away from each of those three, in the same order.
    AWAY = 7
    AWAY_ATTACKER = 8
    AWAY_TARGET = 9
    AROUND = 10


class TankAction(IntEnum):
    """A plan ends in zeros, so 0 must be `WAIT`."""

    WAIT = 0
    SHOOT = 1
    MOVE = 2
    LEFT = 3
    RIGHT = 4
    REVERSE = 5
    LATER = 6
    """No action: it lets another tank go first."""
    FIRST_WEAPON = 7


class Phase(IntEnum):
    LINING_UP = 0
    BETWEEN_TURNS = 1
    TANKS = 2


class Ending(IntEnum):
    NOT_YET = 0
    DESTROYED = 1
    ESCAPED = 2


class Happening(IntEnum):
    """What an `Event` records. The comments give its `detail`."""

    PLACED = 0
    ROBOT_TURN = 1  # its actions
    TANKS_TURN = 2
    READING = 3  # the instruction that read a sense
    UNMET = 4  # the order whose condition was false
    BLOCKED = 5  # the order
    NO_TARGET = 6  # the order
    FACING_ALREADY = 7  # the order
    FIRED = 8  # the order
    OUT_OF_ACTIONS = 9  # the first step not reached
    MOVED = 10
    TURNED = 11  # quarters clockwise
    PUSHED = 12
    STRUCK = 13  # the weapon; `amount` is how far a beam went
    HURT = 14  # what shields absorbed; `amount` is the damage
    MINE_DROPPED = 15
    MINE_THERE = 16
    MINE_EXPLODED = 17  # its square; `amount` is its facing
    REPAIRED = 18  # hit points regained
    SHIELDED = 19  # shields now up
    ESCAPED = 20
    SHOT = 21  # the range of a shot that reached the robot, or 0; `amount` is its damage
    SPENT = 22  # the impossible action
    STUNNED = 23
    TURNED_BACK = 24  # only in the arena
    LOCKED = 25  # the tank
    LOCKED_ALREADY = 26  # the order
    AIMED = 27  # the weapon; `amount` is the tank
    WENT_ROUND = 28  # its actions
    REVERSED = 29
    PUT_OFF = 30
    LAUNCHED = 31  # the tank's weapon


class Instruction:
    op: np.uint16
    into: np.uint16
    a: np.uint16
    b: np.uint16
    holds_if: np.uint16
    against: np.uint16
    skips_if: np.uint16
    skips_to: np.uint16


class Routine:
    """A compiled expression: a run of instructions, and the register that then holds its value."""

    start: int
    end: int
    result: int


class Weapon:
    is_line: int
    reach: int
    first_cell: int
    """Where its cells start in `State.applied`."""
    damage: Annotated[Array[int], Size(MAX_GRID * MAX_GRID, np.int16)]


class Order:
    """A compiled clause of the program."""

    action: int
    weapon: int
    target: int
    free: int
    trigger: Routine


class TankWeapon:
    damage: int
    reach: int
    uses: int
    straight: int


class Piece:
    column: int
    row: int
    facing: int
    hp: int


class Crew:
    """A seat. A start in column 0 leaves the choice to the player."""

    start: Piece
    hit: Routine
    scripted: int
    script: Annotated[Array[int], Size(MAX_SCRIPT, np.uint32)]
    styles: Annotated[Array[int], Size(100, np.uint8)]
    """Its style in each of a hundred games."""
    slips: float
    care: float
    foresight: float


class Setup:
    """A scenario as numbers. Each thread has a copy, since `registers` is written in play."""

    width: int
    height: int
    max_turns: int
    tanks_first: int

    tank_count: int
    tank_actions: int
    tank_range: int
    damaged_moves: int
    repeat: int
    stun: int
    reverse: int
    any_order: int
    tank_weapon_count: int
    tank_weapons: Annotated[Array[TankWeapon], Size(MAX_TANK_WEAPONS)]
    choice_count: int
    choices: Annotated[Array[int], Size(len(TankAction) + MAX_TANK_WEAPONS)]
    """The actions that these rules give a tank, besides waiting."""
    crews: Annotated[Array[Crew], Size(MAX_TANKS)]
    table_count: int
    tables: Annotated[Array[int], Size(MAX_TABLES)]
    """In a search, the styles from which each game's mixed seats take one."""
    edge_count: int
    edge_poses: Annotated[Array[int], Size(4 * MAX_SIDE, np.int16)]

    robot: Piece
    max_actions: Routine
    goes_round: int
    push: int
    mine_trigger: Routine
    mines_hurt_robot: int
    step_count: int
    first_order: Annotated[Array[int], Size(MAX_STEPS + 1)]
    orders: Annotated[Array[Order], Size(MAX_STEPS * MAX_CLAUSES)]
    weapons: Annotated[Array[Weapon], Size(FIRST_INVENTED + MAX_INVENTED)]

    # What a player knows from reading the program: its beams, grids and aimed weapons.
    feared_line: Weapon
    feared_grid: Weapon
    feared_aim: Weapon
    fears_key: int
    """Equal for two setups in which those are the same."""
    mines_need_contact: int
    lays_mines: int
    robot_rolls: int

    code: Annotated[Array[Instruction], Size(MAX_INSTRUCTIONS)]
    registers: Annotated[Array[float], Size(MAX_INSTRUCTIONS)]
    open: Annotated[Array[int], Size(SQUARES, np.uint8)]
    sight: Annotated[Array[int], Size(4 * SQUARES, np.uint8)]
    """For each pose (square * 4 + facing), how many open squares lie straight ahead."""


class Tank(Piece):
    stunned: int
    damaged: int


class Robot(Piece):
    actions_left: int
    shields: int
    attacker: int
    target: int
    damage_last_turn: int


class Mine:
    column: int
    row: int
    facing: int
    dropped: int
    robot_left: int
    triggered: int


class Event:
    """One happening, and the piece that it happened to as it then stood."""

    kind: int
    turn: int
    who: int
    detail: int
    amount: float
    piece: Piece


class Log(recorder.Log):
    events: Annotated[Array[Event], Size(LOG_PAGE)]


class Go:
    """One tank's part of a turn."""

    seat: int
    actions_left: int
    moves: int
    actions_used: int
    """A bit for each kind."""
    put_off: int


class StepCounts:
    """What came of one step, over a batch of games."""

    reached: int
    fired: int
    actions: int
    missed: int
    """It fired, and changed nothing."""
    blocked: int
    unturned: int
    """It had nothing to turn toward, or faced or had locked it already."""
    ran_out: int
    """It was the first step of a turn that no action was left for."""


class State:
    turn: int
    phase: int
    go: Go
    waiting: int
    """A bit for each tank whose go in this turn has not begun."""
    actions_at_top: int
    """The robot's, when it was last at the top of its list."""
    went_round: int
    table: int
    table_luck: Annotated[Array[np.uint64], Size(1)]
    """Who sits down to this game. It stays when the game is played on."""
    robot_turns: int
    idle_turns: int
    farthest_row: int
    hp_before_tanks: int
    tanks_moving: int
    ending: int
    killer: int
    robot: Robot
    tanks: Annotated[Array[Tank], Size(MAX_TANKS)]
    luck: Annotated[Array[np.uint64], Size(STREAMS)]
    steps: Annotated[Array[StepCounts], Size(MAX_STEPS)]
    uses_left: Annotated[Array[int], Size(MAX_TANKS * MAX_TANK_WEAPONS, np.uint8)]
    mine_count: int
    mines_checked: int
    """The last turn in which they were."""
    on_rival_mine: int
    """Only in the arena."""
    log: Log
    mines: Annotated[Array[Mine], Size(MAX_SIDE * MAX_SIDE)]
    applied: Annotated[Array[int], Size((FIRST_INVENTED + MAX_INVENTED) * MAX_GRID * MAX_GRID)]
    """How often each cell of each weapon has hurt something."""
    robot_deaths: Annotated[Array[int], Size(SQUARES)]
    tank_deaths: Annotated[Array[int], Size(SQUARES)]
    blocks: Annotated[Array[int], Size(SQUARES)]
    """How often each square has stopped a move: by being closed, or by the tank on it."""

"""The records that the compiled rules use: a `Setup` that is fixed, and a `State` in play.

A square is one number, on a board with a border of closed squares all round.
"""

from enum import IntEnum
from typing import Annotated

import numpy as np

from tuner.core.views import Square
from tuner.engine import recorder
from tuner.engine.records import Array, Size
from tuner.games.robotron.settings import (
    CORNERS,
    MAX_BONUSES,
    MAX_CHIPS,
    MAX_FIXED_DICE,
    MAX_ORDERS,
    MAX_SIDE,
)

STRIDE = 64
"""From a square to the one below. A power of two, so that a row and a column are quick to find."""
SQUARES = STRIDE * (MAX_SIDE + 2)
NOWHERE = 0
NOBODY, CLOSED, HEADQUARTERS = -1, -2, -3
"""What a square holds, if not a robot."""
WHITE, ABSENT = -1, -2
"""Who owns a corner, if not a seat."""
BY_LOT = -1
EVERYBODY = 2**CORNERS - 1
"""A bit for each seat."""
SMALL, BIG = range(2)
ROLL_BONUS, MOVE_BONUS = 1, 2
LAUNCH, WAIT, MOVE, MERGE, LAND, LOSE_LAUNCH, STOP, END_GO = range(8)
"""The verbs of moves. The first four are as in `orders.VERBS`."""
WAY_SHIFT, SUBJECT_SHIFT = 3, 5
"""A move's bits are its verb, then a facing or a size, and then a robot or a corner."""
ACTING, LANDING, MOVING, FINISHED, BETWEEN_GOES = range(5)
"""The stages of a go. It is back at `ACTING` after each launch and each robot's move."""
DICE = CORNERS
"""The stream of chance. Those before it are the seats' bots'."""

RANKS = 2 * MAX_CHIPS + CORNERS
"""Places in `State.robots` for each seat: all its chips, and launches that replace losses."""
PAGE = MAX_ORDERS
"""Events. All of a script's orders may be refused at one decision."""


def number_of(square: Square) -> int:
    return square[1] * STRIDE + square[0]


def square_of(number: int) -> Square:
    return number % STRIDE, number // STRIDE


class Happening(IntEnum):
    """The lines of the log. `story.Narrator` names their details."""

    WAITED = 0
    LAUNCHED = 1
    NO_ROOM = 2
    MOVED = 3
    ROLLED = 4
    FOUGHT = 5
    STORMED = 6
    KNOCKED_OUT = 7
    UPGRADED = 8
    FROZE = 9
    MERGED = 10
    REFUSED = 11
    GO_ENDED = 12


class BotParameters:
    """A bot's skill and style, as numbers. `bots/styles.py` explains them."""

    slips: float
    overlooks: float
    saves: int
    pairing: int
    alarm: int
    guards: int
    detour: int


class Player:
    scripted: int
    first_order: int
    end_order: int
    start_count: int
    starts: Annotated[Array[int], Size(MAX_CHIPS, np.int16)]
    start_sizes: Annotated[Array[int], Size(MAX_CHIPS, np.int8)]
    bot: BotParameters


class Command:
    """An order of a script."""

    turn: int
    verb: int
    square: int
    kind: int
    """`SMALL` or `BIG`."""
    path: int
    steps: int


class Setup:
    players: int
    first_player: int
    max_turns: int
    die: int
    big_wait: int
    wait_skips_turn: int
    one_move: int
    hq_multiplier: int
    merge: int
    merge_wait: int
    worths: Annotated[Array[float], Size(2)]
    """By size: how many small robots one beats, on average, before it falls."""
    chips: Annotated[Array[int], Size(2)]
    speeds: Annotated[Array[int], Size(2)]
    multipliers: Annotated[Array[int], Size(2)]
    corners: Annotated[Array[int], Size(CORNERS)]
    owners: Annotated[Array[int], Size(CORNERS)]
    terrain: Annotated[Array[int], Size(SQUARES, np.int8)]
    """What each square holds on an empty board."""
    bonus_count: int
    bonus_squares: Annotated[Array[int], Size(MAX_BONUSES, np.int16)]
    bonus_kinds: Annotated[Array[int], Size(MAX_BONUSES, np.int8)]
    fixed_count: int
    fixed_dice: Annotated[Array[int], Size(MAX_FIXED_DICE, np.int8)]
    seats: Annotated[Array[Player], Size(CORNERS)]
    commands: Annotated[Array[Command], Size(CORNERS * MAX_ORDERS)]
    """Last, so that a packed setup can leave off the unused ones."""


class Robot:
    at: int
    """`NOWHERE` once it has left the board."""
    seat: int
    number: int
    kind: int
    """`SMALL` or `BIG`."""
    roll_bonus: int
    move_bonus: int
    launched: int
    acted: int
    """The last turn in which it was launched, moved or began to merge."""
    partner: int
    """While it is frozen, the square of the robot that it is merging with."""
    due: int
    """The turn in which it becomes big. Only one of a pair has it."""


class Army:
    ranks: int
    """How many of its places in `State.robots` are in use, some perhaps by robots just lost."""
    built: int
    headquarters: int
    chips: Annotated[Array[int], Size(2)]
    """In hand, by size."""


class Headquarters:
    owner: int
    waited: int
    acted: int
    """The last turn in which it launched, waited or was captured."""


class Score:
    """What the metrics are made from."""

    first_captor: int
    first_capture_turn: int
    first_out_turn: int
    bigs_launched: int
    merges: int
    merges_broken: int
    fights: int
    bonuses_taken: int


class Event:
    kind: int
    details: Annotated[Array[int], Size(4)]


class Log(recorder.Log):
    events: Annotated[Array[Event], Size(PAGE)]


class Launch:
    """One whose die has been rolled."""

    corner: int
    kind: int
    """`SMALL` or `BIG`."""
    rolled: int
    landings: Annotated[Array[int], Size(4)]
    """By facing. `NOWHERE` if there is no room."""


class Walk:
    """A robot's move that is under way."""

    who: int
    start: int
    steps_left: int


class State:
    turn: int
    seat: int
    """Whose go it is. A turn is one go for each player."""
    next_go: int
    """Counted from 0, as if nobody were out."""
    first_seat: int
    standing: int
    launches_made: int
    moves_made: int
    skipping: int
    stage: int
    launch: Launch
    walk: Walk
    last_free: int
    """No robot of this player's that is younger than this one may still act."""
    just_captured: int
    dice_rolled: int
    luck: Annotated[Array[np.uint64], Size(CORNERS + 1)]
    score: Score
    armies: Annotated[Array[Army], Size(CORNERS)]
    headquarters: Annotated[Array[Headquarters], Size(CORNERS)]
    occupant: Annotated[Array[int], Size(SQUARES)]
    """A place in `robots`, or `NOBODY`, `CLOSED` or `HEADQUARTERS`."""
    barred: Annotated[Array[int], Size(SQUARES, np.int8)]
    """A bit for each seat whose robots cannot enter the square."""
    bonus: Annotated[Array[int], Size(SQUARES)]
    losses: Annotated[Array[int], Size(SQUARES)]
    visits: Annotated[Array[int], Size(SQUARES)]
    """This and `losses` add up over games."""
    robots: Annotated[Array[Robot], Size(CORNERS * RANKS)]
    log: Log

"""The game's records: a fixed `Setup`, the `Tabletop` that all can see, and hidden `Cards`."""

from typing import Annotated

import numpy as np

from tuner.engine import recorder
from tuner.engine.records import Array, Size
from tuner.games.shared_bots.cards import KINDS, MAX_SLOTS
from tuner.games.shared_bots.settings import (
    MAX_COPIES,
    MAX_HAND,
    MAX_PLAYERS,
    MAX_ROBOTS,
    MAX_SCRIPT,
    MAX_SIDE,
    MAX_SQUARES,
)

STRIDE = MAX_SIDE + 2
GRID = STRIDE**2
"""A square is `row * STRIDE + column`, and a border of closed squares surrounds the board."""
ALL_SLOTS = MAX_ROBOTS * MAX_SLOTS
MAX_CARDS = KINDS * MAX_COPIES + MAX_PLAYERS * MAX_HAND
MAX_PLAYS = KINDS * ALL_SLOTS
NOBODY = -1

ORDERING, DISCARDING, PROGRAMMING, RUNNING, CLEARING, ENDED = range(6)
"""The phases of a round, and the end of the game. `ORDERING` is before anyone has discarded."""
REFUSAL = ENDED + 1
PAGE = MAX_SCRIPT
"""One decision may see every line of a script refused."""

SKIPPED, DONE, CRASHED, TOOK, PUT_DOWN, STASHED, TOOK_NOTHING, PUT_NOTHING = range(8)
"""What came of an instruction."""

(
    ROUNDS, ITEMS_LEFT, LEAD_CHANGES, PROGRAMS, CUT_SHORT, COLLISIONS, GIFTS, LAID, KEPT,
    CORRECTIONS, DISCARDS, STALLS, REFUSED, PLAYED,
) = range(14)  # fmt: skip
SCORES = PLAYED + KINDS
"""Rows of the results. Each kind of card has a row of plays, and each seat a row of scores."""

BOARD_LUCK, DECK_LUCK, LOT_LUCK, BOT_LUCK = range(4)
"""The random streams. Each seat's bot has its own."""
STREAMS = BOT_LUCK + MAX_PLAYERS

Counted = Annotated[Array[int], Size(KINDS)]
"""How many there are of each kind of card."""
BySeat = Annotated[Array[int], Size(MAX_PLAYERS)]


class Player:
    skill: float
    handicap: int
    dealt: int
    """Cards from the deck at the start, besides those in `hand`."""
    hand: Counted
    barred: int
    """A bit for each kind of card that it may not play."""
    scripted: int
    script_length: int
    script: Annotated[Array[int], Size(MAX_SCRIPT)]
    """As moves."""
    script_rounds: Annotated[Array[int], Size(MAX_SCRIPT, np.int16)]


class Robot:
    square: int
    load: int
    """Items are all alike, so a count stands for the stack."""
    halted: int


class Floor:
    """The floor, with all that running the programs changes."""

    robots: Annotated[Array[Robot], Size(MAX_ROBOTS)]
    scores: BySeat
    closed: Annotated[Array[int], Size(GRID, np.int8)]
    """`WALL` or `ROBOT` where a robot cannot enter."""
    items: Annotated[Array[int], Size(GRID, np.int16)]


WALL, ROBOT = 1, 2


class Setup:
    players: int
    robots: int
    slots: int
    rounds: int
    width: int
    height: int
    any_slot: int
    passing: int
    empty_pickup_aborts: int
    empty_drop_aborts: int
    carry_limit: int
    square_limit: int
    flush_board: int
    flush_reopens: int
    items: int
    random_barriers: int
    random_items: int
    random_robots: int
    free_count: int
    free: Annotated[Array[int], Size(MAX_SQUARES, np.int16)]
    zone_owners: Annotated[Array[int], Size(GRID, np.int8)]
    robot_order: Annotated[Array[int], Size(ALL_SLOTS, np.int8)]
    slot_order: Annotated[Array[int], Size(ALL_SLOTS, np.int8)]
    """With `robot_order`, the instructions in the order in which they run."""
    ticks: Annotated[Array[int], Size(ALL_SLOTS, np.int16)]
    """The place of each robot's every slot in that order."""
    deck: Counted
    floor: Floor
    seats: Annotated[Array[Player], Size(MAX_PLAYERS)]


class Instruction:
    """A slot's card, and what the specials have made of it."""

    card: int
    action: int
    """A facing, `PICKUP`, `DROP` or `NOOP`."""
    squares: int
    last: int
    """An Abort lies on it."""
    laid_by: int
    expected: int
    """The square from which its player expected it to run."""


class Program:
    slots: Annotated[Array[Instruction], Size(MAX_SLOTS)]
    firewalls: Annotated[Array[int], Size(MAX_SLOTS)]
    """The seat that guards each slot."""
    fallen_count: int
    fallen: Annotated[Array[int], Size(MAX_SLOTS)]
    """Cards that have just left their slots, on their way to the discard pile."""


Programs = Annotated[Array[Program], Size(MAX_ROBOTS)]


class Turn:
    seat: int
    drew: int
    """The card drawn just before this play, or `EMPTY`. Only its seat may see it."""
    plays_left: int
    begun: int
    """A card has been played, so any more are optional."""
    markers: int
    opened_robot: int
    opened_slot: int
    """By an Insert, for the next play."""


class Tabletop:
    round_number: int
    phase: int
    stage: int
    """The earliest slot that is empty on any robot."""
    turns: int
    passes: int
    """In a row."""
    tick: int
    """How many of this round's instructions have had their go."""
    leader: int
    items_left: int
    order: BySeat
    held: BySeat
    turn: Turn
    programs: Programs
    floor: Floor


class Plays:
    """The legal plays as moves, once they have been listed."""

    count: int
    places: int
    """The list starts with each instruction in as many places."""
    each: Annotated[Array[int], Size(MAX_PLAYS, np.int32)]


class Hand:
    cards: Counted
    kind_count: int
    kinds: Counted
    """Those of which it has any, in order."""
    face_down: int
    """Cards just discarded for the order, which the table still counts as held."""


class Cards:
    """What no bot is shown, but for its own hand."""

    hands: Annotated[Array[Hand], Size(MAX_PLAYERS)]
    deck_count: int
    discard_count: int
    deck: Annotated[Array[int], Size(MAX_CARDS, np.int8)]
    discards: Annotated[Array[int], Size(MAX_CARDS, np.int8)]


class Event:
    kind: int
    """The phase of the step that has been taken, or `REFUSAL` for a line of a script."""
    move: int
    """The play, or the robot and slot of the instruction that ran."""
    result: int
    """The card drawn before a play, what came of an instruction, or the seat that is refused."""


class Log(recorder.Log):
    refusals: int
    """Counted with the log off, too."""
    events: Annotated[Array[Event], Size(PAGE)]


class Forecast:
    """The floor as some programs would leave it."""

    floor: Floor
    starts: Annotated[Array[int], Size(ALL_SLOTS)]
    """The square from which each slot would run."""
    touched_count: int
    touched: Annotated[Array[int], Size(ALL_SLOTS + 1)]
    """Squares whose items may differ from the real floor's."""


class State:
    luck: Annotated[Array[np.uint64], Size(STREAMS)]
    tally: Annotated[Array[int], Size(SCORES)]
    free: Annotated[Array[int], Size(MAX_SQUARES)]
    crashes: Annotated[Array[int], Size(GRID)]
    leftovers: Annotated[Array[int], Size(GRID)]
    """With `crashes`, summed over a batch of games."""
    table: Tabletop
    cards: Cards
    forecast: Forecast
    plays: Plays
    log: Log

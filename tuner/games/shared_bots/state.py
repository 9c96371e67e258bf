"""The game's records: a `Setup` that is fixed, the `Table` that all can see, and hidden `Cards`."""

from typing import Annotated

import numpy as np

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

ORDERING, PROGRAMMING, RUNNING, CLEARING, OVER = range(5)
"""The phases of a round, and the end of the game."""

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


class Play:
    card: int
    robot: int
    slot: int
    detail: int
    """The change that an Off By One makes, or the card of a scripted discard."""


class Player:
    skill: float
    handicap: int
    dealt: int
    """Cards from the deck at the start, besides those in `hand`."""
    hand: Counted
    scripted: int
    script_length: int
    script: Annotated[Array[Play], Size(MAX_SCRIPT)]
    script_rounds: Annotated[Array[int], Size(MAX_SCRIPT, np.int16)]


class Robot:
    square: int
    load: int
    """Items are all alike, so a count stands for the stack."""
    halted: int


class Floor:
    """All that running the programs changes."""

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
    plays_left: int
    begun: int
    """A card has been played, so any more are optional."""
    markers: int
    opened_robot: int
    opened_slot: int
    """By an Insert, for the next play."""


class Table:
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
    count: int
    each: Annotated[Array[Play], Size(MAX_PLAYS)]


class Hand:
    cards: Counted


class Cards:
    """What no bot is shown, but for its own hand."""

    hands: Annotated[Array[Hand], Size(MAX_PLAYERS)]
    deck_count: int
    discard_count: int
    deck: Annotated[Array[int], Size(MAX_CARDS, np.int8)]
    discards: Annotated[Array[int], Size(MAX_CARDS, np.int8)]


class News:
    """What the latest step did, for a replay."""

    drew: int
    play: Play
    refused: int
    """The line of a script that could not be played."""
    result: int


class Forecast:
    """A copy of the programs to try plays on, and the floor as they would leave it."""

    programs: Programs
    floor: Floor
    starts: Annotated[Array[int], Size(ALL_SLOTS)]
    """The square from which each slot would run."""
    touched_count: int
    touched: Annotated[Array[int], Size(ALL_SLOTS + 1)]
    """Squares whose items may differ from the real floor's."""


class Step:
    """How a plan stands after some of its cards."""

    square: int
    load: int
    slot: int
    pickups: int
    drops: int
    """With `pickups`, what it has left to play."""
    worth: float
    gain: float
    trust: float


class Mind:
    """The bots' working space. Between decisions it keeps only what is public."""

    seat: int
    reach: int
    """How many further moves a plan may have: 0, 1 or 2."""
    trust: float
    last_round: int
    hope: float
    """How much a promising robot counts: less in the last round."""
    combination: float
    """The best gain from a Dual-Core, a Shift and a card."""
    stale: int
    """The forecast shows some play that was tried, and not the table as it stands."""
    weights: Annotated[Array[float], Size(MAX_PLAYERS)]
    hand: Counted
    held: BySeat
    """The sizes of the hands before anyone discards."""
    move_count: int
    option_count: int
    options: Counted
    """The kinds of instruction in the hand."""
    expected: Annotated[Array[Robot], Size(MAX_ROBOTS)]
    scores: BySeat
    """With `expected`, how the round ends if nothing more is played."""
    worths: Annotated[Array[float], Size(MAX_ROBOTS)]
    lengths: Annotated[Array[int], Size(MAX_ROBOTS)]
    stakes: Annotated[Array[float], Size(MAX_ROBOTS)]
    """What firewalls on each robot would be worth, once that has been worked out."""
    best_gains: Annotated[Array[float], Size(MAX_ROBOTS)]
    plan: Annotated[Array[Step], Size(3)]
    best_plan: float
    secured: int
    """The plan counts on firewalls in the slots before this."""
    pile_count: int
    piles: Annotated[Array[int], Size(MAX_SQUARES)]
    target_count: int
    targets: Annotated[Array[int], Size(MAX_SQUARES)]
    queue: Annotated[Array[int], Size(MAX_SQUARES)]
    hauls: Annotated[Array[float], Size(MAX_PLAYERS * GRID)]
    """For each seat, what an item is worth on a robot on each square."""
    mapped: Annotated[Array[int], Size(GRID, np.int8)]
    walks: Annotated[Array[int], Size(GRID * GRID, np.uint8)]
    """For each `mapped` square, the steps to it from every other."""


class Game:
    luck: Annotated[Array[np.uint64], Size(STREAMS)]
    tally: Annotated[Array[int], Size(SCORES)]
    script_lines: BySeat
    """How far each script has been read."""
    free: Annotated[Array[int], Size(MAX_SQUARES)]
    crashes: Annotated[Array[int], Size(GRID)]
    leftovers: Annotated[Array[int], Size(GRID)]
    """With `crashes`, summed over a batch of games."""
    news: News
    table: Table
    cards: Cards
    forecast: Forecast
    plays: Plays
    mind: Mind

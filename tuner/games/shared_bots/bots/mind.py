"""What the bots keep in mind. One mind serves all the seats."""

from typing import Annotated

import numpy as np

from tuner.engine.records import Array, Size
from tuner.games.shared_bots.settings import MAX_PLAYERS, MAX_ROBOTS, MAX_SQUARES
from tuner.games.shared_bots.state import (
    GRID,
    MAX_PLAYS,
    BySeat,
    Counted,
    Forecast,
    Programs,
    Robot,
)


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


class Outlook:
    """The board as one seat values it."""

    hauls: Annotated[Array[float], Size(GRID)]
    """What an item is worth on a robot on each square."""
    target_count: int
    targets: Annotated[Array[int], Size(MAX_SQUARES)]
    version: int
    """Rises whenever the targets change."""
    fetches: Annotated[Array[float], Size(GRID)]
    versions: Annotated[Array[int], Size(GRID)]
    """With `fetches`, the best target's worth from each square, and when that was worked out."""


class Mind:
    """The bots' working space. From one seat's decision to another's it keeps nothing secret."""

    script_lines: BySeat
    """How far each script has been read."""
    zones_surveyed: int
    items_surveyed: int
    """In this round."""
    discards_planned: int
    """The round and seat for which `hand` is what the bot means to keep, as one number."""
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
    """The forecast shows a play that was tried, or an earlier table, and not this one."""
    weights: Annotated[Array[float], Size(MAX_PLAYERS)]
    hand: Counted
    move_count: int
    option_count: int
    kind_count: int
    options: Counted
    """The kinds of card in the hand: moves, then the other instructions, then specials."""
    moves: int
    """A bit for each kind of move in `hand`."""
    gains: Annotated[Array[float], Size(MAX_PLAYS)]
    """Of the listed plays of instructions."""
    promising: Counted
    """Options that are worth planning on from."""
    eye_catching: int
    """A bit for each robot that has a load, or a Drop to run."""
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
    queue: Annotated[Array[int], Size(MAX_SQUARES + 1)]
    programs: Programs
    """A copy, to try plays on."""
    forecast: Forecast
    outlooks: Annotated[Array[Outlook], Size(MAX_PLAYERS)]
    clear_moves: Annotated[Array[int], Size(GRID)]
    """For each square, the move cards that no barrier stops."""
    mapped: Annotated[Array[int], Size(GRID, np.int8)]
    walks: Annotated[Array[int], Size(GRID * GRID, np.uint8)]
    """For each `mapped` square, the steps to it from every other."""

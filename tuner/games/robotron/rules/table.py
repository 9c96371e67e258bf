"""What is on the table: squares, chips, bonuses, the die, and the log that a replay reads."""

import numpy as np

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.referee import next_line
from tuner.engine.streams import below
from tuner.games.robotron.settings import CORNERS
from tuner.games.robotron.state import (
    DICE,
    MOVE_BONUS,
    NOBODY,
    NOWHERE,
    PAGE,
    RANKS,
    ROLL_BONUS,
    STRIDE,
    Happening,
    Setup,
    State,
)

BLANK = wide(0)
"""For a detail that an event lacks. A plain 0 would compile another copy of `note`."""
_STEPS = np.array([-STRIDE, 1, STRIDE, -1])


@inline
def step_to(facing: int) -> int:
    """Return what a step that way adds to a square's number."""
    return wide(_STEPS[facing & 3])


@inline
def beside(square: int, facing: int) -> int:
    return square + step_to(facing)


@inline
def size_of_board(setup: Setup) -> tuple[int, int]:
    return setup.corners[2] % STRIDE, setup.corners[2] // STRIDE


@inline
def corner_at(setup: Setup, square: int) -> int:
    corner = 0
    while corner < CORNERS - 1 and setup.corners[corner] != square:
        corner += 1
    return corner


@inline
def may_enter(state: State, square: int) -> bool:
    """Tell whether a square is free of terrain, friends and the player's own headquarters."""
    return wide(state.barred[square]) & 1 << state.seat == 0


@inline
def roll(setup: Setup, state: State) -> int:
    state.dice_rolled += 1
    if state.dice_rolled <= setup.fixed_count:
        return wide(setup.fixed_dice[state.dice_rolled - 1])
    return 1 + below(state.luck, DICE, setup.die)


@rule
def build(state: State, seat: int, size: int, square: int) -> int:
    """Take a chip from the hand. The new robot does not hold its square until it is `put`."""
    army = state.armies[seat]
    who = seat * RANKS + army.ranks
    army.chips[size] -= 1
    army.ranks += 1
    army.built += 1
    robot = state.robots[who]
    robot.at, robot.seat, robot.number, robot.kind = square, seat, army.built, size
    robot.launched = robot.acted = state.turn
    robot.roll_bonus = robot.move_bonus = robot.partner = robot.due = 0
    return who


@inline
def _lift(state: State, who: int) -> None:
    square = state.robots[who].at
    if state.occupant[square] == who:
        state.occupant[square], state.barred[square] = NOBODY, 0


@inline
def put(state: State, who: int, square: int) -> None:
    """Put a robot on a square. The first to enter it takes its bonus, for good."""
    robot = state.robots[who]
    _lift(state, who)
    robot.at, state.occupant[square], state.barred[square] = square, who, 1 << robot.seat
    state.visits[square] += 1
    if state.bonus[square]:
        robot.roll_bonus += state.bonus[square] == ROLL_BONUS
        robot.move_bonus += state.bonus[square] == MOVE_BONUS
        state.score.bonuses_taken += 1
        note(state, Happening.UPGRADED, who, square, state.bonus[square], BLANK)
        state.bonus[square] = 0


@rule
def remove(state: State, who: int) -> None:
    """Take a robot off the board. Its chip goes back to its player's hand."""
    robot = state.robots[who]
    _lift(state, who)
    robot.at = NOWHERE
    state.armies[robot.seat].chips[robot.kind] += 1


@inline
def ranks_of(state: State, seat: int) -> range:
    """Return a player's places in `state.robots`, oldest first."""
    return range(seat * RANKS, seat * RANKS + state.armies[seat].ranks)


@rule
def close_ranks(state: State) -> None:
    """Free the places of the robots that this player has lost."""
    place = state.seat * RANKS
    for who in ranks_of(state, state.seat):
        if state.robots[who].at != NOWHERE:
            if place != who:
                state.robots[place] = state.robots[who]
                state.occupant[state.robots[place].at] = place
            place += 1
    state.armies[state.seat].ranks = place - state.seat * RANKS


@inline
def note(state: State, kind: Happening, a: int, b: int, c: int, d: int) -> None:
    if state.log.on:
        _write(state, kind, a, b, c, d)


@rule
def _write(state: State, kind: Happening, a: int, b: int, c: int, d: int) -> None:
    line = next_line(state.log, PAGE)
    if line >= 0:
        event = state.log.events[line]
        event.kind = kind
        event.details[0], event.details[1], event.details[2], event.details[3] = a, b, c, d

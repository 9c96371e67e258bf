"""The order of play, as the referee calls it."""

import numpy as np

from pig.state import DICE, HOLD, PAGE, ROLL, Setup, State
from tuner.engine.kernel import inline
from tuner.engine.records import Array
from tuner.engine.referee import next_line
from tuner.engine.streams import below, branch
from tuner.engine.tasks import OVER, TURN_OVER

MOST_MOVES = 2


@inline
def set_up(setup: Setup, state: State, key: np.uint64) -> None:
    state.turn, state.seat, state.pot = 0, setup.players, 0
    for seat in range(setup.players):
        state.scores[seat] = 0
    for stream in range(DICE + 1):
        state.luck[stream] = branch(key, stream)


@inline
def fresh_luck(setup: Setup, state: State, key: np.uint64, turn: int, ending: int) -> None:
    for stream in range(DICE + 1):
        state.luck[stream] = branch(branch(branch(key, DICE + 1 + turn), ending), stream)


@inline
def advance(setup: Setup, state: State) -> int:
    if state.seat > 0 and state.scores[state.seat - 1] >= setup.goal:
        return OVER
    if state.seat == setup.players:
        state.seat = -1
        return TURN_OVER
    if state.seat < 0:
        state.turn, state.seat = state.turn + 1, 0
    return state.seat


@inline
def legal(setup: Setup, state: State, moves: Array[int]) -> int:
    moves[0], moves[1] = ROLL, HOLD
    return 2 if state.pot else 1


@inline
def apply(setup: Setup, state: State, move: int) -> None:
    rolled = 1 + below(state.luck, DICE, 6) if move == ROLL else 0
    line = next_line(state.log, PAGE)
    if line >= 0:
        state.log.events[line].seat, state.log.events[line].rolled = state.seat, rolled
    if move == HOLD:
        state.scores[state.seat] += state.pot
    if rolled > 1:
        state.pot += rolled
    else:
        state.seat, state.pot = state.seat + 1, 0


@inline
def score(setup: Setup, state: State, spare: State, row: Array[float]) -> None:
    """In the order of `contest.metrics`."""
    for seat in range(setup.players):
        row[seat] = state.scores[seat] >= setup.goal
    row[setup.players], row[setup.players + 1], row[setup.players + 2] = 0, 0, state.turn

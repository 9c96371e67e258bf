"""A destroyed robot's return. The edition says where to, and what follows once it has turned."""

from tuner.engine.kernel import inline, rule
from tuner.engine.records import Array
from tuner.games.roborally.decisions import FACE, RETURN, Question
from tuner.games.roborally.rules.asking import ask, offer
from tuner.games.roborally.rules.moving import can_stand, put, squares_apart
from tuner.games.roborally.state import CUT_OFF, NOBODY, Setup, State

CLOSED = 2 * CUT_OFF


@rule
def come_back(setup: Setup, state: State, seat: int, cell: int) -> None:
    """Return a robot to this cell, or if it is taken to one of the nearest. It faces as it
    likes."""
    if state.occupant[cell] == NOBODY:
        put(setup, state, seat, cell)
        ask(state, seat, Question.FACING)
    else:
        state.bound_for = cell
        ask(state, seat, Question.SQUARE)


@inline
def detour(setup: Setup, state: State, cell: int) -> int:
    """Measure how far a cell is from the taken one. Cells walled off from the race come last."""
    if not can_stand(setup, cell) or state.occupant[cell] != NOBODY:
        return CLOSED
    walled_off = setup.floor.squares[cell].walk[state.robots[state.seat].reached] >= CUT_OFF
    return squares_apart(setup, cell, state.bound_for) + (CUT_OFF if walled_off else 0)


@rule
def ways_back(setup: Setup, state: State, moves: Array[int]) -> int:
    if state.question == Question.FACING:
        for facing in range(4):
            moves[facing] = FACE | facing
        return 4
    count, least = 0, CLOSED - 1
    for cell in range(setup.floor.cells):
        apart = detour(setup, state, cell)
        if apart <= least:
            count, least = offer(moves, count if apart == least else 0, RETURN | cell), apart
    return count

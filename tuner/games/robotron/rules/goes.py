"""What a player may still do in their go, and the number of each move."""

from tuner.engine.kernel import inline
from tuner.games.robotron.state import NOWHERE, SUBJECT_SHIFT, WAY_SHIFT, Robot, Setup, State


@inline
def move_of(verb: int, subject: int, way: int) -> int:
    return verb | way << WAY_SHIFT | subject << SUBJECT_SHIFT


@inline
def may_act(state: State) -> bool:
    return not state.skipping


@inline
def is_free(setup: Setup, state: State, robot: Robot) -> bool:
    """Tell whether a robot has yet to do its one thing of the turn: launch, move or start
    merging."""
    ready = (robot.at != NOWHERE) & (robot.acted != state.turn) & (robot.partner == NOWHERE)
    allowed = may_act(state) and not (setup.one_move and state.moves_made)
    return ready and allowed and robot.seat == state.seat

"""Moves: steps north, east, south or west, up to a robot's speed. An attack ends the move."""

from tuner.engine.kernel import inline
from tuner.games.robotron.orders import MAX_STEPS
from tuner.games.robotron.rules.fighting import fight, storm
from tuner.games.robotron.rules.table import BLANK, beside, note, put
from tuner.games.robotron.state import (
    ACTING,
    HEADQUARTERS,
    MOVING,
    NOBODY,
    Happening,
    Robot,
    Setup,
    State,
)


@inline
def speed_of(setup: Setup, robot: Robot) -> int:
    return min(setup.speeds[robot.kind] + robot.move_bonus, MAX_STEPS)


@inline
def step(setup: Setup, state: State, who: int, facing: int) -> None:
    """Move a robot one square. Its speed is what it was when it set out."""
    robot, walk = state.robots[who], state.walk
    if state.stage == ACTING:
        walk.who, walk.start, walk.steps_left = who, robot.at, speed_of(setup, robot)
        robot.acted = state.turn
        state.moves_made += 1
    square, state.stage = beside(robot.at, facing), ACTING
    if state.occupant[square] == NOBODY:
        put(state, who, square)
        walk.steps_left -= 1
        state.stage = MOVING
        if walk.steps_left == 0:
            stop(state)
    elif state.occupant[square] == HEADQUARTERS:
        storm(setup, state, who, square)
    else:
        fight(setup, state, who, square)


@inline
def stop(state: State) -> None:
    state.stage = ACTING
    note(state, Happening.MOVED, state.walk.start, state.robots[state.walk.who].at, BLANK, BLANK)

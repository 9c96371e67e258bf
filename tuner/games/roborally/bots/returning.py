"""Where a bot brings its robot back after it was destroyed, and which way it faces."""

from tuner.engine.kernel import inline, rule
from tuner.engine.streams import below
from tuner.games.roborally.bots.foresight import best_pose, to_go_from
from tuner.games.roborally.bots.planning import happens
from tuner.games.roborally.bots.records import Mind
from tuner.games.roborally.decisions import FACE, RETURN
from tuner.games.roborally.rules.returning import CLOSED, detour
from tuner.games.roborally.state import BOTS, NOWHERE, Setup, State


@inline
def choose_facing(setup: Setup, state: State, mind: Mind, seat: int) -> int:
    robot, skill = state.robots[seat], setup.entries[seat].skill
    if happens(state, seat, skill.noise + skill.slip):
        return FACE | below(state.luck, BOTS + seat, 4)
    return FACE | best_pose(mind.atlas, robot.reached, robot.cell) & 3


@rule
def choose_square(setup: Setup, state: State, mind: Mind, seat: int) -> int:
    """Return the best of the nearest free cells. A script takes the first of them."""
    flags, chooses = state.robots[seat].reached, not setup.entries[seat].scripted
    best, nearest, least = NOWHERE, CLOSED - 1, 0
    for cell in range(setup.floor.cells):
        apart = detour(setup, state, cell)
        if apart <= nearest:
            cost = to_go_from(mind.atlas, flags, cell) if chooses else 0
            if apart < nearest or cost < least:
                best, nearest, least = cell, apart, cost
    return RETURN | best

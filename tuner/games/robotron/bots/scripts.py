"""A seat that follows a script. An order that the rules forbid when its time comes is skipped."""

from tuner.engine.kernel import inline, rule
from tuner.engine.tasks import NO_MOVE
from tuner.games.robotron.bots.mind import Mind
from tuner.games.robotron.bots.plans import next_step
from tuner.games.robotron.rules.goes import is_free, move_of
from tuner.games.robotron.rules.launching import may_launch, may_wait
from tuner.games.robotron.rules.merging import may_merge
from tuner.games.robotron.rules.moving import speed_of
from tuner.games.robotron.rules.table import BLANK, beside, corner_at, may_enter, note
from tuner.games.robotron.state import (
    END_GO,
    LAND,
    LANDING,
    LAUNCH,
    LOSE_LAUNCH,
    MERGE,
    MOVE,
    NOBODY,
    NOWHERE,
    WAIT,
    Command,
    Happening,
    Setup,
    State,
)


@rule
def follow_script(setup: Setup, state: State, mind: Mind) -> int:
    if state.stage == LANDING:
        facing = mind.plan.path & 3
        return LOSE_LAUNCH if state.launch.landings[facing] == NOWHERE else move_of(LAND, 0, facing)
    player = setup.seats[state.seat]
    for index in range(mind.next_order[state.seat], player.end_order):
        command = setup.commands[index]
        if command.turn > state.turn:
            break
        mind.next_order[state.seat] = index + 1
        if command.turn == state.turn:
            move = _obey(setup, state, mind, command)
            if move != NO_MOVE:
                return move
            note(state, Happening.REFUSED, index - player.first_order, BLANK, BLANK, BLANK)
    return END_GO


@inline
def _obey(setup: Setup, state: State, mind: Mind, command: Command) -> int:
    """Give an order's first move and leave the rest in `mind.plan`, or `NO_MOVE` if it is
    forbidden."""
    corner, who = corner_at(setup, command.square), state.occupant[command.square]
    mind.plan.who, mind.plan.path, mind.plan.steps = who, command.path, command.steps
    if command.verb == WAIT and may_wait(setup, state, corner):
        return move_of(WAIT, corner, 0)
    if command.verb == LAUNCH and may_launch(setup, state, corner, command.kind):
        return move_of(LAUNCH, corner, command.kind)
    if who < 0:
        return NO_MOVE
    if command.verb == MOVE and _may_follow(setup, state, who, command):
        return next_step(mind.plan)
    if command.verb == MERGE and may_merge(setup, state, who, beside(command.square, command.path)):
        return move_of(MERGE, who, command.path)
    return NO_MOVE


@inline
def _may_follow(setup: Setup, state: State, who: int, command: Command) -> bool:
    """Tell whether an order's path is clear to its end, or to an attack."""
    robot, square = state.robots[who], command.square
    if not is_free(setup, state, robot) or command.steps > speed_of(setup, robot):
        return False
    for step in range(command.steps):
        square = beside(square, command.path >> 2 * step)
        if state.occupant[square] != NOBODY and state.occupant[square] != who:
            return may_enter(state, square)
    return True

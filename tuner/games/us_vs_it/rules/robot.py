"""The robot's turn: down its program, a step at a time, until the actions run out."""

from tuner.engine.grid import forward, turned
from tuner.engine.kernel import inline, rule
from tuner.games.us_vs_it.rules import senses
from tuner.games.us_vs_it.rules.interpreter import action_limit, order_triggers
from tuner.games.us_vs_it.rules.log import note
from tuner.games.us_vs_it.rules.weapons import check_mines, drop_mine, fire_at, hurt_tank, strike
from tuner.games.us_vs_it.state import (
    NOBODY,
    ROBOT,
    Action,
    Ending,
    Happening,
    Setup,
    State,
    StepCounts,
    Target,
)

NO_ORDER = -1


@rule
def robot_turn(setup: Setup, state: State) -> None:
    begin_turn(setup, state)
    going = True
    while going:
        for step in range(setup.step_count):
            if out_of_actions(state, step):
                break
            order = triggered_order(setup, state, step)
            if order != NO_ORDER and carry_out(setup, state, step, order):
                check_mines(setup, state)
            if state.ending != Ending.NOT_YET:
                break
        going = goes_round(setup, state)
    end_turn(state)


@inline
def begin_turn(setup: Setup, state: State) -> None:
    robot = state.robot
    state.tanks_moving, robot.shields = 0, 0
    robot.actions_left = action_limit(setup, state)
    state.actions_at_top, state.went_round = robot.actions_left, 0
    note(state, Happening.ROBOT_TURN, ROBOT, robot.actions_left, 0)


@inline
def goes_round(setup: Setup, state: State) -> bool:
    """Tell whether a robot starts again from the top: if it repeats, and last time used an
    action."""
    left = state.robot.actions_left
    if setup.goes_round and 0 < left < state.actions_at_top and state.ending == Ending.NOT_YET:
        state.actions_at_top, state.went_round = left, 1
        note(state, Happening.WENT_ROUND, ROBOT, left, 0)
        return True
    return False


@inline
def end_turn(state: State) -> None:
    state.robot.attacker, state.robot.damage_last_turn = NOBODY, 0


@inline
def out_of_actions(state: State, step: int) -> bool:
    if state.robot.actions_left == 0:
        note(state, Happening.OUT_OF_ACTIONS, ROBOT, step, 0)
        state.steps[step].ran_out += 1 - state.went_round
        return True
    return False


@inline
def triggered_order(setup: Setup, state: State, step: int) -> int:
    """Find the first of the step's orders whose condition holds, which is the one that it tries."""
    state.steps[step].reached += 1
    for order in range(setup.first_order[step], setup.first_order[step + 1]):
        if order_triggers(setup, state, order):
            return order
        note(state, Happening.UNMET, ROBOT, order, 0)
    return NO_ORDER


@inline
def carry_out(setup: Setup, state: State, step: int, order: int) -> bool:
    """Obey an order and pay for it. False if nothing came of it."""
    counts, cost = state.steps[step], 1 - setup.orders[order].free
    if not _obey(setup, state, counts, order):
        return False
    counts.fired += 1
    counts.actions += cost
    state.robot.actions_left -= cost
    return True


@inline
def _obey(setup: Setup, state: State, counts: StepCounts, order: int) -> bool:
    """Obey an order. Return False if it did nothing and costs no action, unlike a shot at
    nothing."""
    robot, action = state.robot, setup.orders[order].action
    if action == Action.MOVE:
        moved = _move(setup, state, order)
        counts.blocked += not moved
        return moved
    if action == Action.ROTATE or action == Action.FACE:
        rotated = _rotate(setup, state, order)
        counts.unturned += not rotated
        return rotated
    if action == Action.LOCK or action == Action.AIM:
        picked = _pick_on_a_tank(setup, state, counts, order)
        counts.unturned += not picked
        return picked
    note(state, Happening.FIRED, ROBOT, order, 0)
    if action == Action.STRIKE:
        counts.missed += strike(setup, state, setup.orders[order].weapon) == 0
    elif action == Action.MINE:
        counts.missed += not drop_mine(state)
    elif action == Action.REPAIR:
        regained = min(1, setup.robot.hp - robot.hp)
        robot.hp += regained
        counts.missed += regained == 0
        note(state, Happening.REPAIRED, ROBOT, regained, 0)
    elif action == Action.SHIELD:
        robot.shields += 1
        note(state, Happening.SHIELDED, ROBOT, robot.shields, 0)
    return True


@inline
def _move(setup: Setup, state: State, order: int) -> bool:
    robot = state.robot
    if senses.is_blocked(setup, state):
        note(state, Happening.BLOCKED, ROBOT, order, 0)
        column, row = forward(robot.column, robot.row, robot.facing, 1)
        state.blocks[senses.square_at(column, row)] += 1
        return False
    note(state, Happening.FIRED, ROBOT, order, 0)
    seat = senses.tank_in_way(setup, state) if setup.push >= 0 else NOBODY
    if seat != NOBODY:
        tank = state.tanks[seat]
        tank.column, tank.row = forward(tank.column, tank.row, robot.facing, 1)
        note(state, Happening.PUSHED, seat, 0, 0)
        hurt_tank(setup, state, seat, setup.push)
    robot.column, robot.row = forward(robot.column, robot.row, robot.facing, 1)
    if robot.row > setup.height:
        state.ending = Ending.ESCAPED
        note(state, Happening.ESCAPED, ROBOT, 0, 0)
    else:
        note(state, Happening.MOVED, ROBOT, 0, 0)
    return True


@inline
def _rotate(setup: Setup, state: State, order: int) -> bool:
    action, target = setup.orders[order].action, setup.orders[order].target
    quarters = senses.turn_toward(setup, state, target)
    if quarters == senses.ABSENT:
        note(state, Happening.NO_TARGET, ROBOT, order, 0)
        return False
    if quarters == 0:
        note(state, Happening.FACING_ALREADY, ROBOT, order, 0)
        return False
    # `rotate` goes only the first quarter of the way, and a tie goes clockwise.
    if quarters == 2 and action == Action.ROTATE and target != Target.AROUND:
        quarters = 1
    note(state, Happening.FIRED, ROBOT, order, 0)
    state.robot.facing = turned(state.robot.facing, quarters)
    note(state, Happening.TURNED, ROBOT, quarters, 0)
    return True


@rule
def _pick_on_a_tank(setup: Setup, state: State, counts: StepCounts, order: int) -> bool:
    """Lock on to a tank, or fire at it."""
    locks = setup.orders[order].action == Action.LOCK
    seat = senses.tank_meant(setup, state, setup.orders[order].target)
    if seat == NOBODY:
        note(state, Happening.NO_TARGET, ROBOT, order, 0)
        return False
    if locks and seat == state.robot.target:
        note(state, Happening.LOCKED_ALREADY, ROBOT, order, 0)
        return False
    note(state, Happening.FIRED, ROBOT, order, 0)
    if locks:
        state.robot.target = seat
        note(state, Happening.LOCKED, ROBOT, seat, 0)
    else:
        counts.missed += fire_at(setup, state, setup.orders[order].weapon, seat) == 0
    return True

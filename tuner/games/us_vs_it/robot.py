"""The robot's turn: down its program, a step at a time, until the actions run out."""

from tuner.engine.grid import forward, turned
from tuner.engine.kernel import inline, rule
from tuner.games.us_vs_it import senses
from tuner.games.us_vs_it.conditions import action_limit, order_triggers
from tuner.games.us_vs_it.log import note
from tuner.games.us_vs_it.state import NOBODY, ROBOT, Action, Battle, Ending, Happening, Setup
from tuner.games.us_vs_it.weapons import check_mines, drop_mine, hurt_tank, strike

NO_ORDER = -1


@rule
def robot_turn(setup: Setup, battle: Battle) -> None:
    begin_turn(setup, battle)
    for step in range(setup.step_count):
        if out_of_actions(battle, step):
            break
        order = triggered_order(setup, battle, step)
        if order != NO_ORDER and carry_out(setup, battle, step, order):
            check_mines(setup, battle)
        if battle.ending != Ending.NOT_YET:
            break
    end_turn(battle)


@inline
def begin_turn(setup: Setup, battle: Battle) -> None:
    robot = battle.robot
    battle.tanks_moving, robot.shields = 0, 0
    robot.actions_left = action_limit(setup, battle)
    note(battle, Happening.ROBOT_TURN, ROBOT, robot.actions_left, 0)


@inline
def end_turn(battle: Battle) -> None:
    battle.robot.attacker, battle.robot.damage_last_turn = NOBODY, 0


@inline
def out_of_actions(battle: Battle, step: int) -> bool:
    if battle.robot.actions_left == 0:
        note(battle, Happening.OUT_OF_ACTIONS, ROBOT, step, 0)
        return True
    return False


@inline
def triggered_order(setup: Setup, battle: Battle, step: int) -> int:
    """The first of the step's orders whose condition holds is the one that it tries."""
    for order in range(setup.first_order[step], setup.first_order[step + 1]):
        if order_triggers(setup, battle, order):
            return order
        note(battle, Happening.UNMET, ROBOT, order, 0)
    return NO_ORDER


@inline
def carry_out(setup: Setup, battle: Battle, step: int, order: int) -> bool:
    """Obey an order and pay for it. False if nothing came of it."""
    if not _obey(setup, battle, order):
        return False
    battle.fired[step] += 1
    battle.robot.actions_left -= 1 - setup.orders[order].free
    return True


@inline
def _obey(setup: Setup, battle: Battle, order: int) -> bool:
    """False if nothing came of it and it costs no action. A shot at nothing still costs one."""
    robot, action = battle.robot, setup.orders[order].action
    if action == Action.MOVE:
        return _move(setup, battle, order)
    if action == Action.ROTATE:
        return _rotate(setup, battle, order)
    note(battle, Happening.FIRED, ROBOT, order, 0)
    if action == Action.STRIKE:
        strike(setup, battle, setup.orders[order].argument)
    elif action == Action.MINE:
        drop_mine(battle)
    elif action == Action.REPAIR:
        regained = min(1, setup.robot.hp - robot.hp)
        robot.hp += regained
        note(battle, Happening.REPAIRED, ROBOT, regained, 0)
    elif action == Action.SHIELD:
        robot.shields += 1
        note(battle, Happening.SHIELDED, ROBOT, robot.shields, 0)
    return True


@inline
def _move(setup: Setup, battle: Battle, order: int) -> bool:
    robot = battle.robot
    if senses.is_blocked(setup, battle):
        note(battle, Happening.BLOCKED, ROBOT, order, 0)
        return False
    note(battle, Happening.FIRED, ROBOT, order, 0)
    seat = senses.tank_in_way(setup, battle) if setup.push >= 0 else NOBODY
    if seat != NOBODY:
        tank = battle.tanks[seat]
        tank.column, tank.row = forward(tank.column, tank.row, robot.facing, 1)
        note(battle, Happening.PUSHED, seat, 0, 0)
        hurt_tank(setup, battle, seat, setup.push)
    robot.column, robot.row = forward(robot.column, robot.row, robot.facing, 1)
    if robot.row > setup.height:
        battle.ending = Ending.ESCAPED
        note(battle, Happening.ESCAPED, ROBOT, 0, 0)
    else:
        note(battle, Happening.MOVED, ROBOT, 0, 0)
    return True


@inline
def _rotate(setup: Setup, battle: Battle, order: int) -> bool:
    quarters = senses.turn_toward(setup, battle, setup.orders[order].argument)
    if quarters == senses.ABSENT:
        note(battle, Happening.NO_TARGET, ROBOT, order, 0)
        return False
    if quarters == 0:
        note(battle, Happening.FACING_ALREADY, ROBOT, order, 0)
        return False
    note(battle, Happening.FIRED, ROBOT, order, 0)
    battle.robot.facing = turned(battle.robot.facing, quarters)
    note(battle, Happening.TURNED, ROBOT, quarters, 0)
    return True

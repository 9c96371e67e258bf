"""Runs the instructions of `bytecode.py`: triggers, the action limit and the damage of a hit."""

import math

from tuner.engine.grid import king_moves
from tuner.engine.kernel import inline, rule, wide
from tuner.engine.streams import below, uniform
from tuner.games.us_vs_it.program.bytecode import NEVER, Op
from tuner.games.us_vs_it.rules import senses
from tuner.games.us_vs_it.rules.log import note
from tuner.games.us_vs_it.settings import MAX_POINTS
from tuner.games.us_vs_it.state import (
    FAR,
    NOBODY,
    ROBOT,
    ROBOT_DICE,
    TANK_DICE,
    Happening,
    Routine,
    Setup,
    State,
    Target,
)

_LARGEST = 1e15


@inline
def order_triggers(setup: Setup, state: State, order: int) -> bool:
    robot, trigger = state.robot, setup.orders[order].trigger
    return _value(setup, state, trigger, order, robot.column, robot.row, ROBOT_DICE) != 0


@inline
def mine_triggers(setup: Setup, state: State, index: int) -> bool:
    mine = state.mines[index]
    return _value(setup, state, setup.mine_trigger, index, mine.column, mine.row, ROBOT_DICE) != 0


@inline
def action_limit(setup: Setup, state: State) -> int:
    robot = state.robot
    return _count(_value(setup, state, setup.max_actions, 0, robot.column, robot.row, ROBOT_DICE))


@inline
def hit_damage(setup: Setup, state: State, seat: int, distance: int) -> int:
    return _count(_value(setup, state, setup.crews[seat].hit, seat, distance, 0, TANK_DICE + seat))


@inline
def _count(value: float) -> int:
    """Round down, and never below 0. The nudge keeps 0.1 * 30 from becoming 2."""
    return int(min(max(value + 1e-9, 0.0), MAX_POINTS))


@inline
def _value(
    setup: Setup, state: State, routine: Routine, subject: int, x: int, y: int, dice: int
) -> float:
    """Run a routine on an order, mine or seat, `subject`. (x, y) is its square, or x a shot's
    range."""
    at, value = routine.start, setup.registers[routine.result]
    while at < routine.end:
        instruction = setup.code[at]
        op = wide(instruction.op)
        a, b = setup.registers[wide(instruction.a)], setup.registers[wide(instruction.b)]
        if op < Op.COPY:
            value = _sense(setup, state, op, a, b, subject, x, y, dice)
            note(state, Happening.READING, ROBOT, at, value)
        else:
            value = a if op == Op.COPY else _arithmetic(op, a, b)
        if instruction.holds_if:
            against = setup.registers[wide(instruction.against)]
            value = wide(instruction.holds_if) >> wide(value >= against) + wide(value > against) & 1
        setup.registers[wide(instruction.into)] = value
        at += 1
        # Where nothing can be skipped, the next instruction need not wait for this one's value.
        if instruction.skips_if == NEVER:
            continue
        if wide(instruction.skips_if) == wide(value != 0):
            at = wide(instruction.skips_to)
    return value


@inline
def _sense(
    setup: Setup,
    state: State,
    op: int,
    a: float,
    b: float,
    subject: int,
    x: int,
    y: int,
    dice: int,
) -> float:
    robot = state.robot
    if op == Op.WOULD_HIT:
        return senses.would_hit(setup, state, setup.orders[subject])
    if op == Op.TANK_AHEAD:
        return senses.tank_ahead(setup, state)[0] != NOBODY
    if op == Op.TANK_ADJACENT:
        return senses.tanks_within(setup, state, x, y, 1.0) > 0
    if op == Op.BLOCKED:
        return senses.is_blocked(setup, state)
    if op == Op.FACING_GOAL:
        return senses.turn_toward(setup, state, Target.GOAL.value) == 0
    if op == Op.FACING_ATTACKER:
        return senses.turn_toward(setup, state, Target.ATTACKER.value) == 0
    if op == Op.RANGE_AHEAD:
        return senses.tank_ahead(setup, state)[1]
    if op == Op.NEAREST_TANK:
        return senses.nearest_tank(setup, state)[1]
    if op == Op.HP:
        return robot.hp
    if op == Op.DAMAGE_LAST_TURN:
        return robot.damage_last_turn
    if op == Op.TURN:
        return state.turn
    if op == Op.ROW:
        return robot.row
    if op == Op.COLUMN:
        return robot.column
    if op == Op.TANKS_ALIVE:
        return senses.tanks_alive(setup, state)
    if op == Op.ACTIONS_LEFT:
        return robot.actions_left
    if op == Op.TANK_AT:
        return senses.tank_at(setup, state, a, b)
    if op == Op.TANKS_WITHIN:
        return senses.tanks_within(setup, state, x, y, a)
    if op == Op.TANKS_IN_LINE:
        return senses.tanks_in_line(setup, state, a)
    if op == Op.CHANCE:
        return uniform(state.luck, dice) < a
    if op == Op.DICE:
        total = 0
        for _ in range(int(a)):
            total += 1 + below(state.luck, dice, int(b))
        return total
    if op == Op.TANK_ON_MINE:
        return senses.tank_on(setup, state, x, y) != NOBODY
    if op == Op.ROBOT_ON_MINE:
        return state.mines[subject].robot_left != 0 and robot.column == x and robot.row == y
    if op == Op.AGE:
        return state.turn - state.mines[subject].dropped
    if op == Op.DAMAGED:
        return state.tanks[subject].damaged
    if op == Op.RANGE:
        return x
    return _rare_sense(setup, state, op, x, y)


@rule
def _rare_sense(setup: Setup, state: State, op: int, x: int, y: int) -> float:
    """Read a rare sense. It is apart, so that the common ones are inlined without it."""
    robot, target = state.robot, senses.tank_meant(setup, state, Target.TARGET.value)
    if op == Op.MAX_HP:
        return setup.robot.hp
    if op == Op.MINES:
        return state.mine_count
    if op == Op.TANK_DAMAGED:
        return senses.any_tank_damaged(setup, state)
    if op == Op.HAS_TARGET:
        return target != NOBODY
    if op == Op.FACING_TARGET:
        return senses.turn_toward(setup, state, Target.TARGET.value) == 0
    if op == Op.TARGET_RANGE:
        return senses.range_to(state, target)
    return king_moves(robot.column - x, robot.row - y) if robot.hp else FAR  # Op.ROBOT_RANGE


@rule
def _arithmetic(op: int, a: float, b: float) -> float:
    """Do a sum. What has no answer, such as a division by zero, is 0, and nothing overflows."""
    if op == Op.ADD:
        value = a + b
    elif op == Op.SUBTRACT:
        value = a - b
    elif op == Op.MULTIPLY:
        value = a * b
    elif op == Op.DIVIDE:
        value = a / b if b else 0.0
    elif op == Op.QUOTIENT:
        value = a // b if b else 0.0
    elif op == Op.REMAINDER:
        value = a % b if b else 0.0
    elif op == Op.POWER:
        value = a**b if a or b >= 0 else 0.0
    elif op == Op.MIN:
        value = min(a, b)
    elif op == Op.MAX:
        value = max(a, b)
    else:
        value = abs(a)
    return 0.0 if math.isnan(value) else min(max(value, -_LARGEST), _LARGEST)

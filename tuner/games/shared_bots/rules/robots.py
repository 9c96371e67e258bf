"""What a robot does with an instruction."""

import numpy as np

from tuner.engine.kernel import inline, wide
from tuner.games.shared_bots.cards import DROP, NOOP, PICKUP
from tuner.games.shared_bots.state import (
    CRASHED,
    DONE,
    NOBODY,
    PUT_DOWN,
    PUT_NOTHING,
    ROBOT,
    SKIPPED,
    STASHED,
    STRIDE,
    TOOK,
    TOOK_NOTHING,
    Floor,
    Instruction,
    Robot,
    Setup,
)

STEPS = np.array([-STRIDE, 1, STRIDE, -1])


@inline
def step_towards(facing: int) -> int:
    return wide(STEPS[facing & 3])


@inline
def travel(floor: Floor, square: int, facing: int, squares: int) -> tuple[int, bool]:
    """Move as far as possible, and say whether a barrier, a robot or the edge was in the way."""
    step = step_towards(facing)
    for _ in range(squares):
        if floor.closed[square + step]:
            return square, True
        square += step
    return square, False


@inline
def move_to(floor: Floor, robot: Robot, square: int) -> None:
    floor.closed[robot.square] = 0
    floor.closed[square] = ROBOT
    robot.square = square


@inline
def can_take(setup: Setup, floor: Floor, square: int, load: int) -> bool:
    return floor.items[square] > 0 and load < setup.carry_limit


@inline
def _pick_up(setup: Setup, floor: Floor, robot: Robot) -> int:
    if not can_take(setup, floor, robot.square, robot.load):
        return TOOK_NOTHING
    floor.items[robot.square] -= 1
    robot.load += 1
    return TOOK


@inline
def _drop(setup: Setup, floor: Floor, robot: Robot) -> int:
    if robot.load == 0 or wide(floor.items[robot.square]) >= setup.square_limit:
        return PUT_NOTHING
    robot.load -= 1
    owner = wide(setup.zone_owners[robot.square])
    if owner == NOBODY:
        floor.items[robot.square] += 1
        return PUT_DOWN
    floor.scores[owner] += 1
    return STASHED


@inline
def aborts(setup: Setup, result: int) -> bool:
    return (
        result == CRASHED
        or (result == TOOK_NOTHING and setup.empty_pickup_aborts != 0)
        or (result == PUT_NOTHING and setup.empty_drop_aborts != 0)
    )


@inline
def obey(setup: Setup, floor: Floor, robot: Robot, instruction: Instruction) -> int:
    """Run one instruction, and say what came of it."""
    if robot.halted:
        return SKIPPED
    result = DONE
    if instruction.action == PICKUP:
        result = _pick_up(setup, floor, robot)
    elif instruction.action == DROP:
        result = _drop(setup, floor, robot)
    elif instruction.action != NOOP:
        square, stopped = travel(floor, robot.square, instruction.action, instruction.squares)
        move_to(floor, robot, square)
        result = CRASHED if stopped else DONE
    if instruction.last or aborts(setup, result):
        robot.halted = 1
    return result


@inline
def copy_robot(copy: Robot, robot: Robot) -> None:
    copy.square, copy.load, copy.halted = robot.square, robot.load, robot.halted

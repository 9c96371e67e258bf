"""Reading the atlas: where a card leads, and what that is worth."""

from tuner.engine.grid import turned
from tuner.engine.kernel import inline, rule, wide
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.bots.company import price_of
from tuner.games.roborally.bots.records import (
    BARE,
    COLUMNS,
    HOVER2,
    JUMPS,
    POSE_BITS,
    SIDESTEPS,
    TURN,
    Atlas,
    Mind,
    Plan,
)
from tuner.games.roborally.cards import MOVE1, MOVE2, WAIT
from tuner.games.roborally.rules.moving import jump
from tuner.games.roborally.rules.packed import nibble
from tuner.games.roborally.state import LAST_REGISTER, STANDARD, Floor, Tile

OVER = 0
"""In place of a pose: the robot's turn is over, and the cost covers the rest of the race."""
_FALL = 2**40
CHASE, CHASE_STEP = 500, 100
"""The atlas counts a riding flag as reached anywhere on its way. These pay for catching it."""


@inline
def entry(atlas: Atlas, flags: int, register: int, pose: int) -> int:
    return (flags * REGISTERS + register) * atlas.poses + pose


@inline
def to_go(atlas: Atlas, flags: int, pose: int) -> int:
    """Look up the cost of the rest of the race, from a pose at the start of a turn."""
    return wide(atlas.to_go[flags * REGISTERS * atlas.poses + pose])


@inline
def on_the_flag(floor: Floor, plan: Plan, register: int, cell: int, flag: int) -> bool:
    if not floor.riding:
        return cell == floor.flag_cells[flag]
    goal = plan.goals[flag * REGISTERS + register]
    return cell == goal if goal else floor.squares[cell].haunts >> flag & 1 == 1


@rule
def _chase(floor: Floor, plan: Plan, cell: int) -> int:
    here, there = floor.squares[cell], floor.squares[plan.quarry]
    return CHASE + CHASE_STEP * (abs(here.column - there.column) + abs(here.row - there.row))


@inline
def misjudged(floor: Floor, plan: Plan, flags: int, pose: int) -> int:
    """Return what the bot that is planning adds to the atlas's cost of a pose."""
    cost = (pose * pose * plan.hunch >> 16 & 255) * plan.blur >> 8
    return cost + _chase(floor, plan, pose >> 2) if plan.quarry and flags == plan.chased else cost


@inline
def gamble(floor: Floor, mind: Mind, flags: int, register: int, pose: int) -> int:
    """Estimate the cost as the bot sees it, if the top of the deck plays the rest of the turn."""
    cost = wide(mind.atlas.at_random[entry(mind.atlas, flags, register, pose)])
    return cost + misjudged(floor, mind.plan, flags, pose)


@inline
def layer(atlas: Atlas, number: int) -> int:
    return number * atlas.poses * COLUMNS


@inline
def layer_of(floor: Floor, atlas: Atlas, register: int) -> int:
    return layer(atlas, register if floor.timed else 0)


@inline
def pictured(plan: Plan, register: int, action: int) -> int:
    return plan.layers[register] + nibble(plan.columns[register], action)


@rule
def best_pose(atlas: Atlas, flags: int, cell: int) -> int:
    best = 4 * to_go(atlas, flags, 4 * cell)
    for facing in range(1, 4):
        best = min(best, 4 * to_go(atlas, flags, 4 * cell + facing) + facing)
    return 4 * cell + (best & 3)


@rule
def to_go_from(atlas: Atlas, flags: int, cell: int) -> int:
    """Look up the cost of the rest of the race, for a robot that may face as it likes."""
    north, east = to_go(atlas, flags, 4 * cell), to_go(atlas, flags, 4 * cell + 1)
    return min(north, east, to_go(atlas, flags, 4 * cell + 2), to_go(atlas, flags, 4 * cell + 3))


@rule
def stepped(atlas: Atlas, pose: int, way: int) -> int:
    """Return the pose one square that way, with the same facing, or `OVER` if the robot falls."""
    move = wide(atlas.moves[layer(atlas, BARE) + (pose & ~3 | way) * COLUMNS + MOVE1])
    return OVER if move < 0 else move & (1 << POSE_BITS) - 4 | pose & 3


@rule
def sidestepped(atlas: Atlas, pose: int, side: int) -> int:
    """Return the pose after going forward, to that side and forward again. A wall ends the move."""
    for step in range(3):
        there = stepped(atlas, pose, side if step == 1 else pose & 3)
        if there == pose or not there:
            return there
        pose = there
    return pose


@rule
def _promise(floor: Floor, mind: Mind, register: int, flags: int, move: int) -> int:
    """Estimate what the race would cost after this move of the atlas."""
    pose = move & (1 << POSE_BITS) - 1
    if move < 0:
        return _FALL
    if on_the_flag(floor, mind.plan, register, pose >> 2, flags):
        return 0
    return wide(mind.atlas.to_go[entry(mind.atlas, flags, (register + 1) % REGISTERS, pose)])


@rule
def _steered(floor: Floor, mind: Mind, register: int, pose: int, flags: int, column: int) -> int:
    """Return the most promising of a card's move and those that upgrades can make of it."""
    plan, atlas, facing = mind.plan, mind.atlas, pose & 3
    best, action = wide(atlas.moves[column + pose * COLUMNS]), column - plan.layers[register]
    action += (MOVE2 - HOVER2) * (action >= HOVER2)
    least = _promise(floor, mind, register, flags, best)
    for quarters in range(-1, 2):  # To step left, to jump and to step right.
        there, price = OVER, 0
        if not quarters and plan.steers & JUMPS:
            cell, price = jump(floor, pose >> 2, facing, action), plan.jump_price
            there = 4 * cell + facing if cell else OVER
        elif quarters and action == MOVE1 and plan.steers & SIDESTEPS:
            there = sidestepped(atlas, pose, turned(facing, quarters))
        if there != OVER:
            move = wide(atlas.moves[plan.layers[register] + there * COLUMNS + WAIT])
            cost = price + _promise(floor, mind, register, flags, move)
            if cost < least:
                best, least = move, cost
    return best


@inline
def foresee(
    floor: Floor, mind: Mind, register: int, pose: int, flags: int, column: int
) -> tuple[int, int, int]:
    """Return the pose and flags after a register, and its cost. `column` includes its layer."""
    plan, atlas = mind.plan, mind.atlas
    move = wide(atlas.moves[column + pose * COLUMNS])
    if plan.steers and register >= plan.steers_from:
        move = _steered(floor, mind, register, pose, flags, column)
    if move < 0:
        token = floor.squares[-move].token
        back = to_go_from(atlas, flags, token if token else plan.home)
        return OVER, flags, plan.death_price + plan.blur + back
    start, pose = pose, move & (1 << POSE_BITS) - 1
    cost = (move >> POSE_BITS) * plan.laser_price
    if plan.style != STANDARD:
        outlook = mind.outlook[register * floor.cells + (pose >> 2)]
        cost += price_of(plan.style, plan.seat, outlook, start, pose)
    if on_the_flag(floor, plan, register, pose >> 2, flags) and (
        floor.flags_each_register or register == LAST_REGISTER
    ):
        flags += 1
        if flags == floor.flag_count:
            return OVER, flags, (register + 1) * TURN // REGISTERS
    if register < LAST_REGISTER:
        return pose, flags, cost
    if plan.repair_price:
        square = floor.squares[pose >> 2]
        if square.tile == Tile.WRENCH or (plan.flags_repair and square.haunts & ~floor.riding):
            cost -= plan.repair_price
    return OVER, flags, cost + to_go(atlas, flags, pose) + misjudged(floor, plan, flags, pose)

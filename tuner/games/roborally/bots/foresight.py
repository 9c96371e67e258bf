"""Reading the atlas: where a card leads, and what that is worth."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.bots.records import COLUMNS, POSE_BITS, TURN, Atlas, Mind, Plan
from tuner.games.roborally.rules.packed import nibble
from tuner.games.roborally.state import LAST_REGISTER, Floor, Tile

OVER = 0
"""In place of a pose: the robot's turn is over, and the cost covers the rest of the race."""


@inline
def entry(atlas: Atlas, flags: int, register: int, pose: int) -> int:
    return (flags * REGISTERS + register) * atlas.poses + pose


@inline
def to_go(atlas: Atlas, flags: int, pose: int) -> int:
    """At the start of a turn."""
    return wide(atlas.to_go[flags * REGISTERS * atlas.poses + pose])


@inline
def misjudged(plan: Plan, pose: int) -> int:
    """What the bot that is planning adds to the atlas's cost of a pose."""
    return (pose * pose * plan.hunch >> 16 & 255) * plan.blur >> 8


@inline
def gamble(mind: Mind, flags: int, register: int, pose: int) -> int:
    """The cost as the bot sees it, if the top of the deck plays the rest of the turn."""
    cost = wide(mind.atlas.at_random[entry(mind.atlas, flags, register, pose)])
    return cost + misjudged(mind.plan, pose)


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
    """For a robot that may face as it likes."""
    north, east = to_go(atlas, flags, 4 * cell), to_go(atlas, flags, 4 * cell + 1)
    return min(north, east, to_go(atlas, flags, 4 * cell + 2), to_go(atlas, flags, 4 * cell + 3))


@inline
def foresee(
    floor: Floor, mind: Mind, register: int, pose: int, flags: int, column: int
) -> tuple[int, int, int]:
    """The pose and flags after a register, and its cost. `column` includes its layer."""
    plan, atlas = mind.plan, mind.atlas
    move = wide(atlas.moves[column + pose * COLUMNS])
    if move < 0:
        token = floor.squares[-move].token
        back = to_go_from(atlas, flags, token if token else plan.home)
        return OVER, flags, plan.death_price + plan.blur + back
    pose, cost = move & (1 << POSE_BITS) - 1, (move >> POSE_BITS) * plan.laser_price
    if pose >> 2 == floor.flag_cells[flags] and (
        floor.flags_each_register or register == LAST_REGISTER
    ):
        flags += 1
        if flags == floor.flag_count:
            return OVER, flags, (register + 1) * TURN // REGISTERS
    if register < LAST_REGISTER:
        return pose, flags, cost
    if plan.repair_price and floor.squares[pose >> 2].tile == Tile.WRENCH:
        cost -= plan.repair_price
    return OVER, flags, cost + to_go(atlas, flags, pose) + misjudged(plan, pose)

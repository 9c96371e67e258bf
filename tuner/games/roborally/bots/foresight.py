"""Reading the atlas: where a card leads, and what that is worth."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.bots.records import COLUMNS, POSE_BITS, TURN, Atlas
from tuner.games.roborally.state import LAST_REGISTER, Race, Tile

OVER = 0
"""In place of a pose: the robot's turn is over, and the cost covers the rest of the race."""


@inline
def entry(atlas: Atlas, flags: int, register: int, pose: int) -> int:
    return (flags * REGISTERS + register) * atlas.poses + pose


@inline
def to_go(atlas: Atlas, flags: int, register: int, pose: int) -> int:
    return wide(atlas.to_go[entry(atlas, flags, register, pose)])


@inline
def _misjudged(race: Race, pose: int) -> int:
    return (pose * pose * race.plan.hunch >> 16 & 255) * race.plan.blur >> 8


@inline
def reckoned(race: Race, atlas: Atlas, flags: int, register: int, pose: int) -> int:
    """`to_go`, as the bot that is planning sees it."""
    return to_go(atlas, flags, register, pose) + _misjudged(race, pose)


@inline
def gamble(race: Race, atlas: Atlas, flags: int, register: int, pose: int) -> int:
    """The same, if the top of the deck plays the rest of the turn."""
    return wide(atlas.at_random[entry(atlas, flags, register, pose)]) + _misjudged(race, pose)


@inline
def layer(atlas: Atlas, number: int) -> int:
    return number * atlas.poses * COLUMNS


@inline
def layer_of(race: Race, atlas: Atlas, register: int) -> int:
    return layer(atlas, register if race.floor.timed else 0)


@rule
def best_pose(atlas: Atlas, flags: int, cell: int) -> int:
    best = 4 * cell
    for pose in range(4 * cell + 1, 4 * cell + 4):
        if to_go(atlas, flags, 0, pose) < to_go(atlas, flags, 0, best):
            best = pose
    return best


@inline
def foresee(
    race: Race, atlas: Atlas, register: int, pose: int, flags: int, column: int
) -> tuple[int, int, int]:
    """The pose and flags after a register, and its cost. `column` includes its layer."""
    floor, plan = race.floor, race.plan
    move = wide(atlas.moves[column + pose * COLUMNS])
    if move < 0:
        token = floor.squares[-move].token
        back = best_pose(atlas, flags, token if token else plan.home)
        return OVER, flags, plan.death_price + plan.blur + to_go(atlas, flags, 0, back)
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
    return OVER, flags, cost + reckoned(race, atlas, flags, 0, pose)

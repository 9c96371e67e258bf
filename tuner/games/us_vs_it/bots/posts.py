"""Teams that weigh no routes: each tank gets a post, drives there, and shoots when it can.

The families differ in who picks the posts, and how.
"""

import numpy as np

from tuner.engine.grid import EAST, NORTH, SOUTH, WEST, as_seen, forward, turned
from tuner.engine.kernel import inline, rule, wide
from tuner.games.us_vs_it.bots.aiming import aim_map
from tuner.games.us_vs_it.bots.arming import armed, best_weapon
from tuner.games.us_vs_it.bots.heuristic import heuristic_plan
from tuner.games.us_vs_it.bots.mind import Mind
from tuner.games.us_vs_it.bots.styles import Family
from tuner.games.us_vs_it.rules import senses
from tuner.games.us_vs_it.rules.tanks import move_limit
from tuner.games.us_vs_it.state import BITS, NOBODY, Piece, Setup, State, TankAction

MOST_TURNING = 3
"""On an open board, getting into line takes no more turns of the tank than this."""
AMBUSH_ROWS = 3
"""An ambush is laid on one of this many rows, counted from the goal line."""


@rule
def by_post(setup: Setup, mind: Mind, state: State, seat: int, careful: bool) -> int:
    """Plan this go. Without care, the team sees the robot only where it is now."""
    family, robot = mind.sitters[seat].family, state.robot
    if _gives_up_posts(setup, mind, state, seat):
        return heuristic_plan(setup, mind, state, seat, careful, mind.expected)
    column, row = robot.column, robot.row
    if careful and family != Family.CHASE:
        column, row = mind.expected.column, min(mind.expected.row, setup.height)
    tank = state.tanks[seat]
    if family == Family.CAPTAIN:
        post = _as_ordered(setup, state, seat, column, row)
    elif family == Family.DECOY:
        post = _bait_or_behind(setup, state, seat, column, row)
    elif family == Family.AMBUSH:
        chosen = setup.height - wide(state.table_luck[0] >> np.uint64(8)) % AMBUSH_ROWS
        post = _beside(setup, tank, column, max(chosen, row))
    elif family == Family.COPY:
        leader = _best_placed(setup, mind, state)
        if leader == seat:
            return heuristic_plan(setup, mind, state, seat, careful, mind.expected)
        post = _in_line_with(state.tanks[leader], tank)
    else:
        post = senses.pose_at(column, row, _toward(column - tank.column, row - tank.row))
    return armed(setup, mind, state, seat, _head_for(setup, mind, state, seat, post))


@inline
def _gives_up_posts(setup: Setup, mind: Mind, state: State, seat: int) -> bool:
    """A player just goes for a shot if the robot is overdue, or if walls or range need a detour."""
    tank, robot = state.tanks[seat], state.robot
    to_aim = wide(aim_map(setup, mind, mind.now, robot).actions[senses.pose_of(tank)])
    in_the_open = min(abs(robot.column - tank.column), abs(robot.row - tank.row)) + MOST_TURNING
    return to_aim > in_the_open or state.turn > setup.height


@inline
def _as_ordered(setup: Setup, state: State, seat: int, column: int, row: int) -> int:
    """The tank nearest to the robot's lane holds it. The others line it, each on its own row."""
    tank, place = state.tanks[seat], 0
    for other in range(setup.tank_count):
        nearer_by = abs(tank.column - column) - abs(state.tanks[other].column - column)
        place += state.tanks[other].hp > 0 and (nearer_by > 0 or (nearer_by == 0 and other < seat))
    if place == 0:
        return senses.pose_at(column, min(max(tank.row, row + 1), setup.height), NORTH)
    return _beside(setup, tank, column, min(row + place - 1, setup.height))


@inline
def _bait_or_behind(setup: Setup, state: State, seat: int, column: int, row: int) -> int:
    """The first tank that is alive stands right in front of the robot, and the rest go round."""
    is_bait = True
    for other in range(seat):
        is_bait &= state.tanks[other].hp == 0
    if is_bait:
        return senses.pose_at(column, min(row + 1, setup.height), NORTH)
    if state.tanks[seat].row > row:
        return _beside(setup, state.tanks[seat], column, row)
    return senses.pose_at(column, min(state.tanks[seat].row, max(row - 1, 1)), SOUTH)


@inline
def _beside(setup: Setup, tank: Piece, lane: int, row: int) -> int:
    """Find the nearest pose on this row that is out of the lane, and faces it."""
    column = tank.column
    if column == lane:
        column += 1 if lane == 1 else -1
    return senses.pose_at(min(column, setup.width), row, EAST if column < lane else WEST)


@inline
def _best_placed(setup: Setup, mind: Mind, state: State) -> int:
    aim, best, least = aim_map(setup, mind, mind.now, state.robot), NOBODY, 1000
    for seat in range(setup.tank_count):
        to_aim = wide(aim.actions[senses.pose_of(state.tanks[seat])])
        if state.tanks[seat].hp > 0 and to_aim < least:
            best, least = seat, to_aim
    return best


@inline
def _in_line_with(leader: Piece, tank: Piece) -> int:
    if leader.facing == EAST or leader.facing == WEST:
        return senses.pose_at(tank.column, leader.row, leader.facing)
    return senses.pose_at(leader.column, tank.row, leader.facing)


@inline
def _toward(east: int, south: int) -> int:
    if abs(east) > abs(south):
        return EAST if east > 0 else WEST
    return SOUTH if south > 0 else NORTH


@inline
def _head_for(setup: Setup, mind: Mind, state: State, seat: int, post: int) -> int:
    """Drive toward the post, but never pass up a shot that can be had in this go."""
    tank, robot, plan, moves = state.tanks[seat], state.robot, 0, move_limit(setup, state, seat)
    column, row, facing = tank.column, tank.row, tank.facing
    x, y = senses.column_of(post), senses.row_of(post)
    # A post that a team mate has taken moves up by a square.
    while senses.tank_on(setup, state, x, y) not in (NOBODY, seat):
        x, y = forward(x, y, post & 3, 1)
    may_launch = setup.tank_weapon_count > 0
    for place in range(setup.tank_actions):
        if (
            may_launch
            and best_weapon(setup, state, seat, senses.pose_at(column, row, facing), 0)[1]
        ):
            # `armed` turns this shot into the weapon, if that does more.
            plan, may_launch = plan | TankAction.SHOOT.value << BITS * place, False
            continue
        wanted = _toward(robot.column - column, robot.row - row)
        distance = senses.shot_range(setup, robot, column, row, wanted)
        turns = 2 if wanted == turned(facing, 2) else wide(wanted != facing)
        action = TankAction.SHOOT
        if not (distance and mind.worth_a_shot[distance] and place + turns < setup.tank_actions):
            way = _way(setup, state, column, row, facing, x - column, y - row)
            wanted = post & 3 if way == NOBODY else way
            action = TankAction.MOVE if way != NOBODY and moves else TankAction.WAIT
        if wanted != facing:
            quarters = -1 if wanted == turned(facing, -1) else 1
            action = TankAction.LEFT if quarters < 0 else TankAction.RIGHT
            facing = turned(facing, quarters)
        elif action == TankAction.MOVE:
            (column, row), moves = forward(column, row, facing, 1), moves - 1
        plan |= action.value << BITS * place
    return plan


@inline
def _way(
    setup: Setup, state: State, column: int, row: int, facing: int, east: int, south: int
) -> int:
    """Find a free way that leads nearer to this offset, straight on if it can, or `NOBODY`."""
    best, most = NOBODY, 0
    for way in range(4):
        x, y = forward(column, row, way, 1)
        ahead = as_seen(way, east, south)[0]
        gain = ahead + 100 * (way == facing)
        if ahead > 0 and gain > most and senses.is_free(setup, state, x, y):
            best, most = way, gain
    return best

"""What can be seen on the board. Nothing here changes it."""

from tuner.engine.grid import NORTH, SOUTH, as_seen, forward, king_moves
from tuner.engine.kernel import inline, rule, wide
from tuner.games.us_vs_it.settings import MAX_TANK_WEAPONS
from tuner.games.us_vs_it.state import (
    FAR,
    MINE,
    NOBODY,
    STRIDE,
    Action,
    Mine,
    Order,
    Piece,
    Setup,
    State,
    TankWeapon,
    Target,
    Weapon,
)

ABSENT = 9
"""From `turn_toward`: there is no such target."""
_TO_AWAY = Target.AWAY - Target.NEAREST


@inline
def square_at(column: int, row: int) -> int:
    return row * STRIDE + column


@inline
def pose_at(column: int, row: int, facing: int) -> int:
    return square_at(column, row) * 4 + facing


@inline
def pose_of(piece: Piece) -> int:
    return pose_at(piece.column, piece.row, piece.facing)


@inline
def column_of(pose: int) -> int:
    return (pose >> 2) - row_of(pose) * STRIDE


@inline
def row_of(pose: int) -> int:
    # The mask shows the compiler that the pose cannot be negative.
    return (pose & 0xFFFF) // (4 * STRIDE)


@inline
def sight(setup: Setup, column: int, row: int, facing: int) -> int:
    return wide(setup.sight[pose_at(column, row, facing)])


@inline
def tank_on(setup: Setup, state: State, column: int, row: int) -> int:
    found = NOBODY
    for seat in range(setup.tank_count):
        tank = state.tanks[seat]
        if (tank.column == column) & (tank.row == row) & (tank.hp > 0):
            found = seat
    return found


@inline
def has_mine(state: State, column: int, row: int) -> bool:
    found = False
    for index in range(state.mine_count):
        found |= (state.mines[index].column == column) & (state.mines[index].row == row)
    return found


@inline
def mine_underfoot(state: State) -> bool:
    return has_mine(state, state.robot.column, state.robot.row) or state.on_rival_mine != 0


@inline
def is_free(setup: Setup, state: State, column: int, row: int) -> bool:
    if not setup.open[square_at(column, row)]:
        return False
    if state.robot.column == column and state.robot.row == row:
        return False
    return tank_on(setup, state, column, row) == NOBODY


@inline
def tanks_alive(setup: Setup, state: State) -> int:
    count = 0
    for seat in range(setup.tank_count):
        count += state.tanks[seat].hp > 0
    return count


@inline
def tank_health(setup: Setup, state: State) -> int:
    total = 0
    for seat in range(setup.tank_count):
        total += state.tanks[seat].hp
    return total


@inline
def any_tank_damaged(setup: Setup, state: State) -> bool:
    found = False
    for seat in range(setup.tank_count):
        found |= (state.tanks[seat].hp > 0) & (state.tanks[seat].damaged != 0)
    return found


@inline
def tanks_within(setup: Setup, state: State, column: int, row: int, reach: float) -> int:
    count, most = 0, int(min(reach, FAR)) if reach >= 0 else -1
    for seat in range(setup.tank_count):
        tank = state.tanks[seat]
        count += (tank.hp > 0) & (king_moves(tank.column - column, tank.row - row) <= most)
    return count


@rule
def tanks_in_line(setup: Setup, state: State, reach: float) -> int:
    """Count the tanks along the eight directions from the robot, as far as a blocked square."""
    robot, count = state.robot, 0
    for seat in range(setup.tank_count):
        tank = state.tanks[seat]
        east, south = tank.column - robot.column, tank.row - robot.row
        distance = king_moves(east, south)
        if tank.hp > 0 and distance <= reach and (east * south == 0 or abs(east) == abs(south)):
            clear = True
            for step in range(1, distance):
                column = robot.column + east // distance * step
                clear &= setup.open[square_at(column, robot.row + south // distance * step)] != 0
            count += clear
    return count


@inline
def tank_at(setup: Setup, state: State, ahead: float, right: float) -> bool:
    robot, (east, south) = state.robot, forward(0, 0, state.robot.facing, 1)
    # No tank stands between squares, or that far away.
    if max(abs(ahead), abs(right)) > FAR or ahead != int(ahead) or right != int(right):
        return False
    column = robot.column + int(ahead) * east - int(right) * south
    return tank_on(setup, state, column, robot.row + int(ahead) * south + int(right) * east) >= 0


@inline
def nearest_tank(setup: Setup, state: State) -> tuple[int, int]:
    """Return the nearest tank's seat, the lowest on a tie, and its distance in king's moves."""
    robot, nearest, least = state.robot, NOBODY, FAR
    for seat in range(setup.tank_count):
        tank = state.tanks[seat]
        distance = king_moves(tank.column - robot.column, tank.row - robot.row)
        if (tank.hp > 0) & (distance < least):
            nearest, least = seat, distance
    return nearest, least


@inline
def tank_meant(setup: Setup, state: State, target: int) -> int:
    """Return the nearest tank, the attacker or the robot's target, if it is alive."""
    if target == Target.NEAREST:
        return nearest_tank(setup, state)[0]
    seat = state.robot.attacker if target == Target.ATTACKER else state.robot.target
    return seat if seat != NOBODY and state.tanks[seat].hp > 0 else NOBODY


@inline
def range_to(state: State, seat: int) -> int:
    if seat == NOBODY:
        return FAR
    robot, tank = state.robot, state.tanks[seat]
    return king_moves(tank.column - robot.column, tank.row - robot.row)


@inline
def tank_ahead(setup: Setup, state: State) -> tuple[int, int]:
    """Return the seat and range of the closest tank straight ahead of the robot."""
    robot, closest, least = state.robot, NOBODY, FAR
    seen = sight(setup, robot.column, robot.row, robot.facing)
    for seat in range(setup.tank_count):
        tank = state.tanks[seat]
        ahead, right = as_seen(robot.facing, tank.column - robot.column, tank.row - robot.row)
        if (tank.hp > 0) & (right == 0) & (ahead > 0) & (ahead <= seen) & (ahead < least):
            closest, least = seat, ahead
    return closest, least


@inline
def shot_range(setup: Setup, robot: Piece, column: int, row: int, facing: int) -> int:
    """Return the range at which a tank in this pose would hit the robot; 0 if it would not."""
    return _range_in_line(setup, robot, column, row, facing, setup.tank_range)


@inline
def _range_in_line(
    setup: Setup, robot: Piece, column: int, row: int, facing: int, most: int
) -> int:
    ahead, right = as_seen(facing, robot.column - column, robot.row - row)
    reach = min(most, sight(setup, column, row, facing))
    return ahead if (right == 0) & (ahead > 0) & (ahead <= reach) else 0


@inline
def reaches(setup: Setup, weapon: TankWeapon, robot: Piece, pose: int) -> bool:
    """Tell whether a tank in this pose would hit the robot with this weapon."""
    column, row = column_of(pose), row_of(pose)
    if weapon.straight:
        return _range_in_line(setup, robot, column, row, pose & 3, weapon.reach) > 0
    return king_moves(robot.column - column, robot.row - row) <= weapon.reach


@inline
def stock(seat: int, weapon: int) -> int:
    """Return a place in `State.uses_left`."""
    return seat * MAX_TANK_WEAPONS + weapon


@inline
def line_damage(weapon: Weapon, distance: int) -> int:
    return wide(weapon.damage[distance - 1]) if 0 < distance <= weapon.reach else 0


@inline
def grid_cell(weapon: Weapon, centre: Piece | Mine, column: int, row: int) -> int:
    """Find a grid's cell, or -1 outside it. Its front row is on top, and it turns with its
    centre."""
    ahead, right = as_seen(centre.facing, column - centre.column, row - centre.row)
    reach = weapon.reach
    if king_moves(ahead, right) > reach:
        return -1
    return (reach - ahead) * (2 * reach + 1) + reach + right


@inline
def grid_damage(weapon: Weapon, centre: Piece | Mine, column: int, row: int) -> int:
    cell = grid_cell(weapon, centre, column, row)
    return wide(weapon.damage[cell]) if cell >= 0 else 0


@inline
def at_goal(setup: Setup, robot: Piece) -> bool:
    return robot.row == setup.height and robot.facing == SOUTH


@inline
def tank_in_way(setup: Setup, state: State) -> int:
    robot = state.robot
    column, row = forward(robot.column, robot.row, robot.facing, 1)
    return tank_on(setup, state, column, row)


@inline
def is_blocked(setup: Setup, state: State) -> bool:
    robot = state.robot
    if sight(setup, robot.column, robot.row, robot.facing) == 0:
        return not at_goal(setup, robot)
    if tank_in_way(setup, state) == NOBODY:
        return False
    column, row = forward(robot.column, robot.row, robot.facing, 2)
    return setup.push < 0 or not is_free(setup, state, column, row)


@rule
def would_hit(setup: Setup, state: State, order: Order) -> bool:
    robot = state.robot
    if order.action == Action.MOVE:
        pushes = tank_in_way(setup, state) != NOBODY and not is_blocked(setup, state)
        return pushes and setup.push > 0
    if order.action == Action.AIM:
        distance = range_to(state, tank_meant(setup, state, order.target))
        return line_damage(setup.weapons[order.weapon], distance) > 0
    if order.action == Action.MINE:
        if mine_underfoot(state):
            return False
    elif order.action != Action.STRIKE:
        return False
    weapon = setup.weapons[MINE if order.action == Action.MINE else order.weapon]
    if weapon.is_line:
        return line_damage(weapon, tank_ahead(setup, state)[1]) > 0
    for seat in range(setup.tank_count):
        tank = state.tanks[seat]
        if tank.hp > 0 and grid_damage(weapon, robot, tank.column, tank.row) > 0:
            return True
    return False


@inline
def turn_toward(setup: Setup, state: State, target: int) -> int:
    """Count quarters clockwise to face the target: 1, -1, 2, 0 if it does already, or `ABSENT`."""
    robot = state.robot
    if target == Target.LEFT:
        return -1
    if target == Target.RIGHT:
        return 1
    if target == Target.AROUND:
        return 2
    if target == Target.GOAL or target == Target.HOME:
        east, south = forward(0, 0, SOUTH if target == Target.GOAL else NORTH, 1)
    else:
        away = target >= Target.AWAY
        seat = tank_meant(setup, state, target - _TO_AWAY * away)
        if seat == NOBODY:
            return ABSENT
        east, south = state.tanks[seat].column - robot.column, state.tanks[seat].row - robot.row
        if away:
            east, south = -east, -south
    ahead, right = as_seen(robot.facing, east, south)
    if ahead >= abs(right):
        return 0
    if -ahead > abs(right):
        return 2
    return 1 if right > 0 else -1

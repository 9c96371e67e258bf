"""Novice and casual play: weigh each route at a glance, and take the best."""

import numpy as np

from tuner.engine.grid import as_seen, forward, turned
from tuner.engine.kernel import inline, wide
from tuner.engine.streams import draw, uniform
from tuner.games.us_vs_it import senses
from tuner.games.us_vs_it.battle import imagine, robot_replies
from tuner.games.us_vs_it.bots import routes
from tuner.games.us_vs_it.bots.aiming import actions_to_aim, aim_map, hits_of
from tuner.games.us_vs_it.bots.mind import Mind, Stop
from tuner.games.us_vs_it.log import copy_piece
from tuner.games.us_vs_it.state import MINE, STRIDE, TANK_WHIMS, Battle, Piece, Setup, TankAction
from tuner.games.us_vs_it.tanks import move_limit

IMPOSSIBLE = -1e18
ANYWHERE = 1e6
"""Enough whimsy to drown any reason for preferring a square."""

# What a route is worth, beside the hit points that its shots take from the robot.
ACTION_FROM_A_SHOT = -0.15
SHOT_NEXT_TURN = 0.5
HIT_POINT_AT_RISK = -0.4
LIFE_AT_RISK = -0.3
LIKELY_KILL = 0.7


@inline
def look_out(setup: Setup, mind: Mind, battle: Battle, seat: int) -> None:
    """Guess where the robot is heading: where it would go if no tank did anything."""
    imagine(setup, mind.forecast, battle, draw(battle.luck, TANK_WHIMS + seat))
    robot_replies(setup, mind.forecast)
    copy_piece(battle.expected, mind.forecast.robot)


@inline
def weigh_routes(setup: Setup, mind: Mind, battle: Battle, seat: int, careful: bool) -> int:
    """Fill `mind.stops`, and return the best route. Without care, chase where the robot is now."""
    tank, robot = battle.tanks[seat], battle.robot
    aim = aim_map(setup, mind, battle.expected) if careful else aim_map(setup, mind, robot)
    hits, moves = hits_of(setup, battle, seat), move_limit(setup, battle, seat)
    whim = wide(draw(battle.luck, TANK_WHIMS + seat) >> np.uint64(1))
    best, best_worth = 0, IMPOSSIBLE
    for route in range(routes.WITHIN[setup.tank_actions]):
        stop, before = mind.stops[route], mind.stops[routes.PARENT[route]]
        action = routes.LAST_ACTION[route]
        if route == 0:
            column, row, facing = tank.column, tank.row, tank.facing
            shot, shot_after, trodden = 0.0, 0, 0
            danger = _danger(setup, battle, column, row) if careful else 0
        else:
            column, row, facing = before.column, before.row, before.facing
            shot, shot_after = before.shot, before.shot_after
            trodden, danger = before.trodden, before.danger
            stop.worth = IMPOSSIBLE
            if before.worth == IMPOSSIBLE or (not setup.repeat and routes.REPEATS[route]):
                continue
            if action == TankAction.MOVE:
                column, row = forward(column, row, facing, 1)
                if routes.MOVES[route] > moves or not senses.is_free(setup, battle, column, row):
                    continue
                if careful:
                    danger = _danger(setup, battle, column, row)
                    if senses.has_mine(battle, column, row):
                        trodden += _mine_centre(setup)
            else:
                facing = turned(facing, 1 if action == TankAction.RIGHT else -1)
        here = mind.average_hit[hits + senses.shot_range(setup, robot, column, row, facing)]
        if here > shot:
            shot, shot_after = here, routes.LENGTH[route]
        stop.column, stop.row, stop.facing = column, row, facing
        stop.shot, stop.shot_after, stop.trodden, stop.danger = shot, shot_after, trodden, danger

        dealt = shot * _shots(setup, route)
        to_aim = actions_to_aim(aim, column, row, facing)
        hurt = min(danger + trodden, tank.hp)
        worth = dealt + LIKELY_KILL * (dealt >= robot.hp) + ACTION_FROM_A_SHOT * to_aim
        worth += SHOT_NEXT_TURN * max(setup.tank_actions - to_aim, 0)
        worth += HIT_POINT_AT_RISK * hurt + LIFE_AT_RISK * (hurt == tank.hp)
        # A whim breaks ties, so that no side of the board is favoured.
        stop.worth = worth + (whim >> (route * 3 & 31) & 7) * 1e-4
        if stop.worth > best_worth:
            best, best_worth = route, stop.worth
    return best


@inline
def first_thought(setup: Setup, mind: Mind, battle: Battle, seat: int, careful: bool) -> int:
    """A plan. A player who has a shot, and sees no danger in taking it, looks no further."""
    tank = battle.tanks[seat]
    distance = senses.shot_range(setup, battle.robot, tank.column, tank.row, tank.facing)
    lined_up = setup.repeat and distance and mind.worth_a_shot[distance]
    if lined_up and not (careful and _danger(setup, battle, tank.column, tank.row)):
        return wide(routes.VOLLEY[setup.tank_actions])
    return plan_of(setup, mind, weigh_routes(setup, mind, battle, seat, careful))


@inline
def plan_of(setup: Setup, mind: Mind, route: int) -> int:
    """The route's actions, with the spare ones fired from its best pose."""
    stop: Stop = mind.stops[route]
    drive = wide(routes.PLAN[route])
    if stop.shot == 0:
        return drive
    shots, cut = _shots(setup, route), 3 * stop.shot_after
    after = drive >> cut
    return drive - (after << cut) + (wide(routes.VOLLEY[shots]) + (after << 3 * shots) << cut)


@inline
def _shots(setup: Setup, route: int) -> int:
    spare = setup.tank_actions - wide(routes.LENGTH[route])
    return spare if setup.repeat else min(spare, 1)


@inline
def _danger(setup: Setup, battle: Battle, column: int, row: int) -> int:
    """The damage to fear on a square: from the robot now or at its turn's end, and from mines."""
    now = _threat(setup, battle.robot, column, row)
    danger = max(now, _threat(setup, battle.expected, column, row))
    if not setup.mines_need_contact:
        for index in range(battle.mine_count):
            danger += senses.grid_damage(setup.weapons[MINE], battle.mines[index], column, row)
    return danger


@inline
def _threat(setup: Setup, robot: Piece, column: int, row: int) -> int:
    ahead, right = as_seen(robot.facing, column - robot.column, row - robot.row)
    threat = senses.grid_damage(setup.feared_grid, robot, column, row)
    if right == 0 and ahead <= senses.sight(setup, robot.column, robot.row, robot.facing):
        threat += senses.line_damage(setup.feared_line, ahead)
    return threat


@inline
def _mine_centre(setup: Setup) -> int:
    reach = setup.weapons[MINE].reach
    return wide(setup.weapons[MINE].damage[reach * (2 * reach + 2)])


@inline
def place(setup: Setup, mind: Mind, battle: Battle, seat: int, whimsy: float) -> None:
    """Start on a free edge square near to a shot, give or take `whimsy` actions."""
    tank, aim = battle.tanks[seat], aim_map(setup, mind, battle.robot)
    tank.column, tank.row = 0, 0
    best, least = 0, -IMPOSSIBLE
    for index in range(setup.edge_count):
        pose = wide(setup.edge_poses[index])
        if aim.actions[pose] >= least:
            continue
        cost = wide(aim.actions[pose]) + whimsy * uniform(battle.luck, TANK_WHIMS + seat)
        if cost < least and senses.is_free(setup, battle, pose // 4 % STRIDE, pose // 4 // STRIDE):
            best, least = pose, cost
    tank.column, tank.row, tank.facing = best // 4 % STRIDE, best // 4 // STRIDE, best % 4

"""Where each route would take a tank, what it could shoot on the way, and the danger there."""

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.streams import draw
from tuner.games.us_vs_it.bots import routes
from tuner.games.us_vs_it.bots.aiming import hits_of, threat_map
from tuner.games.us_vs_it.bots.mind import HIT_POINT, AimMap, Mind, Stop
from tuner.games.us_vs_it.rules import senses
from tuner.games.us_vs_it.rules.battle import imagine_robot, robot_replies
from tuner.games.us_vs_it.rules.log import copy_piece
from tuner.games.us_vs_it.rules.tanks import move_limit
from tuner.games.us_vs_it.state import BITS, MASK, MINE, TANK_NOISE, Piece, Setup, State

IMPOSSIBLE = -1e30
"""This is so far below zero that adding any worth to it changes nothing."""


@inline
def look_out(setup: Setup, mind: Mind, state: State, seat: int, expected: Piece) -> None:
    """Guess where the robot is heading: where it would go if no tank did anything."""
    imagine_robot(setup, mind.forecast, state, draw(state.luck, TANK_NOISE + seat))
    robot_replies(setup, mind.forecast)
    copy_piece(expected, mind.forecast.robot)


@inline
def route_count(setup: Setup) -> int:
    backward = setup.reverse * routes.BACKWARD_WITHIN[setup.tank_actions]
    return wide(routes.WITHIN[setup.tank_actions] + backward)


@inline
def nth_route(index: int, actions: int) -> int:
    """Number the routes that fit in these actions, with those that only go forward first."""
    forward = wide(routes.WITHIN[actions])
    return index if index < forward else index - forward + routes.FIRST_BACKWARD


@inline
def drive(
    setup: Setup, mind: Mind, state: State, seat: int, shots: AimMap, actions: int, count: int
) -> None:
    """Follow each route to its stop. Sums stand in for branches, which no processor could guess."""
    hits, moves = hits_of(state, seat), move_limit(setup, state, seat)
    mark_pieces(setup, mind, state, 1)
    start = mind.stops[0]
    start.pose = senses.pose_of(state.tanks[seat])
    start.shot = mind.average_hit[hits + wide(shots.ranges[start.pose])] + MASK
    start.barred = start.trodden = start.danger = 0
    for index in range(1, count):
        route = nth_route(index, actions)
        stop, before = mind.stops[route], mind.stops[routes.PARENT[route]]
        step = wide(routes.STEP[4 * route + (before.pose & 3)])
        barred = before.barred | (routes.MOVES[route] > moves)
        barred |= routes.REPEATS[route] & (setup.repeat == 0)
        barred |= routes.DRIVES[route] & wide(mind.closed[before.pose + step >> 2])
        stop.pose, stop.barred, stop.danger = before.pose + step * (1 - barred), barred, 0
        here = mind.average_hit[hits + wide(shots.ranges[stop.pose])]
        stop.shot = max(here + MASK - wide(routes.LENGTH[route]), before.shot)
    mark_pieces(setup, mind, state, 0)


@inline
def mark_pieces(setup: Setup, mind: Mind, state: State, closed: int) -> None:
    """Square 0 is off the board, and stands for a tank that is no longer on it."""
    mind.closed[senses.square_at(state.robot.column, state.robot.row)] = closed
    for seat in range(setup.tank_count):
        tank = state.tanks[seat]
        mind.closed[senses.square_at(tank.column, tank.row) * (tank.hp > 0)] = closed


@inline
def mind_the_danger(
    setup: Setup, mind: Mind, state: State, expected: Piece, actions: int, count: int
) -> None:
    """Note the damage to fear at each stop, from mines and from the robot now or after its turn."""
    now, later = threat_map(setup, mind.now, state.robot), threat_map(setup, mind.later, expected)
    for index in range(count):
        route = nth_route(index, actions)
        square = mind.stops[route].pose >> 2
        mind.stops[route].danger = max(wide(now.damage[square]), wide(later.damage[square]))
    if state.mine_count:
        _mind_the_mines(setup, mind, state)


@rule
def _mind_the_mines(setup: Setup, mind: Mind, state: State) -> None:
    mine = setup.weapons[MINE]
    centre = wide(mine.damage[mine.reach * (2 * mine.reach + 2)])
    for index in range(route_count(setup)):
        route = nth_route(index, setup.tank_actions)
        stop = mind.stops[route]
        column, row = senses.column_of(stop.pose), senses.row_of(stop.pose)
        stop.trodden = mind.stops[routes.PARENT[route]].trodden
        if routes.DRIVES[route] and senses.has_mine(state, column, row):
            stop.trodden += centre
        stop.danger += stop.trodden + blasts(setup, state, column, row)


@inline
def blasts(setup: Setup, state: State, column: int, row: int) -> int:
    damage = 0
    if not setup.mines_need_contact:
        for index in range(state.mine_count):
            damage += senses.grid_damage(setup.weapons[MINE], state.mines[index], column, row)
    return damage


@inline
def plan_of(setup: Setup, mind: Mind, route: int) -> int:
    """Turn a route into a plan, with the spare actions fired from its best pose."""
    stop: Stop = mind.stops[route]
    driving = wide(routes.PLAN[route])
    shots = spare_shots(setup, route, setup.tank_actions) * (stop.shot > MASK)
    cut = BITS * shot_after(stop)
    after = driving >> cut
    return driving - (after << cut) + (wide(routes.VOLLEY[shots]) + (after << BITS * shots) << cut)


@inline
def shot_of(stop: Stop) -> float:
    """Return the average damage of the best shot on the way to a stop."""
    return (stop.shot & ~MASK) / HIT_POINT


@inline
def shot_after(stop: Stop) -> int:
    """Count the actions that come before that shot."""
    return ~stop.shot & MASK


@inline
def spare_shots(setup: Setup, route: int, actions: int) -> int:
    spare = actions - wide(routes.LENGTH[route])
    return spare if setup.repeat else min(spare, 1)

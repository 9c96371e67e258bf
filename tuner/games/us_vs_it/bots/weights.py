"""The weighted styles score each route by a sum of the things that the player cares about."""

import numpy as np

from tuner.engine.kernel import inline, rule, unrolled, wide
from tuner.engine.streams import draw, uniform
from tuner.games.us_vs_it.bots import routes, styles
from tuner.games.us_vs_it.bots.aiming import aim_map
from tuner.games.us_vs_it.bots.driving import (
    IMPOSSIBLE,
    drive,
    mind_the_danger,
    nth_route,
    route_count,
    spare_shots,
)
from tuner.games.us_vs_it.bots.mind import Mind
from tuner.games.us_vs_it.rules import senses
from tuner.games.us_vs_it.rules.tanks import put
from tuner.games.us_vs_it.state import TANK_NOISE, Piece, Setup, State

LIKELY_KILL = 5.0
"""Whatever their weights, players take a shot that should end the game."""


@unrolled
def weigh_by_style(
    setup: Setup, mind: Mind, state: State, seat: int, careful: bool, expected: Piece
) -> int:
    """Fill `mind.stops`, and return the best route. Without care, see only the robot as it is."""
    if setup.tank_actions == 2 and not setup.reverse:
        return _weigh(setup, mind, state, seat, careful, expected, 2, routes.WITHIN[2])
    actions = setup.tank_actions
    return _weigh(setup, mind, state, seat, careful, expected, actions, route_count(setup))


@inline
def _weigh(
    setup: Setup,
    mind: Mind,
    state: State,
    seat: int,
    careful: bool,
    expected: Piece,
    actions: int,
    count: int,
) -> int:
    tank, robot, weights = state.tanks[seat], state.robot, mind.sitters[seat].weights
    now = aim_map(setup, mind, mind.now, robot)
    later = aim_map(setup, mind, mind.later, expected) if careful else now
    drive(setup, mind, state, seat, now, actions, count)
    if careful:
        mind_the_danger(setup, mind, state, expected, actions, count)
    noise = wide(draw(state.luck, TANK_NOISE + seat) >> np.uint64(1))
    best, best_worth, leads = 0, IMPOSSIBLE, weights[styles.LEADS]
    for index in range(count):
        route = nth_route(index, actions)
        stop = mind.stops[route]
        pose, dealt = stop.pose, stop.shot * spare_shots(setup, route, actions)
        column, row = senses.column_of(pose), senses.row_of(pose)
        ready = _readiness(wide(now.actions[pose]), actions) * (1 - leads)
        ready += _readiness(wide(later.actions[pose]), actions) * leads
        across, down = abs(column - robot.column), row - robot.row
        in_its_way = (across == 0) * (down > 0) * (1 + (down == 1))
        # East and west are the odd facings.
        from_the_side = (pose & 1) * (later.ranges[pose] > 0)
        worth = weights[styles.DAMAGE] * dealt + LIKELY_KILL * (dealt >= robot.hp)
        worth += weights[styles.LINED_UP] * ready - weights[styles.CLOSING] * (across + abs(down))
        worth += weights[styles.BLOCKING] * in_its_way + weights[styles.FLANKING] * from_the_side
        worth += weights[styles.HOME] * (row == setup.height)
        worth -= weights[styles.DANGER] * min(stop.danger, tank.hp)
        worth += (weights[styles.NOISE] + 1e-3) * (noise >> route * 5 % 59 & 15) * 0.0625
        stop.worth = worth = worth + IMPOSSIBLE * stop.barred
        best += (route - best) * (worth > best_worth)
        best_worth = max(best_worth, worth)
    return best


@inline
def _readiness(to_aim: int, actions: int) -> float:
    """Count the shots to be had next turn, less a little for each action needed to get one."""
    return 0.25 * (4 * max(actions - to_aim, 0) - min(to_aim, 12))


@inline
def place_by_style(setup: Setup, mind: Mind, state: State, seat: int, side: int) -> None:
    """Start at the style's distance from the robot's path, on the `side` 1 or -1."""
    weights = mind.sitters[seat].weights
    stray = weights[styles.SPREAD] * (uniform(state.luck, TANK_NOISE + seat) - 0.5)
    place_near(setup, state, seat, state.robot.column + side * weights[styles.GAP] + stray)


@rule
def place_near(setup: Setup, state: State, seat: int, column: float) -> None:
    """Start on the free edge square nearest to a column, or to a like row down the sides."""
    best, least = 0, -IMPOSSIBLE
    for index in range(setup.edge_count):
        pose = wide(setup.edge_poses[index])
        x, y = senses.column_of(pose), senses.row_of(pose)
        off = abs((y * setup.width / setup.height if pose & 1 else x) - column)
        if off < least and senses.is_free(setup, state, x, y):
            best, least = pose, off
    put(state.tanks[seat], best)

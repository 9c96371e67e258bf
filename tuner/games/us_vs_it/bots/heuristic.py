"""Novice and casual tanks score each route by a heuristic, and take the best.

The standard style has fitted weights, and fewer terms than the weighted styles, whose sum would
take a third longer in every expert's look-ahead.
"""

import numpy as np

from tuner.engine.kernel import inline, rule, unrolled, wide
from tuner.engine.streams import draw, uniform
from tuner.games.us_vs_it.bots import routes
from tuner.games.us_vs_it.bots.aiming import aim_map, threat_map
from tuner.games.us_vs_it.bots.arming import armed, weigh_weapons
from tuner.games.us_vs_it.bots.driving import (
    IMPOSSIBLE,
    blasts,
    drive,
    mark_pieces,
    mind_the_danger,
    nth_route,
    plan_of,
    route_count,
    shot_of,
    spare_shots,
)
from tuner.games.us_vs_it.bots.mind import AimMap, Mind, Stop
from tuner.games.us_vs_it.bots.styles import Family
from tuner.games.us_vs_it.bots.weights import worth_by_style
from tuner.games.us_vs_it.rules import senses
from tuner.games.us_vs_it.rules.tanks import put
from tuner.games.us_vs_it.state import TANK_NOISE, Piece, Setup, State

ANYWHERE = 1e6
"""This much noise drowns any reason for preferring a square."""

# What a route is worth, beside the hit points that its shots take from the robot.
ACTION_FROM_A_SHOT = -0.15
SHOT_NEXT_TURN = 0.5
HIT_POINT_AT_RISK = -0.4
LIFE_AT_RISK = -0.3
LIKELY_KILL = 0.7
# Looking a product up is quicker than turning a whole number into a fraction.
_FROM_A_SHOT, _NEXT_TURN, _LIFE, _NOISE = (
    weight * np.arange(256) for weight in (ACTION_FROM_A_SHOT, SHOT_NEXT_TURN, LIFE_AT_RISK, 1e-4)
)
_BARRED = np.array([0, IMPOSSIBLE])


@unrolled
def weigh_routes(
    setup: Setup, mind: Mind, state: State, seat: int, careful: bool, expected: Piece
) -> int:
    """Fill `mind.stops`, and return the best route. Without care, see only the robot as it is."""
    # With the usual numbers spelt out, this copy of the loops compiles to much less.
    if setup.tank_actions == 2 and not setup.reverse:
        best = _weigh(setup, mind, state, seat, careful, expected, 2, routes.WITHIN[2])
    else:
        actions, count = setup.tank_actions, route_count(setup)
        best = _weigh(setup, mind, state, seat, careful, expected, actions, count)
    return weigh_weapons(setup, mind, state, seat) if setup.tank_weapon_count else best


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
    now = aim_map(setup, mind, mind.now, state.robot)
    later = aim_map(setup, mind, mind.later, expected) if careful else now
    drive(setup, mind, state, seat, now, actions, count)
    if careful:
        mind_the_danger(setup, mind, state, expected, actions, count)
    noise = wide(draw(state.luck, TANK_NOISE + seat) >> np.uint64(1))
    best, best_worth, weighted = 0, IMPOSSIBLE, mind.sitters[seat].family == Family.WEIGHTED
    for index in range(count):
        route = nth_route(index, actions)
        stop = mind.stops[route]
        dealt = shot_of(stop) * spare_shots(setup, route, actions)
        if weighted:
            stray = noise >> route * 5 % 59 & 15
            worth = worth_by_style(setup, mind, state, seat, stop, dealt, now, later, stray)
        else:
            worth = _standard_worth(mind, state, seat, stop, dealt, later)
            # Noise breaks ties, so that no side of the board is favoured.
            worth += _NOISE[noise >> (route * 3 & 31) & 7]
        stop.worth = worth = worth + _BARRED[stop.barred & 1]
        best += (route - best) * (worth > best_worth)
        best_worth = max(best_worth, worth)
    return best


@inline
def _standard_worth(
    mind: Mind, state: State, seat: int, stop: Stop, dealt: float, aim: AimMap
) -> float:
    to_aim, hp = wide(aim.actions[stop.pose]), state.tanks[seat].hp
    hurt = min(stop.danger, hp)
    worth = dealt + LIKELY_KILL * (dealt >= state.robot.hp) + _FROM_A_SHOT[to_aim & 255]
    worth += _NEXT_TURN[wide(mind.shots_next_turn[to_aim])]
    return float(worth + (HIT_POINT_AT_RISK * hurt + _LIFE[wide(hurt == hp)]))


@inline
def heuristic_plan(
    setup: Setup, mind: Mind, state: State, seat: int, careful: bool, expected: Piece
) -> int:
    """Plan a go. A player who has a shot, and sees no danger in it, looks no further."""
    tank = state.tanks[seat]
    distance = senses.shot_range(setup, state.robot, tank.column, tank.row, tank.facing)
    lined_up = setup.repeat and distance and mind.worth_a_shot[distance]
    is_standard = mind.sitters[seat].family != Family.WEIGHTED
    if (
        lined_up
        and is_standard
        and not (careful and _in_danger(setup, mind, state, tank, expected))
    ):
        plan = wide(routes.VOLLEY[setup.tank_actions])
    else:
        plan = plan_of(setup, mind, weigh_routes(setup, mind, state, seat, careful, expected))
    return armed(setup, mind, state, seat, plan)


@inline
def _in_danger(setup: Setup, mind: Mind, state: State, tank: Piece, expected: Piece) -> bool:
    now, later = threat_map(setup, mind.now, state.robot), threat_map(setup, mind.later, expected)
    square = senses.square_at(tank.column, tank.row)
    feared = wide(now.damage[square]) + wide(later.damage[square])
    return feared + blasts(setup, state, tank.column, tank.row) > 0


@rule
def place(setup: Setup, mind: Mind, state: State, seat: int, noise: float) -> None:
    """Start on a free edge square near to a shot, give or take `noise` actions."""
    tank, aim = state.tanks[seat], aim_map(setup, mind, mind.now, state.robot)
    tank.column, tank.row = 0, 0
    mark_pieces(setup, mind, state, 1)
    best, least = 0, -IMPOSSIBLE
    for index in range(setup.edge_count):
        pose = wide(setup.edge_poses[index])
        if aim.actions[pose] < least:
            cost = wide(aim.actions[pose]) + noise * uniform(state.luck, TANK_NOISE + seat)
            cost -= IMPOSSIBLE * wide(mind.closed[pose >> 2])
            best += (pose - best) * (cost < least)
            least = min(least, cost)
    mark_pieces(setup, mind, state, 0)
    put(tank, best)

"""A tank's own weapons: a player uses one as soon as it would do more than a shot."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.us_vs_it.bots import routes, styles
from tuner.games.us_vs_it.bots.aiming import hits_of
from tuner.games.us_vs_it.bots.driving import (
    IMPOSSIBLE,
    nth_route,
    route_count,
    shot_after,
    shot_of,
)
from tuner.games.us_vs_it.bots.mind import HIT_POINT, Mind
from tuner.games.us_vs_it.rules import senses
from tuner.games.us_vs_it.state import BITS, MASK, NOBODY, Setup, State, TankAction


@inline
def best_weapon(setup: Setup, state: State, seat: int, pose: int, planned: int) -> tuple[int, int]:
    """Return the weapon that does most from this pose, and its damage.

    `planned` counts each weapon's uses so far in a plan, in `BITS` each.
    """
    best, most = NOBODY, 0
    for which in range(setup.tank_weapon_count):
        weapon, used = setup.tank_weapons[which], planned >> BITS * which & MASK
        left = wide(state.uses_left[senses.stock(seat, which)])
        ready = used < (left if setup.repeat else min(left, 1))
        if ready and weapon.damage > most and senses.reaches(setup, weapon, state.robot, pose):
            best, most = which, weapon.damage
    return best, most


@rule
def weigh_weapons(setup: Setup, mind: Mind, state: State, seat: int) -> int:
    """Add to each route's worth what a weapon would gain at its stop, and give the best route."""
    sitter, best, best_worth = mind.sitters[seat], 0, IMPOSSIBLE
    weight = sitter.weights[styles.DAMAGE] if sitter.family == styles.Family.WEIGHTED else 1.0
    for index in range(route_count(setup)):
        route = nth_route(index, setup.tank_actions)
        stop, length = mind.stops[route], wide(routes.LENGTH[route])
        if length < setup.tank_actions and (shot_of(stop) == 0 or shot_after(stop) == length):
            damage = best_weapon(setup, state, seat, stop.pose, 0)[1]
            stop.worth += weight * max(damage - shot_of(stop), 0.0)
        if stop.worth > best_worth:
            best, best_worth = route, stop.worth
    return best


@inline
def armed(setup: Setup, mind: Mind, state: State, seat: int, plan: int) -> int:
    return _with_weapons(setup, mind, state, seat, plan) if setup.tank_weapon_count else plan


@rule
def _with_weapons(setup: Setup, mind: Mind, state: State, seat: int, plan: int) -> int:
    """Put a weapon in place of each shot or wait of the plan that one would beat."""
    pose, planned = senses.pose_of(state.tanks[seat]), 0
    for shift in range(0, BITS * setup.tank_actions, BITS):
        action = plan >> shift & MASK
        if action > TankAction.SHOOT:
            pose += wide(routes.ACTION_STEP[4 * action + (pose & 3)])
            continue
        column, row = senses.column_of(pose), senses.row_of(pose)
        distance = senses.shot_range(setup, state.robot, column, row, pose & 3)
        shot = mind.average_hit[hits_of(state, seat) + distance] if action else 0
        which, damage = best_weapon(setup, state, seat, pose, planned)
        if damage * HIT_POINT > shot:
            plan += TankAction.FIRST_WEAPON + which - action << shift
            planned += 1 << BITS * which
    return plan

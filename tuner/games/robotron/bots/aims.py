"""What a robot is for this turn: defence first, then merging, guarding, a bonus, or the attack."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.robotron.bots.mind import FAR, Intruder, Mind, lot
from tuner.games.robotron.bots.outlook import (
    AT_HOME,
    nearest_home,
    objective,
    strength,
    worst_intruder,
)
from tuner.games.robotron.bots.routes import apart, can_walk, steps_to
from tuner.games.robotron.rules.moving import speed_of
from tuner.games.robotron.rules.table import ranks_of
from tuner.games.robotron.settings import CORNERS
from tuner.games.robotron.state import BIG, NOWHERE, SMALL, WHITE, Robot, Setup, State

STEP = 2.0
"""What one step along a route is worth. One towards a target is worth 1."""
_COURTSHIP = 8
"""Turns after its launch in which a robot will walk to a partner. Terrain may keep them apart."""


@inline
def appeal(mind: Mind, square: int) -> float:
    aim = mind.aim
    steps = steps_to(mind, aim.route, square)
    astray = max(aim.near - steps, steps - aim.far, 0)
    return -STEP * astray - (apart(square, aim.target) if aim.target else 0)


@inline
def _aim(mind: Mind, route: int, near: int, far: int, target: int) -> None:
    aim = mind.aim
    aim.route, aim.near, aim.far, aim.target, aim.restless = route, near, far, target, far == 0


@inline
def aim_to_block(setup: Setup, state: State, mind: Mind, intruder: Intruder) -> None:
    """Close in on an intruder, but stay between it and the headquarters."""
    enemy = state.robots[intruder.who]
    ahead = steps_to(mind, intruder.corner, enemy.at) - speed_of(setup, enemy)
    _aim(mind, intruder.corner, 0, max(ahead, 1), enemy.at)


@rule
def take_aim(setup: Setup, state: State, mind: Mind, robot: Robot) -> int:
    """Set `mind.aim`. Returns the square of the robot that this one wants to merge with, if any."""
    goal = objective(mind, robot.at)
    steps = steps_to(mind, goal, robot.at)
    _aim(mind, goal, 0, 0, NOWHERE)
    worst = worst_intruder(setup, state, mind, robot)
    if worst >= 0 and not can_walk(setup, robot, steps, mind.intruders[worst].turns - 1):
        mind.intruders[worst].menace -= strength(setup, robot)
        aim_to_block(setup, state, mind, mind.intruders[worst])
        return NOWHERE
    if robot.kind == SMALL and not can_walk(setup, robot, steps, setup.merge_wait + 2):
        partner = partner_for(setup, state, robot.at)
        close = apart(partner, robot.at) == 1 or state.turn - robot.launched <= _COURTSHIP
        if partner and close and _safe_to_freeze(setup, state, robot.at):
            _aim(mind, goal, 0, FAR, partner)
            return partner
    if setup.seats[state.seat].bot.guards and state.headquarters[goal].owner != WHITE:
        home = nearest_home(state, mind, robot.at)
        if mind.posts[home] and steps_to(mind, home, robot.at) <= min(setup.die, 2 * AT_HOME):
            mind.posts[home] -= 1
            _aim(mind, home, 2, AT_HOME, NOWHERE)
            return NOWHERE
    if setup.bonus_count and not can_walk(setup, robot, steps, 2):
        _aim_for_a_bonus(setup, state, mind, robot, goal)
    return NOWHERE


@rule
def partner_for(setup: Setup, state: State, square: int) -> int:
    """Return the square of the nearest other small robot that could merge, if the style looks so
    far."""
    best, least = NOWHERE, setup.seats[state.seat].bot.pairing + 1
    if setup.merge and least > 1 and state.armies[state.seat].chips[BIG]:
        # Of two as near, the older is chosen, so that a pair agree.
        for who in ranks_of(state, state.seat):
            other = state.robots[who]
            distance = apart(other.at, square)
            taken = (other.at == NOWHERE) | (other.kind != SMALL) | (other.partner != NOWHERE)
            distance += FAR * (taken | (distance == 0))
            best, least = other.at if distance < least else best, min(least, distance)
    return best


@rule
def _safe_to_freeze(setup: Setup, state: State, square: int) -> bool:
    if lot(state) < setup.seats[state.seat].bot.overlooks:
        return True
    for seat in range(setup.players):
        if seat != state.seat:
            for who in ranks_of(state, seat):
                enemy = state.robots[who]
                reach = speed_of(setup, enemy) * (setup.merge_wait + 1) + 1
                active = (enemy.at != NOWHERE) & (enemy.partner == NOWHERE)
                if active & (apart(enemy.at, square) <= reach):
                    return False
    return True


@rule
def _aim_for_a_bonus(setup: Setup, state: State, mind: Mind, robot: Robot, goal: int) -> None:
    """Aim for the nearest bonus that is not far out of the way, and that no friend is going for."""
    longest = steps_to(mind, goal, robot.at)
    longest += setup.seats[state.seat].bot.detour * speed_of(setup, robot)
    best, least = -1, float(FAR)
    for bonus in range(setup.bonus_count):
        square, steps = wide(setup.bonus_squares[bonus]), steps_to(mind, CORNERS + bonus, robot.at)
        on_offer = state.bonus[square] and not mind.claimed[bonus]
        if on_offer and steps + steps_to(mind, goal, square) <= longest:
            distance = steps + lot(state)
            if distance < least:
                best, least = bonus, distance
    if best >= 0:
        mind.claimed[best] = 1
        _aim(mind, CORNERS + best, 0, 0, NOWHERE)

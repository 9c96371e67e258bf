"""One robot's move or merge: every square in its reach is scored against its aim."""

from tuner.engine.grid import EAST, SOUTH, WEST
from tuner.engine.kernel import inline, rule, wide
from tuner.engine.streams import below
from tuner.games.robotron.bots.aims import STEP, appeal, take_aim
from tuner.games.robotron.bots.mind import Mind, Plan, any_order, in_order, lot
from tuner.games.robotron.bots.routes import apart, steps_to
from tuner.games.robotron.rules.goes import move_of
from tuner.games.robotron.rules.merging import may_merge
from tuner.games.robotron.rules.moving import speed_of
from tuner.games.robotron.rules.table import beside, may_enter, step_to
from tuner.games.robotron.state import (
    HEADQUARTERS,
    MERGE,
    MOVE,
    NOBODY,
    NOWHERE,
    STOP,
    Robot,
    Setup,
    State,
)

_CAPTURE, _INTRUDER, _FROZEN, _MERGE, _BONUS = 1000.0, 200.0, 100.0, 3 * STEP, 3 * STEP
_NEEDLESS_FIGHT = -0.6 * STEP
"""Less than a step, so that a robot goes round an enemy if it can, and through if it must."""
_QUEUEING = -1.1 * STEP
_TIE = 0.01


@inline
def next_step(plan: Plan) -> int:
    """Use up a step of its path, which has two bits for each facing, lowest first."""
    if plan.steps == 0:
        return STOP
    facing, plan.path, plan.steps = plan.path & 3, plan.path >> 2, plan.steps - 1
    return move_of(MOVE, plan.who, facing)


@inline
def first_move(state: State, plan: Plan) -> int:
    if not plan.partner:
        return next_step(plan)
    return move_of(MERGE, plan.who, _facing(state.robots[plan.who].at, plan.partner))


@inline
def _facing(square: int, neighbour: int) -> int:
    return (
        (neighbour == square + 1) * EAST
        + (neighbour > square + 1) * SOUTH
        + (neighbour == square - 1) * WEST
    )


@rule
def make_plan(setup: Setup, state: State, mind: Mind, who: int) -> None:
    """Set `mind.plan`. With no steps and no partner, the robot stays."""
    robot, plan, bot = state.robots[who], mind.plan, setup.seats[state.seat].bot
    plan.who, plan.partner, plan.steps, plan.gain = who, NOWHERE, 0, 0.0
    if lot(state) < bot.slips:
        _at_random(setup, state, mind, who)
        return
    partner = take_aim(setup, state, mind, robot)
    here, forgotten = appeal(mind, robot.at), lot(state) < bot.overlooks / 2
    best = here + _QUEUEING * mind.aim.restless + _TIE * lot(state)
    chosen = wide(0)
    for index in range(1, _find_stops(setup, state, mind, robot)):
        square = mind.stops[index].square
        # An attack on a headquarters is never forgotten.
        if not forgotten or state.occupant[square] == HEADQUARTERS:
            score = _score(state, mind, square, here) + _TIE * lot(state)
            chosen, best = index if score > best else chosen, max(best, score)
    _plan_path(mind, chosen)
    plan.gain = best - here if chosen else 0.0
    wanted = partner and apart(partner, robot.at) == 1 and plan.gain < _FROZEN
    if wanted and may_merge(setup, state, who, partner):
        plan.partner, plan.gain = partner, _MERGE + _TIE * lot(state)
    elif setup.one_move and mind.aim.restless and plan.gain > 0:
        # If only one robot may move, it had better be the one in front.
        plan.gain += 10 / (10 + steps_to(mind, mind.aim.route, robot.at))


@inline
def _score(state: State, mind: Mind, square: int, here: float) -> float:
    occupant = state.occupant[square]
    if occupant == NOBODY:
        return appeal(mind, square) + _BONUS * (state.bonus[square] > 0)
    if occupant == HEADQUARTERS:
        return here + _CAPTURE
    for index in range(mind.intruder_count):
        if mind.intruders[index].who == occupant:
            return here + _INTRUDER - mind.intruders[index].turns
    if state.robots[occupant].partner:
        return here + _FROZEN + 1
    return appeal(mind, square) + _NEEDLESS_FIGHT


@inline
def _at_random(setup: Setup, state: State, mind: Mind, who: int) -> None:
    """Plan at random. Staying, each square in reach and each merge are all as likely."""
    robot, plan = state.robots[who], mind.plan
    options = _find_stops(setup, state, mind, robot)
    _plan_path(mind, below(state.luck, state.seat, options))
    plan.gain = 2 * STEP * lot(state)
    for facing in range(4):
        if may_merge(setup, state, who, beside(robot.at, facing)):
            options += 1
            if below(state.luck, state.seat, options) == 0:
                plan.partner = beside(robot.at, facing)


@rule
def _find_stops(setup: Setup, state: State, mind: Mind, robot: Robot) -> int:
    """List where it can end a move, starting with where it is, and say how many there are."""
    mind.search += 1
    mind.stops[0].square, mind.searched[robot.at] = robot.at, mind.search
    # Of two ways to a square the first found is kept, so the order of looking is drawn by lot.
    order = any_order(state)
    ahead, aside = step_to(order), step_to(in_order(order, wide(1)))
    done, found = wide(0), wide(1)
    for _ in range(speed_of(setup, robot)):
        first, done = done, found
        for before in range(first, done):
            square = mind.stops[before].square
            if before == 0 or state.occupant[square] == NOBODY:
                found = _reach(state, mind, found, before, square + ahead)
                found = _reach(state, mind, found, before, square + aside)
                found = _reach(state, mind, found, before, square - ahead)
                found = _reach(state, mind, found, before, square - aside)
    return found


@inline
def _reach(state: State, mind: Mind, found: int, before: int, square: int) -> int:
    """Write a stop, and count it only if it is new and open, which is faster than a branch."""
    counts = (mind.searched[square] != mind.search) & may_enter(state, square)
    mind.searched[square] = mind.search
    mind.stops[found].square, mind.stops[found].before = square, before
    return found + counts


@inline
def _plan_path(mind: Mind, stop: int) -> None:
    path = steps = 0
    while stop:
        before = mind.stops[stop].before
        path = path << 2 | _facing(mind.stops[before].square, mind.stops[stop].square)
        stop, steps = before, steps + 1
    mind.plan.path, mind.plan.steps = path, steps

"""One robot's move or merge: every square in its reach is scored against its aim."""

from tuner.engine.kernel import inline, rule
from tuner.engine.streams import below
from tuner.games.robotron.bots.aims import STEP, appeal, take_aim
from tuner.games.robotron.bots.mind import Mind, Plan, any_order, in_order, lot
from tuner.games.robotron.bots.routes import apart, steps_to
from tuner.games.robotron.rules.goes import move_of
from tuner.games.robotron.rules.merging import may_merge
from tuner.games.robotron.rules.moving import may_enter, speed_of
from tuner.games.robotron.rules.table import beside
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
    facing = 0
    while beside(state.robots[plan.who].at, facing) != plan.partner:
        facing += 1
    return move_of(MERGE, plan.who, facing)


@rule
def make_plan(setup: Setup, state: State, mind: Mind, who: int) -> None:
    """Set `mind.plan`. With no steps and no partner, the robot stays."""
    robot, plan, temper = state.robots[who], mind.plan, setup.seats[state.seat].temper
    plan.who, plan.partner, plan.steps, plan.gain = who, NOWHERE, 0, 0.0
    if lot(state) < temper.slips:
        _at_random(setup, state, mind, who)
        return
    partner = take_aim(setup, state, mind, robot)
    here, forgotten = appeal(mind, robot.at), lot(state) < temper.overlooks / 2
    best = here + _QUEUEING * mind.aim.restless + _TIE * lot(state)
    for index in range(1, _find_stops(setup, state, mind, robot)):
        stop = mind.stops[index]
        score = _score(state, mind, stop.square, here)
        # An attack on a headquarters is never forgotten.
        if not forgotten or state.occupant[stop.square] == HEADQUARTERS:
            score += _TIE * lot(state)
            if score > best:
                best, plan.path, plan.steps, plan.gain = score, stop.path, stop.steps, score - here
    wanted = partner and apart(partner, robot.at) == 1 and plan.gain < _FROZEN
    if wanted and may_merge(setup, state, who, partner):
        plan.partner, plan.gain = partner, _MERGE + _TIE * lot(state)
    elif mind.aim.restless and plan.gain > 0:
        # If only one robot may move, it had better be the one in front.
        plan.gain += 10 / (10 + steps_to(mind, mind.aim.route, robot.at))


@inline
def _score(state: State, mind: Mind, square: int, here: float) -> float:
    occupant = state.occupant[square]
    if occupant == HEADQUARTERS:
        return here + _CAPTURE
    if occupant == NOBODY:
        return appeal(mind, square) + _BONUS * (state.bonus[square] > 0)
    for index in range(mind.intruder_count):
        if mind.intruders[index].who == occupant:
            return here + _INTRUDER - mind.intruders[index].turns
    if state.robots[occupant].partner:
        return here + _FROZEN + 1
    return appeal(mind, square) + _NEEDLESS_FIGHT


@inline
def _at_random(setup: Setup, state: State, mind: Mind, who: int) -> None:
    """Staying, each square in reach and each merge are all as likely."""
    robot, plan = state.robots[who], mind.plan
    options = _find_stops(setup, state, mind, robot)
    stop = mind.stops[below(state.luck, state.seat, options)]
    plan.path, plan.steps, plan.gain = stop.path, stop.steps, 2 * STEP * lot(state)
    for facing in range(4):
        if may_merge(setup, state, who, beside(robot.at, facing)):
            options += 1
            if below(state.luck, state.seat, options) == 0:
                plan.partner = beside(robot.at, facing)


@rule
def _find_stops(setup: Setup, state: State, mind: Mind, robot: Robot) -> int:
    """List where it can end a move, starting with where it is, and say how many there are."""
    mind.search += 1
    start, speed = mind.stops[0], speed_of(setup, robot)
    start.square, start.path, start.steps = robot.at, 0, 0
    mind.searched[robot.at] = mind.search
    # Of two ways to a square the first found is kept, so the order of looking is drawn by lot.
    order = any_order(state)
    done, found = 0, 1
    while done < found and mind.stops[done].steps < speed:
        last = mind.stops[done]
        done += 1
        if last.steps and state.occupant[last.square] != NOBODY:
            continue
        for place in range(4):
            facing = in_order(order, place)
            square = beside(last.square, facing)
            if mind.searched[square] != mind.search:
                mind.searched[square] = mind.search
                if may_enter(setup, state, square):
                    stop = mind.stops[found]
                    stop.square, stop.steps = square, last.steps + 1
                    stop.path = last.path | facing << 2 * last.steps
                    found += 1
    return found

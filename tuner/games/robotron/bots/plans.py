"""One robot's move or merge: every square in its reach is scored against its aim."""

from tuner.engine.kernel import inline, rule
from tuner.engine.streams import below
from tuner.games.robotron.bots.aims import STEP, appeal, take_aim
from tuner.games.robotron.bots.mind import Mind, any_order, in_order, lot
from tuner.games.robotron.bots.routes import apart, steps_to
from tuner.games.robotron.rules.merging import may_merge
from tuner.games.robotron.rules.moving import is_target, speed_of
from tuner.games.robotron.rules.table import beside
from tuner.games.robotron.state import HEADQUARTERS, NOBODY, NOWHERE, Robot, Setup, War

_CAPTURE, _INTRUDER, _FROZEN, _MERGE, _BONUS = 1000.0, 200.0, 100.0, 3 * STEP, 3 * STEP
_NEEDLESS_FIGHT = -0.6 * STEP
"""Less than a step, so that a robot goes round an enemy if it can, and through if it must."""
_QUEUEING = -1.1 * STEP
_TIE = 0.01


@rule
def make_plan(setup: Setup, war: War, mind: Mind, who: int) -> None:
    """Set `mind.plan`. With no steps and no partner, the robot stays."""
    robot, plan, temper = war.robots[who], mind.plan, setup.seats[war.seat].temper
    plan.who, plan.partner, plan.steps, plan.gain = who, NOWHERE, 0, 0.0
    if lot(war) < temper.slips:
        _at_random(setup, war, mind, who)
        return
    partner = take_aim(setup, war, mind, robot)
    here, forgotten = appeal(mind, robot.at), lot(war) < temper.overlooks / 2
    best = here + _QUEUEING * mind.aim.restless + _TIE * lot(war)
    for index in range(1, _find_stops(setup, war, mind, robot)):
        stop = mind.stops[index]
        score = _score(war, mind, stop.square, here)
        # An attack on a headquarters is never forgotten.
        if not forgotten or war.occupant[stop.square] == HEADQUARTERS:
            score += _TIE * lot(war)
            if score > best:
                best, plan.path, plan.steps, plan.gain = score, stop.path, stop.steps, score - here
    wanted = partner and apart(partner, robot.at) == 1 and plan.gain < _FROZEN
    if wanted and may_merge(setup, war, who, partner):
        plan.partner, plan.gain = partner, _MERGE + _TIE * lot(war)
    elif mind.aim.restless and plan.gain > 0:
        # If only one robot may move, it had better be the one in front.
        plan.gain += 10 / (10 + steps_to(mind, mind.aim.route, robot.at))


@inline
def _score(war: War, mind: Mind, square: int, here: float) -> float:
    occupant = war.occupant[square]
    if occupant == HEADQUARTERS:
        return here + _CAPTURE
    if occupant == NOBODY:
        return appeal(mind, square) + _BONUS * (war.bonus[square] > 0)
    for index in range(mind.intruder_count):
        if mind.intruders[index].who == occupant:
            return here + _INTRUDER - mind.intruders[index].turns
    if war.robots[occupant].partner:
        return here + _FROZEN + 1
    return appeal(mind, square) + _NEEDLESS_FIGHT


@inline
def _at_random(setup: Setup, war: War, mind: Mind, who: int) -> None:
    """Staying, each square in reach and each merge are all as likely."""
    robot, plan = war.robots[who], mind.plan
    options = _find_stops(setup, war, mind, robot)
    stop = mind.stops[below(war.luck, war.seat, options)]
    plan.path, plan.steps, plan.gain = stop.path, stop.steps, 2 * STEP * lot(war)
    for facing in range(4):
        if may_merge(setup, war, who, beside(robot.at, facing)):
            options += 1
            if below(war.luck, war.seat, options) == 0:
                plan.partner = beside(robot.at, facing)


@rule
def _find_stops(setup: Setup, war: War, mind: Mind, robot: Robot) -> int:
    """List where it can end a move, starting with where it is, and say how many there are."""
    mind.search += 1
    start, speed = mind.stops[0], speed_of(setup, robot)
    start.square, start.path, start.steps = robot.at, 0, 0
    mind.searched[robot.at] = mind.search
    # Of two ways to a square the first found is kept, so the order of looking is drawn by lot.
    order = any_order(war)
    done, found = 0, 1
    while done < found and mind.stops[done].steps < speed:
        last = mind.stops[done]
        done += 1
        if last.steps and war.occupant[last.square] != NOBODY:
            continue
        for place in range(4):
            facing = in_order(order, place)
            square = beside(last.square, facing)
            if mind.searched[square] != mind.search:
                mind.searched[square] = mind.search
                if war.occupant[square] == NOBODY or is_target(setup, war, square):
                    stop = mind.stops[found]
                    stop.square, stop.steps = square, last.steps + 1
                    stop.path = last.path | facing << 2 * last.steps
                    found += 1
    return found

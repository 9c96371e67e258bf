"""Expert play: try a choice on a copy of the board, run the robot's program on it, and score it."""

from tuner.engine.grid import SOUTH
from tuner.engine.kernel import inline, rule, wide
from tuner.engine.streams import below, branch, draw
from tuner.games.us_vs_it.bots.aiming import aim_map
from tuner.games.us_vs_it.bots.arming import armed
from tuner.games.us_vs_it.bots.driving import IMPOSSIBLE, look_out, nth_route, plan_of, route_count
from tuner.games.us_vs_it.bots.heuristic import (
    ANYWHERE,
    heuristic_plan,
    place,
    weigh_routes,
)
from tuner.games.us_vs_it.bots.mind import Mind
from tuner.games.us_vs_it.bots.posts import by_post
from tuner.games.us_vs_it.bots.scripts import scripted_plan
from tuner.games.us_vs_it.bots.styles import Family
from tuner.games.us_vs_it.rules.battle import imagine, robot_replies, tanks_reply
from tuner.games.us_vs_it.rules.log import copy_piece
from tuner.games.us_vs_it.rules.senses import pose_of
from tuner.games.us_vs_it.rules.tanks import gets_turn, put, take_actions
from tuner.games.us_vs_it.state import TANK_NOISE, Ending, Setup, State

PLANS_TRIED = 7
PLANS_IN_STYLE = 3
"""An expert with weights tries this many. With more, it would play as a standard one does."""
LOYALTY = 1.5
"""A tank with a post tries one other plan, and takes it if it is this many hit points better."""
TURNS_AHEAD = 1
EVERY_TANK = -1
"""This is the bit set of all seats."""
LINE_UPS_TRIED = 14
OPENING_TURNS = 5
FUTURES = 6
"""A choice is tried in this many futures if the robot rolls dice, since one would mislead."""

# What a position is worth, in the robot's hit points. The weights here and in heuristic.py were
# fitted by evolution, to destroy a pool of 40 varied robots most often, and then rounded.
TANK = 3.0
TANK_HEALTH = 0.4
SHOT_NEXT_TURN = 2.8
ACTION_FROM_A_SHOT = -0.05
TANK_AHEAD_OF_ROBOT = 0.55
ROW_TO_GO = 1.9
ROBOT_TURNED_AWAY = 0.95
HEURISTIC = 1.3
WON, LOST = 1e6, -1e6


@rule
def search_plan(setup: Setup, mind: Mind, state: State, seat: int) -> int:
    """Find the plan that leaves the team best off once the next turn too is played out."""
    count = _shortlist(setup, mind, state, seat)
    if count == 1:
        return mind.shortlist[0]
    # The same imagined dice for all the plans, so that none wins by luck.
    key, trial = draw(state.luck, TANK_NOISE + seat), mind.trial
    best, best_worth = 0, IMPOSSIBLE
    futures, at_best = _futures(setup), _worth_if_won(setup, state)
    for index in range(count):
        worth, leaning = 0.0, HEURISTIC * mind.leanings[index]
        for future in range(futures):
            needed = best_worth - worth - leaning - (futures - 1 - future) * (at_best + leaning)
            imagine(setup, trial, state, branch(key, future))
            copy_piece(mind.expected_in_trial, mind.expected)
            take_actions(setup, trial, seat, mind.shortlist[index])
            _tanks_follow_heuristic(setup, mind, trial, state.waiting)
            robot_replies(setup, trial)
            _play_ahead(setup, mind, trial, seat, TURNS_AHEAD, needed)
            worth += _evaluate(setup, mind, trial) + leaning
        if worth > best_worth:
            best, best_worth = mind.shortlist[index], worth
    return best


@rule
def search_line_up(setup: Setup, mind: Mind, state: State, seats: int, leader: int) -> None:
    """Improve the placement of the tanks in the bit set `seats` by playing the opening out."""
    key, trial = draw(state.luck, TANK_NOISE + leader), mind.trial
    best_worth, futures, at_best = IMPOSSIBLE, _futures(setup), _worth_if_won(setup, state)
    for attempt in range(LINE_UPS_TRIED):
        for seat in range(setup.tank_count):
            mind.line_up[seat] = pose_of(state.tanks[seat])
        if attempt:
            for seat in range(setup.tank_count):
                if seats >> seat & 1 and below(state.luck, TANK_NOISE + leader, 2):
                    place(setup, mind, state, seat, ANYWHERE)
        worth = 0.0
        for future in range(futures):
            needed = best_worth - worth - (futures - 1 - future) * at_best
            imagine(setup, trial, state, branch(key, future))
            if not setup.tanks_first:
                robot_replies(setup, trial)
            _play_ahead(setup, mind, trial, leader, OPENING_TURNS, needed)
            worth += _evaluate(setup, mind, trial)
        if worth > best_worth:
            best_worth = worth
        else:
            for seat in range(setup.tank_count):
                put(state.tanks[seat], mind.line_up[seat])


@inline
def _shortlist(setup: Setup, mind: Mind, state: State, seat: int) -> int:
    """Put the plans that the heuristic likes best into `mind.shortlist`, and count them.

    Each square is tried before any is tried twice, or a block would rarely make the list.
    """
    route, count = weigh_routes(setup, mind, state, seat, True, mind.expected), 0
    if mind.sitters[seat].family > Family.WEIGHTED:
        other = armed(setup, mind, state, seat, plan_of(setup, mind, route))
        own = by_post(setup, mind, state, seat, True)
        mind.shortlist[0], mind.leanings[0] = own, LOYALTY / HEURISTIC
        mind.shortlist[1], mind.leanings[1] = other, 0.0
        return 1 + (own != other)
    candidates = route_count(setup)
    for index in range(candidates):
        stop = mind.stops[nth_route(index, setup.tank_actions)]
        stop.claim = stop.worth
    most = PLANS_IN_STYLE if mind.sitters[seat].family == Family.WEIGHTED else PLANS_TRIED
    # A tank that may reverse has two more squares to try.
    most += 2 * setup.reverse
    while count < most and mind.stops[route].claim > IMPOSSIBLE:
        taken = mind.stops[route]
        mind.shortlist[count] = armed(setup, mind, state, seat, plan_of(setup, mind, route))
        mind.leanings[count] = taken.worth
        taken.claim, count = IMPOSSIBLE, count + 1
        for index in range(candidates):
            other = nth_route(index, setup.tank_actions)
            stop = mind.stops[other]
            if stop.claim > IMPOSSIBLE and stop.pose >> 2 == taken.pose >> 2:
                stop.claim = stop.worth + LOST
            if stop.claim > mind.stops[route].claim:
                route = other
    return count


@rule
def _tanks_follow_heuristic(setup: Setup, mind: Mind, trial: State, seats: int) -> None:
    for seat in range(setup.tank_count):
        if seats >> seat & 1 and gets_turn(trial, seat):
            if setup.crews[seat].scripted:
                plan = scripted_plan(setup, trial, seat)
            else:
                plan = heuristic_plan(setup, mind, trial, seat, True, mind.expected_in_trial)
            take_actions(setup, trial, seat, plan)


@rule
def _play_ahead(
    setup: Setup, mind: Mind, trial: State, seat: int, turns: int, needed: float
) -> None:
    """Play some turns on, but stop once it is too late to reach the `needed` worth."""
    for _ in range(turns):
        if trial.ending != Ending.NOT_YET:
            return
        tanks_reply(setup, trial)
        if needed > WON / 2 and _worth_if_won(setup, trial) < needed:
            return
        look_out(setup, mind, trial, seat, mind.expected_in_trial)
        _tanks_follow_heuristic(setup, mind, trial, EVERY_TANK)
        robot_replies(setup, trial)


@inline
def _futures(setup: Setup) -> int:
    return FUTURES if setup.robot_rolls else 1


@inline
def _team(setup: Setup, trial: State) -> float:
    team = 0.0
    for seat in range(setup.tank_count):
        if trial.tanks[seat].hp > 0:
            team += TANK + TANK_HEALTH * trial.tanks[seat].hp / setup.crews[seat].start.hp
    return team


@inline
def _worth_if_won(setup: Setup, trial: State) -> float:
    """Tanks never heal, so no later position is worth more than this."""
    return WON + 0.1 * _team(setup, trial) - 10 * trial.turn


@inline
def _evaluate(setup: Setup, mind: Mind, trial: State) -> float:
    """Score a position with the tanks to move, in hit points of the robot."""
    if trial.ending == Ending.DESTROYED:
        return _worth_if_won(setup, trial)
    robot, team = trial.robot, _team(setup, trial)
    if trial.ending == Ending.ESCAPED:
        return LOST - robot.hp + 0.1 * team
    aim, prospects = aim_map(setup, mind, mind.now, robot), 0.0
    for seat in range(setup.tank_count):
        tank = trial.tanks[seat]
        if tank.hp > 0:
            to_aim = wide(aim.actions[pose_of(tank)])
            shots = 0 if tank.stunned else max(setup.tank_actions - to_aim, 0)
            prospects += SHOT_NEXT_TURN * shots + ACTION_FROM_A_SHOT * (min(to_aim, 8) - 8)
            prospects += TANK_AHEAD_OF_ROBOT * (tank.row >= robot.row)
    prospects += ROW_TO_GO * (setup.height - robot.row) + ROBOT_TURNED_AWAY * (
        robot.facing != SOUTH
    )
    return team + prospects - robot.hp

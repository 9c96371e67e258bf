"""A bot's go: it looks around, launches, and then moves its robots, the oldest first."""

from tuner.engine.kernel import inline, rule
from tuner.engine.tasks import NO_MOVE
from tuner.games.robotron.bots.launches import draw_for_a_forced_landing, pick_landing, use_launch
from tuner.games.robotron.bots.mind import NO_GO, Mind, any_order, in_order
from tuner.games.robotron.bots.outlook import danger_to, look_around
from tuner.games.robotron.bots.plans import first_move, make_plan, next_step
from tuner.games.robotron.bots.routes import chart_routes
from tuner.games.robotron.bots.scripts import follow_script
from tuner.games.robotron.rules.goes import is_free
from tuner.games.robotron.rules.launching import has_launch
from tuner.games.robotron.settings import CORNERS
from tuner.games.robotron.state import END_GO, LANDING, MOVING, NOWHERE, RANKS, Setup, State


@rule
def sit_down(setup: Setup, state: State, mind: Mind) -> None:
    """Get ready. A game that is played on keeps the bots' random draws, and a new one has its
    own."""
    if not mind.charted:
        chart_routes(setup, mind)
    mind.go = NO_GO
    for seat in range(setup.players):
        mind.built[seat], mind.next_order[seat] = -1, setup.seats[seat].first_order


@inline
def forget(mind: Mind, seat: int) -> None:
    """Make the bot look around afresh, and stop a robot that somebody else has set moving."""
    mind.go, mind.plan.steps, mind.built[seat] = NO_GO, 0, -1


@inline
def choose(setup: Setup, state: State, mind: Mind, seat: int) -> int:
    if state.stage == MOVING:
        return next_step(mind.plan)
    if setup.seats[seat].scripted:
        return follow_script(setup, state, mind)
    if mind.go != state.next_go or mind.launches_seen < CORNERS or mind.built[seat] >= 0:
        move = _launch(setup, state, mind)
        if move != NO_MOVE:
            return move
    return _move(setup, state, mind)


@rule
def _launch(setup: Setup, state: State, mind: Mind) -> int:
    """Choose the next launch, or `NO_MOVE` once the bot has been to every corner."""
    if state.stage != LANDING:
        draw_for_a_forced_landing(state, mind)
    if mind.go != state.next_go:
        look_around(setup, state, mind)
        mind.go, mind.order, mind.launches_seen = state.next_go, any_order(state), 0
        mind.next_robot = state.seat * RANKS
        if state.stage == LANDING:
            mind.danger, mind.slips = danger_to(state, mind, state.launch.corner), False
    if state.stage == LANDING:
        return pick_landing(setup, state, mind)
    while mind.launches_seen < CORNERS:
        corner = in_order(mind.order, mind.launches_seen)
        mind.launches_seen += 1
        if has_launch(state, corner):
            move = use_launch(setup, state, mind, corner)
            if move != NO_MOVE:
                return move
    return NO_MOVE


@inline
def _move(setup: Setup, state: State, mind: Mind) -> int:
    """Move the next robot that has a plan or, if only one may move, the one with most to gain."""
    if state.armies[state.seat].headquarters > mind.held and not setup.one_move:
        look_around(setup, state, mind)
    plan, best = mind.plan, mind.best
    best.partner, best.steps, best.gain = NOWHERE, 0, 0.0
    while mind.next_robot <= state.last_free:
        who = mind.next_robot
        mind.next_robot += 1
        if is_free(setup, state, state.robots[who]):
            make_plan(setup, state, mind, who)
            if not setup.one_move:
                if plan.partner | plan.steps:
                    return first_move(state, plan)
            elif plan.gain > best.gain:
                mind.best = plan
    mind.plan = best
    return first_move(state, plan) if plan.partner | plan.steps else END_GO

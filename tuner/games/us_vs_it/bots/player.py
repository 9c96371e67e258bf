"""A tank player of any skill: how hard it thinks this turn, and the slips that follow."""

from tuner.engine.kernel import inline, rule
from tuner.engine.streams import below, uniform
from tuner.games.us_vs_it.bots.aiming import study
from tuner.games.us_vs_it.bots.instinct import ANYWHERE, first_thought, look_out, place
from tuner.games.us_vs_it.bots.mind import NO_PLAN, Mind
from tuner.games.us_vs_it.bots.scripts import scripted_plan
from tuner.games.us_vs_it.bots.search import search_line_up, search_plan
from tuner.games.us_vs_it.rules.senses import pose_of
from tuner.games.us_vs_it.rules.tanks import put
from tuner.games.us_vs_it.state import NOBODY, TANK_WHIMS, Phase, Setup, State, TankAction

WHIMSY = 2.5
"""How many actions from the best square a player may start, for no reason."""


@inline
def sit_down(setup: Setup, state: State, mind: Mind) -> None:
    if not mind.studied:
        study(setup, mind)
    mind.guessed_in = 0
    forget(mind, NOBODY)


@inline
def forget(mind: Mind, seat: int) -> None:
    mind.plan, mind.lined_up = NO_PLAN, 0


@inline
def choose(setup: Setup, state: State, mind: Mind, seat: int) -> int:
    """The tanks line up by one plan, and each then plans a go at a time."""
    if state.phase == Phase.LINING_UP:
        if not mind.lined_up:
            _plan_line_up(setup, mind, state)
        return mind.line_up[seat]
    plan, taken = mind.plan, setup.tank_actions - state.go.actions_left
    if taken == 0 or plan == NO_PLAN:
        if setup.crews[seat].scripted:
            plan = scripted_plan(setup, state, seat) >> 3 * taken
        else:
            plan = _plan_go(setup, mind, state, seat)
    mind.plan = plan >> 3
    return plan & 7


@rule
def _plan_line_up(setup: Setup, mind: Mind, state: State) -> None:
    """The tanks are tried on the board, and taken off it again."""
    waiting, searchers, leader = 0, 0, NOBODY
    for seat in range(setup.tank_count):
        if state.tanks[seat].column == 0:
            crew, waiting = setup.crews[seat], waiting | 1 << seat
            slipped = _happens(state, seat, crew.slips)
            place(setup, mind, state, seat, ANYWHERE if slipped else WHIMSY)
            if _happens(state, seat, crew.foresight):
                searchers, leader = searchers | 1 << seat, seat
    if searchers:
        search_line_up(setup, mind, state, searchers, leader)
    for seat in range(setup.tank_count):
        if waiting >> seat & 1:
            mind.line_up[seat] = pose_of(state.tanks[seat])
            put(state.tanks[seat], 0)
    mind.lined_up = 1


@inline
def _plan_go(setup: Setup, mind: Mind, state: State, seat: int) -> int:
    crew = setup.crews[seat]
    careful = _happens(state, seat, crew.care)
    # The table makes one guess a turn, and shares it.
    if careful and mind.guessed_in != state.turn:
        mind.guessed_in = state.turn
        look_out(setup, mind, state, seat, mind.expected)
    if careful and _happens(state, seat, crew.foresight):
        plan = search_plan(setup, mind, state, seat)
    else:
        plan = first_thought(setup, mind, state, seat, careful, mind.expected)
    for shift in range(0, 3 * setup.tank_actions, 3):
        if _happens(state, seat, crew.slips):
            action = TankAction.SHOOT + below(state.luck, TANK_WHIMS + seat, 4)
            plan = plan & ~(7 << shift) | action << shift
    return plan


@inline
def _happens(state: State, seat: int, chance: float) -> bool:
    return chance == 1 or (chance > 0 and uniform(state.luck, TANK_WHIMS + seat) < chance)

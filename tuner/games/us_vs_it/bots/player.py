"""A tank player of any skill: how hard it thinks this turn, and the slips that follow."""

import numpy as np

from tuner.engine.grid import forward
from tuner.engine.kernel import inline, rule, wide
from tuner.engine.streams import below, uniform
from tuner.games.us_vs_it.bots.aiming import study
from tuner.games.us_vs_it.bots.arming import armed
from tuner.games.us_vs_it.bots.driving import look_out
from tuner.games.us_vs_it.bots.held_out import held_out_plan
from tuner.games.us_vs_it.bots.heuristic import ANYWHERE, heuristic_plan, place
from tuner.games.us_vs_it.bots.mind import NO_PLAN, Mind
from tuner.games.us_vs_it.bots.posts import by_post
from tuner.games.us_vs_it.bots.scripts import scripted_plan, scripted_to_go_later
from tuner.games.us_vs_it.bots.search import search_line_up, search_plan
from tuner.games.us_vs_it.bots.seating import seat_players
from tuner.games.us_vs_it.bots.styles import Family, LineUp
from tuner.games.us_vs_it.bots.weights import place_by_style, place_near
from tuner.games.us_vs_it.rules.senses import pose_of, shot_range, tank_on
from tuner.games.us_vs_it.rules.tanks import is_still_to_go, may_put_off, put
from tuner.games.us_vs_it.state import (
    BITS,
    MASK,
    NOBODY,
    TANK_NOISE,
    Phase,
    Setup,
    State,
    TankAction,
)

NOISE = 2.5
"""A player may start this many actions from the best square, for no reason."""


@inline
def sit_down(setup: Setup, state: State, mind: Mind) -> None:
    if not mind.studied:
        study(setup, mind)
    mind.guessed_in = 0
    seat_players(setup, state, mind)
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
    if setup.any_order and _goes_later(setup, state, seat):
        return TankAction.LATER.value
    plan, taken = mind.plan, setup.tank_actions - state.go.actions_left
    if taken == 0 or plan == NO_PLAN:
        if setup.crews[seat].scripted:
            plan = scripted_plan(setup, state, seat) >> BITS * taken
        else:
            plan = _plan_go(setup, mind, state, seat)
    mind.plan = plan >> BITS
    return plan & MASK


@rule
def _goes_later(setup: Setup, state: State, seat: int) -> bool:
    """A tank with no shot lets the one in its way go first."""
    if not may_put_off(setup, state):
        return False
    if setup.crews[seat].scripted:
        return scripted_to_go_later(setup, state, seat)
    tank = state.tanks[seat]
    column, row = forward(tank.column, tank.row, tank.facing, 1)
    other = tank_on(setup, state, column, row)
    has_a_shot = shot_range(setup, state.robot, tank.column, tank.row, tank.facing) > 0
    return other > seat and is_still_to_go(state, other) and not has_a_shot


@rule
def _plan_line_up(setup: Setup, mind: Mind, state: State) -> None:
    """The tanks are tried on the board, and taken off it again."""
    waiting, searchers, leader = 0, 0, NOBODY
    for seat in range(setup.tank_count):
        if state.tanks[seat].column == 0:
            crew, waiting = setup.crews[seat], waiting | 1 << seat
            slipped = _happens(state, seat, crew.slips)
            _place(setup, mind, state, seat, slipped)
            is_standard = mind.sitters[seat].lines_up == LineUp.NEAR_A_SHOT
            if is_standard and _happens(state, seat, crew.foresight):
                searchers, leader = searchers | 1 << seat, seat
    if searchers:
        search_line_up(setup, mind, state, searchers, leader)
    for seat in range(setup.tank_count):
        if waiting >> seat & 1:
            mind.line_up[seat] = pose_of(state.tanks[seat])
            put(state.tanks[seat], 0)
    mind.lined_up = 1


@inline
def _place(setup: Setup, mind: Mind, state: State, seat: int, slipped: bool) -> None:
    way = mind.sitters[seat].lines_up
    anywhere = slipped or way == LineUp.ANYWHERE
    if anywhere or way == LineUp.NEAR_A_SHOT:
        place(setup, mind, state, seat, ANYWHERE if anywhere else NOISE)
    elif way == LineUp.BY_WEIGHTS:
        # Tanks take the two sides in turn, and the table's luck says which comes first.
        side = 1 - 2 * (seat + wide(state.table_luck[0] >> np.uint64(63)) & 1)
        place_by_style(setup, mind, state, seat, side)
    else:
        stray = uniform(state.luck, TANK_NOISE + seat)
        place_near(setup, mind, state, seat, 0.5 + (seat + stray) * setup.width / setup.tank_count)


@inline
def _plan_go(setup: Setup, mind: Mind, state: State, seat: int) -> int:
    sitter = mind.sitters[seat]
    if sitter.family >= Family.CHECKLIST:
        plan = armed(setup, mind, state, seat, held_out_plan(setup, mind, state, seat))
    else:
        plan = _weigh_up(setup, mind, state, seat)
    for shift in range(0, BITS * setup.tank_actions, BITS):
        if _happens(state, seat, sitter.slips):
            action = setup.choices[below(state.luck, TANK_NOISE + seat, setup.choice_count)]
            plan = plan & ~(MASK << shift) | action << shift
    return plan


@inline
def _weigh_up(setup: Setup, mind: Mind, state: State, seat: int) -> int:
    crew = setup.crews[seat]
    careful = _happens(state, seat, crew.care)
    # The table makes one guess a turn, and shares it.
    if careful and mind.guessed_in != state.turn:
        mind.guessed_in = state.turn
        look_out(setup, mind, state, seat, mind.expected)
    if careful and _happens(state, seat, crew.foresight):
        return search_plan(setup, mind, state, seat)
    if mind.sitters[seat].family > Family.WEIGHTED:
        return by_post(setup, mind, state, seat, careful)
    return heuristic_plan(setup, mind, state, seat, careful, mind.expected)


@inline
def _happens(state: State, seat: int, chance: float) -> bool:
    return chance == 1 or (chance > 0 and uniform(state.luck, TANK_NOISE + seat) < chance)

"""A robot's turn in the setup: its usual steps, and what each of them sets off."""

from tuner.engine.grid import forward, turned
from tuner.engine.kernel import inline, rule
from tuner.games.us_vs_it import state as battle
from tuner.games.us_vs_it.arena.rules.views import (
    hit_anybody,
    look_around,
    on_rival_mine,
    pass_on,
    record_in,
    show,
)
from tuner.games.us_vs_it.arena.state import Setup, Side, State
from tuner.games.us_vs_it.rules.log import note
from tuner.games.us_vs_it.rules.robot import (
    NO_ORDER,
    begin_turn,
    carry_out,
    end_turn,
    goes_round,
    out_of_actions,
    triggered_order,
)
from tuner.games.us_vs_it.rules.senses import square_at
from tuner.games.us_vs_it.rules.weapons import set_off_mines, strike
from tuner.games.us_vs_it.state import EXPLOSION, NOBODY, ROBOT, Action, Happening

IDLE, ACTED, MOVED, TURNED_BACK, PUSHED = range(5)
"""What came of a step. A turn or a repair is `MOVED`, and any move by one that pushes `PUSHED`."""


@rule
def take_turn(setup: Setup, state: State, place: int) -> None:
    """Play the turn of the robot at this place in the turn order."""
    seat = state.turn_order[place]
    own, view = setup.setups[seat], state.views[seat]
    record_in(state, seat)
    begin_turn(own, view)
    going = True
    while going:
        going = _down_the_list(setup, state, place)
        record_in(state, seat)
        going = going and goes_round(own, view)
    end_turn(view)
    # Until its next turn its shields work, and it remembers what hurts it.
    view.tanks_moving = 1


@inline
def _down_the_list(setup: Setup, state: State, place: int) -> bool:
    """Run the robot's steps once. Return False if something ends its turn on the way."""
    seat = state.turn_order[place]
    view = state.views[seat]
    for step in range(setup.setups[seat].step_count):
        record_in(state, seat)
        if out_of_actions(view, step):
            return False
        result = _run_step(setup, state, seat, step)
        if result == PUSHED or (result == ACTED and hit_anybody(setup, state, seat)):
            pass_on(setup, state, seat, place)
            _explode_the_dead(setup, state)
        elif result >= MOVED:
            show(setup, state, place)
        if result != IDLE:
            check_all_mines(setup, state)
        if result == TURNED_BACK or view.robot.hp == 0 or state.standing < 2:
            return False
    return True


@inline
def _run_step(setup: Setup, state: State, seat: int, step: int) -> int:
    own, view = setup.setups[seat], state.views[seat]
    view.on_rival_mine = own.lays_mines != 0 and on_rival_mine(setup, state, seat)
    order, result = triggered_order(own, view, step), IDLE
    if order != NO_ORDER:
        action = own.orders[order].action
        moves = action == Action.MOVE
        if moves and setup.edge_turnaround and _faces_the_edge(setup.sides[seat], view):
            note(view, Happening.FIRED, ROBOT, order, 0)
            view.robot.facing = turned(view.robot.facing, 2)
            note(view, Happening.TURNED_BACK, ROBOT, 0, 0)
            result = TURNED_BACK
        elif carry_out(own, view, step, order):
            result = PUSHED if moves and own.push >= 0 else ACTED
            turns = action == Action.ROTATE or action == Action.FACE
            if result == ACTED and (moves or turns or action == Action.REPAIR):
                result = MOVED
    return result


@inline
def _faces_the_edge(side: Side, view: battle.State) -> bool:
    column, row = forward(view.robot.column, view.robot.row, view.robot.facing, 1)
    return not (1 <= column <= side.width and 1 <= row <= side.height)


@rule
def _explode_the_dead(setup: Setup, state: State) -> None:
    """Explode the dead robots. One blast may kill another robot, which then explodes too."""
    look_around(setup, state)
    seat, standing = 0, state.standing
    while seat < setup.robots:
        view = state.views[seat]
        if view.robot.hp > 0 or state.graves[seat]:
            seat += 1
            continue
        state.standing, state.fell_among[seat] = state.standing - 1, standing
        record_in(state, seat)
        strike(setup.setups[seat], view, EXPLOSION)
        pass_on(setup, state, seat, NOBODY)
        # Off the board, the wreck cannot set off a mine of its own.
        state.graves[seat] = square_at(view.robot.column, view.robot.row)
        view.robot.column, view.robot.row = 0, 0
        look_around(setup, state)
        seat = 0


@inline
def check_all_mines(setup: Setup, state: State) -> None:
    """Mines outlive their owner. No view is refreshed between owners, so all go off together."""
    if state.standing < 2:
        return
    went_off = False
    for owner in range(setup.robots):
        view = state.views[owner]
        before = view.mine_count
        if before:
            record_in(state, owner)
            set_off_mines(setup.setups[owner], view)
        if view.mine_count < before:
            pass_on(setup, state, owner, NOBODY)
            went_off = True
    if went_off:
        _explode_the_dead(setup, state)

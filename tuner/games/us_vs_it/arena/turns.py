"""A robot's turn in the arena: its usual steps, and what each of them sets off."""

from tuner.engine.grid import forward, turned
from tuner.engine.kernel import inline, rule, wide
from tuner.games.us_vs_it.arena.state import Arena, Brawl, Side
from tuner.games.us_vs_it.arena.views import look_around, on_rival_mine, pass_on, record_in
from tuner.games.us_vs_it.log import note
from tuner.games.us_vs_it.robot import (
    NO_ORDER,
    begin_turn,
    carry_out,
    end_turn,
    out_of_actions,
    triggered_order,
)
from tuner.games.us_vs_it.senses import square_at
from tuner.games.us_vs_it.state import EXPLOSION, NOBODY, ROBOT, Action, Battle, Happening
from tuner.games.us_vs_it.weapons import set_off_mines, strike

IDLE, ACTED, TURNED_BACK = range(3)
"""What came of a step."""


@rule
def take_turn(arena: Arena, brawl: Brawl, place: int) -> None:
    """The turn of the robot at this place in the turn order."""
    seat = brawl.turn_order[place]
    setup, view = arena.setups[seat], brawl.views[seat]
    record_in(brawl, seat)
    begin_turn(setup, view)
    for step in range(setup.step_count):
        record_in(brawl, seat)
        if out_of_actions(view, step):
            break
        result = _run_step(arena, brawl, seat, step)
        if result != IDLE:
            pass_on(arena, brawl, seat, place)
            _explode_the_dead(arena, brawl)
            _check_all_mines(arena, brawl)
        if result == TURNED_BACK or view.robot.hp == 0 or brawl.standing < 2:
            break
    end_turn(view)
    # Until its next turn its shields work, and it remembers what hurts it.
    view.tanks_moving = 1


@inline
def _run_step(arena: Arena, brawl: Brawl, seat: int, step: int) -> int:
    setup, view = arena.setups[seat], brawl.views[seat]
    # A square holds one mine, so for this step a rival's mine underfoot counts as its own.
    borrowed = on_rival_mine(arena, brawl, seat)
    if borrowed:
        mine = view.mines[view.mine_count]
        mine.column, mine.row = view.robot.column, view.robot.row
    view.mine_count += borrowed
    order, result = triggered_order(setup, view, step), IDLE
    if order != NO_ORDER:
        moves = setup.orders[order].action == Action.MOVE
        if moves and arena.edge_turnaround and _faces_the_edge(arena.sides[seat], view):
            note(view, Happening.FIRED, ROBOT, order, 0)
            view.robot.facing = turned(view.robot.facing, 2)
            note(view, Happening.TURNED_BACK, ROBOT, 0, 0)
            result = TURNED_BACK
        elif carry_out(setup, view, step, order):
            result = ACTED
    view.mine_count -= borrowed
    return result


@inline
def _faces_the_edge(side: Side, view: Battle) -> bool:
    column, row = forward(view.robot.column, view.robot.row, view.robot.facing, 1)
    return not (1 <= column <= side.width and 1 <= row <= side.height)


@rule
def _explode_the_dead(arena: Arena, brawl: Brawl) -> None:
    """One blast may kill another robot, which then explodes too."""
    look_around(arena, brawl)
    seat = 0
    while seat < arena.robots:
        view = brawl.views[seat]
        if view.robot.hp > 0 or brawl.graves[seat]:
            seat += 1
            continue
        brawl.standing -= 1
        record_in(brawl, seat)
        strike(arena.setups[seat], view, wide(EXPLOSION))
        pass_on(arena, brawl, seat, wide(NOBODY))
        # Off the board, the wreck cannot set off a mine of its own.
        brawl.graves[seat] = square_at(view.robot.column, view.robot.row)
        view.robot.column, view.robot.row = 0, 0
        look_around(arena, brawl)
        seat = 0


@inline
def _check_all_mines(arena: Arena, brawl: Brawl) -> None:
    """Mines outlive their owner. No view is refreshed between owners, so all go off together."""
    if brawl.standing < 2:
        return
    went_off = False
    for owner in range(arena.robots):
        view = brawl.views[owner]
        before = view.mine_count
        if before:
            record_in(brawl, owner)
            set_off_mines(arena.setups[owner], view)
        if view.mine_count < before:
            pass_on(arena, brawl, owner, wide(NOBODY))
            went_off = True
    if went_off:
        _explode_the_dead(arena, brawl)

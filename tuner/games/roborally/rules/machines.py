"""What the factory floor does after the cards: belts, pushers, gears and crushers."""

from tuner.engine.grid import turned
from tuner.engine.kernel import inline, rule, wide
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.rules.log import note
from tuner.games.roborally.rules.moving import destroy, push, slide, under, walled
from tuner.games.roborally.state import (
    BELT_STEPS,
    CRUSHERS,
    GEARS,
    LOWEST_BIT,
    MACHINES,
    NOBODY,
    PUSHERS,
    STILL,
    Setup,
    State,
)


@inline
def next_machine(setup: Setup, state: State, first: int) -> int:
    """Find the first machine from this one on that has a robot to work on, or `MACHINES`."""
    works = 0
    for seat in range(setup.seats):
        works |= under(setup, state, seat).works
    works = works >> state.register * MACHINES & (1 << MACHINES) - 1 | 1 << MACHINES
    return first + wide(LOWEST_BIT[works >> first])


@rule
def run(setup: Setup, state: State, machine: int) -> None:
    moving = wide(0)
    for seat in range(setup.seats):
        robot, square = state.robots[seat], under(setup, state, seat)
        robot.carried = STILL
        if not square.works >> state.register * MACHINES + machine & 1:
            continue
        if machine == GEARS:
            robot.facing = turned(robot.facing, square.gear)
            note(state, Happening.GEARED, seat, 0, 0)
        elif machine == CRUSHERS:
            destroy(state, seat, Happening.CRUSHED)
        else:
            robot.carried = square.pusher if machine == PUSHERS else square.belt
            if not walled(setup, robot.cell, robot.carried):
                moving |= 1 << seat
    if moving:
        _move_together(setup, state, moving, machine < BELT_STEPS)


@inline
def _bound_for(setup: Setup, state: State, seat: int) -> int:
    return state.robots[seat].cell + setup.floor.step[state.robots[seat].carried]


@rule
def _move_together(setup: Setup, state: State, moving: int, on_belts: bool) -> None:
    """Move the robots with a clear way at once. The others then push in order of priority, or
    stay."""
    note(state, Happening.FLOOR_MOVES, 0, 0, 0)
    rivals = _rivals(setup, state, moving) if moving & moving - 1 else 0
    clear = _with_a_clear_way(setup, state, moving & ~rivals)
    for seat in range(setup.seats):
        if clear >> seat & 1:
            way = state.robots[seat].carried
            slide(setup, state, seat, way)
            _arrive(setup, state, seat, way, on_belts)
    for place in range(setup.seats):
        seat = state.order[place]
        way = state.robots[seat].carried
        if (moving & ~clear) >> seat & 1 and way != STILL:
            may_push = setup.floor.belts_push == 1 or not (on_belts or rivals >> seat & 1 == 1)
            if may_push and push(setup, state, seat, way):
                _arrive(setup, state, seat, way, on_belts)
            else:
                note(state, Happening.HELD, seat, 0, 0)


@inline
def _rivals(setup: Setup, state: State, moving: int) -> int:
    """Find the robots that are bound for the same cell as another, or meet another head on."""
    rivals = 0
    for seat in range(setup.seats):
        for other in range(seat):
            if moving >> seat & moving >> other & 1:
                mine, theirs = _bound_for(setup, state, seat), _bound_for(setup, state, other)
                head_on = mine == state.robots[other].cell and theirs == state.robots[seat].cell
                if mine == theirs or head_on:
                    rivals |= 1 << seat | 1 << other
    return rivals


@inline
def _with_a_clear_way(setup: Setup, state: State, clear: int) -> int:
    """Strike out each robot behind one that is not leaving. A full ring is left, so it advances."""
    before = 0
    while clear != before:
        before = clear
        for seat in range(setup.seats):
            if clear >> seat & 1:
                ahead = state.occupant[_bound_for(setup, state, seat)]
                if ahead != NOBODY and not clear >> ahead & 1:
                    clear &= ~(1 << seat)
    return clear


@rule
def _arrive(setup: Setup, state: State, seat: int, way: int, on_belts: bool) -> None:
    """End a robot's ride. It turns only if carried onto a belt that points 90 degrees away."""
    robot, square = state.robots[seat], under(setup, state, seat)
    if on_belts and square.curved and (square.belt - way) & 1:
        robot.facing = turned(robot.facing, square.belt - way)
    if robot.cell:
        note(state, Happening.CARRIED if on_belts else Happening.SHOVED, seat, 0, 0)

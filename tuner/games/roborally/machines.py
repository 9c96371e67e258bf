"""What the factory floor does after the cards: belts, pushers, gears and crushers."""

from tuner.engine.grid import turned
from tuner.engine.kernel import inline, rule
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.log import note
from tuner.games.roborally.moving import destroy, push, slide, under, walled
from tuner.games.roborally.state import BELT_STEPS, NOBODY, STILL, Race

PUSHERS, GEARS, CRUSHERS, MACHINES = range(BELT_STEPS, BELT_STEPS + 4)
"""In the order in which they run, after the steps of the belts."""


@rule
def run(race: Race, machine: int) -> None:
    moving = 0
    for seat in range(race.setup.seats):
        robot, square = race.robots[seat], under(race, seat)
        robot.carried = STILL
        if machine < BELT_STEPS:
            if square.speed & race.floor.belt_steps[machine]:
                robot.carried = square.belt
        elif machine == PUSHERS:
            if square.pushes_in >> race.register & 1:
                robot.carried = square.pusher
        elif machine == GEARS:
            if square.gear:
                robot.facing = turned(robot.facing, square.gear)
                note(race, Happening.GEARED, seat, 0, 0)
        elif square.crushes_in >> race.register & 1:
            destroy(race, seat, Happening.CRUSHED)
        if robot.carried != STILL and not walled(race, robot.cell, robot.carried):
            moving |= 1 << seat
    if moving:
        _move_together(race, moving, machine < BELT_STEPS)


@inline
def _bound_for(race: Race, seat: int) -> int:
    return race.robots[seat].cell + race.floor.step[race.robots[seat].carried]


@rule
def _move_together(race: Race, moving: int, on_belts: bool) -> None:
    """Those with a clear way go at once. The others then push in order of priority, or stay."""
    note(race, Happening.FLOOR_MOVES, 0, 0, 0)
    rivals = _rivals(race, moving)
    clear = _with_a_clear_way(race, moving & ~rivals)
    for seat in range(race.setup.seats):
        if clear >> seat & 1:
            way = race.robots[seat].carried
            slide(race, seat, way)
            _arrive(race, seat, way, on_belts)
    for place in range(race.setup.seats):
        seat = race.order[place]
        way = race.robots[seat].carried
        if (moving & ~clear) >> seat & 1 and way != STILL:
            may_push = race.floor.belts_push == 1 or not (on_belts or rivals >> seat & 1 == 1)
            if may_push and push(race, seat, way):
                _arrive(race, seat, way, on_belts)
            else:
                note(race, Happening.HELD, seat, 0, 0)


@inline
def _rivals(race: Race, moving: int) -> int:
    """Those bound for the same cell as another, or meeting another head on."""
    rivals = 0
    for seat in range(race.setup.seats):
        for other in range(seat):
            if moving >> seat & moving >> other & 1:
                mine, theirs = _bound_for(race, seat), _bound_for(race, other)
                head_on = mine == race.robots[other].cell and theirs == race.robots[seat].cell
                if mine == theirs or head_on:
                    rivals |= 1 << seat | 1 << other
    return rivals


@inline
def _with_a_clear_way(race: Race, clear: int) -> int:
    """Strike out each robot behind one that is not leaving. A full ring is left, so it advances."""
    before = 0
    while clear != before:
        before = clear
        for seat in range(race.setup.seats):
            if clear >> seat & 1:
                ahead = race.occupant[_bound_for(race, seat)]
                if ahead != NOBODY and not clear >> ahead & 1:
                    clear &= ~(1 << seat)
    return clear


@rule
def _arrive(race: Race, seat: int, way: int, on_belts: bool) -> None:
    """A robot turns only when a belt carries it onto one that points 90 degrees away."""
    robot, square = race.robots[seat], under(race, seat)
    if on_belts and square.curved and (square.belt - way) & 1:
        robot.facing = turned(robot.facing, square.belt - way)
    if robot.cell:
        note(race, Happening.CARRIED if on_belts else Happening.SHOVED, seat, 0, 0)

"""How a robot moves and pushes. The edition decides what becomes of one that is destroyed."""

from tuner.engine.grid import turned
from tuner.engine.kernel import inline, rule, wide
from tuner.games.roborally.cards import BACK, QUARTERS, STEPS
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.rules.log import note
from tuner.games.roborally.rules.packed import nibble
from tuner.games.roborally.state import (
    NOBODY,
    NOWHERE,
    STILL,
    Floor,
    Robot,
    Setup,
    Square,
    State,
    Tile,
)


@inline
def under(setup: Setup, state: State, seat: int) -> Square:
    """Return the square under a robot, which is an empty one if it is off the board."""
    return setup.floor.squares[state.robots[seat].cell]


@inline
def walled(setup: Setup, cell: int, facing: int) -> bool:
    return setup.floor.squares[cell].walls >> facing & 1 == 1


@inline
def can_stand(setup: Setup, cell: int) -> bool:
    return setup.floor.squares[cell].tile > Tile.PIT


@rule
def jump(floor: Floor, cell: int, facing: int, action: int) -> int:
    """Find where a card would end with nothing in its way, or `NOWHERE` if no robot can stand
    there."""
    step = floor.step[turned(facing, 2 if action == BACK else 0)]
    for _ in range(STEPS[action]):
        cell += step
        if floor.squares[cell].tile == Tile.OUTSIDE:
            return NOWHERE
    return cell if STEPS[action] and floor.squares[cell].tile > Tile.PIT else NOWHERE


@inline
def put(setup: Setup, state: State, seat: int, cell: int) -> None:
    state.robots[seat].cell, state.occupant[cell] = cell, seat
    state.traffic[cell] += 1
    state.flags_entered |= wide(state.flags_at[cell])


@inline
def vacate(state: State, seat: int) -> None:
    # When robots move together, the one behind may have taken the cell already.
    if state.occupant[state.robots[seat].cell] == seat:
        state.occupant[state.robots[seat].cell] = NOBODY


@rule
def destroy(state: State, seat: int, how: Happening) -> None:
    robot = state.robots[seat]
    vacate(state, seat)
    robot.grave, robot.cell = robot.cell, NOWHERE
    robot.steps_left, robot.carried = 0, STILL
    robot.deaths += 1
    state.graves[robot.grave] += 1
    state.fallen |= 1 << seat
    note(state, how, seat, robot.grave, 0)


@rule
def slide(setup: Setup, state: State, seat: int, facing: int) -> None:
    """Move a robot one cell, with nothing in the way. A pit or the edge takes it at once."""
    robot = state.robots[seat]
    there = robot.cell + setup.floor.step[facing]
    if setup.floor.squares[there].tile == Tile.OUTSIDE:
        destroy(state, seat, Happening.FALLS_OFF)
        return
    vacate(state, seat)
    put(setup, state, seat, there)
    _drop(setup, state, seat)


@inline
def _drop(setup: Setup, state: State, seat: int) -> None:
    robot = state.robots[seat]
    if under(setup, state, seat).tile == Tile.PIT and not (robot.hovers and robot.steps_left):
        destroy(state, seat, Happening.FALLS_IN)


@inline
def end_of_line(setup: Setup, state: State, cell: int, facing: int) -> int:
    """Return the cell beyond the line of robots that starts here, or `NOWHERE` if a wall closes
    it."""
    while state.occupant[cell] != NOBODY:
        if walled(setup, cell, facing):
            return NOWHERE
        cell += setup.floor.step[facing]
    return cell


@rule
def push(setup: Setup, state: State, seat: int, facing: int) -> bool:
    """Move a robot one cell, and the whole line ahead of it. A wall stops them all."""
    here, step = state.robots[seat].cell, setup.floor.step[facing]
    end = end_of_line(setup, state, here, facing)
    if end == NOWHERE:
        return False
    for cell in range(end - step, here, -step):
        other = state.occupant[cell]
        state.robots[other].carried = STILL
        state.shoved |= 1 << other
        note(state, Happening.PUSHES, seat, other, 0)
        slide(setup, state, other, facing)
    slide(setup, state, seat, facing)
    return True


@inline
def start_card(state: State, seat: int, action: int) -> None:
    """Start a card. A turn is over at once, and a move leaves steps for `take_step`."""
    robot = state.robots[seat]
    robot.facing = turned(robot.facing, wide(QUARTERS[action]))
    robot.steps_left, state.shoved = wide(STEPS[action]), 0
    robot.route = 2 if action == BACK else 0
    note(state, Happening.CHANGES, seat, 0, 0)


@inline
def next_way(robot: Robot) -> int:
    return turned(robot.facing, nibble(robot.route, robot.steps_left - 1))


@rule
def take_step(setup: Setup, state: State, seat: int) -> None:
    robot, before, way = state.robots[seat], state.shoved, next_way(state.robots[seat])
    robot.steps_left -= 1
    if push(setup, state, seat, way):
        note(state, Happening.CHANGES, seat, 0, 0)
    else:
        robot.steps_left = 0
        note(state, Happening.STOPPED, seat, 0, 0)
        _drop(setup, state, seat)
    if state.shoved and not before:
        state.pushes += 1


@inline
def play_card(setup: Setup, state: State, seat: int, action: int) -> None:
    start_card(state, seat, action)
    while state.robots[seat].steps_left:
        take_step(setup, state, seat)


@rule
def sort_by_priority(setup: Setup, state: State) -> None:
    """Sort the robots by priority, and by seat on a tie."""
    for seat in range(setup.seats):
        place = seat
        while place and state.robots[state.order[place - 1]].priority < state.robots[seat].priority:
            state.order[place] = state.order[place - 1]
            place -= 1
        state.order[place] = seat


@inline
def squares_apart(setup: Setup, cell: int, other: int) -> int:
    here, there = setup.floor.squares[cell], setup.floor.squares[other]
    return abs(here.column - there.column) + abs(here.row - there.row)

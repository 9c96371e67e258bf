"""How a robot moves and pushes. The edition decides what becomes of one that is destroyed."""

from tuner.engine.grid import turned
from tuner.engine.kernel import inline, rule, wide
from tuner.games.roborally.cards import BACK, QUARTERS, STEPS
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.log import note
from tuner.games.roborally.state import NOBODY, NOWHERE, STILL, Race, Square, Tile


@inline
def under(race: Race, seat: int) -> Square:
    """For a robot that is off the board, a square with nothing on it."""
    return race.floor.squares[race.robots[seat].cell]


@inline
def walled(race: Race, cell: int, facing: int) -> bool:
    return race.floor.squares[cell].walls >> facing & 1 == 1


@inline
def can_stand(race: Race, cell: int) -> bool:
    return race.floor.squares[cell].tile > Tile.PIT


@inline
def put(race: Race, seat: int, cell: int) -> None:
    race.robots[seat].cell, race.occupant[cell] = cell, seat
    race.traffic[cell] += 1
    race.flags_entered |= 1 << race.floor.squares[cell].flag >> 1


@inline
def vacate(race: Race, seat: int) -> None:
    # When robots move together, the one behind may have taken the cell already.
    if race.occupant[race.robots[seat].cell] == seat:
        race.occupant[race.robots[seat].cell] = NOBODY


@rule
def destroy(race: Race, seat: int, how: Happening) -> None:
    robot = race.robots[seat]
    vacate(race, seat)
    robot.grave, robot.cell = robot.cell, NOWHERE
    robot.steps_left, robot.carried = 0, STILL
    robot.deaths += 1
    race.graves[robot.grave] += 1
    race.fallen |= 1 << seat
    note(race, how, seat, robot.grave, 0)


@rule
def slide(race: Race, seat: int, facing: int) -> None:
    """One cell, with nothing in the way. A pit or the edge takes the robot at once."""
    robot = race.robots[seat]
    there = robot.cell + race.floor.step[facing]
    if race.floor.squares[there].tile == Tile.OUTSIDE:
        destroy(race, seat, Happening.FALLS_OFF)
        return
    vacate(race, seat)
    put(race, seat, there)
    _drop(race, seat)


@inline
def _drop(race: Race, seat: int) -> None:
    robot = race.robots[seat]
    if under(race, seat).tile == Tile.PIT and not (robot.hovers and robot.steps_left):
        destroy(race, seat, Happening.FALLS_IN)


@inline
def end_of_line(race: Race, cell: int, facing: int) -> int:
    """The cell beyond the line of robots that starts here, or `NOWHERE` if a wall closes it."""
    while race.occupant[cell] != NOBODY:
        if walled(race, cell, facing):
            return NOWHERE
        cell += race.floor.step[facing]
    return cell


@rule
def push(race: Race, seat: int, facing: int) -> bool:
    """Move a robot one cell, and the whole line ahead of it. A wall stops them all."""
    here, step = race.robots[seat].cell, race.floor.step[facing]
    end = end_of_line(race, here, facing)
    if end == NOWHERE:
        return False
    for cell in range(end - step, here, -step):
        other = race.occupant[cell]
        race.robots[other].carried = STILL
        race.shoved |= 1 << other
        note(race, Happening.PUSHES, seat, other, 0)
        slide(race, other, facing)
    slide(race, seat, facing)
    return True


@inline
def start_card(race: Race, seat: int, action: int) -> None:
    """A turn is over at once. A move leaves steps for `take_step`."""
    robot = race.robots[seat]
    robot.facing = turned(robot.facing, wide(QUARTERS[action]))
    robot.steps_left, race.shoved = wide(STEPS[action]), 0
    note(race, Happening.CHANGES, seat, 0, 0)


@rule
def take_step(race: Race, seat: int, action: int) -> int:
    """Returns a bit for each robot that this card has now pushed for the first time."""
    robot, before = race.robots[seat], race.shoved
    robot.steps_left -= 1
    if push(race, seat, turned(robot.facing, 2 if action == BACK else 0)):
        note(race, Happening.CHANGES, seat, 0, 0)
    else:
        robot.steps_left = 0
        note(race, Happening.STOPPED, seat, 0, 0)
        _drop(race, seat)
    if race.shoved and not before:
        race.pushes += 1
    return race.shoved & ~before


@inline
def play_card(race: Race, seat: int, action: int) -> None:
    start_card(race, seat, action)
    while race.robots[seat].steps_left:
        take_step(race, seat, action)


@rule
def sort_by_priority(race: Race) -> None:
    """Ties go by seat."""
    for seat in range(race.setup.seats):
        place = seat
        while place and race.robots[race.order[place - 1]].priority < race.robots[seat].priority:
            race.order[place] = race.order[place - 1]
            place -= 1
        race.order[place] = seat


@inline
def squares_apart(race: Race, cell: int, other: int) -> int:
    stride = race.floor.stride
    return abs(cell % stride - other % stride) + abs(cell // stride - other // stride)

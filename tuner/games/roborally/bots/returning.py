"""Where a robot comes back after it was destroyed, and which way it faces."""

from tuner.engine.kernel import inline, rule
from tuner.engine.streams import below
from tuner.games.roborally.bots.foresight import best_pose, to_go
from tuner.games.roborally.bots.planning import happens
from tuner.games.roborally.bots.records import Atlas
from tuner.games.roborally.moving import can_stand, put, squares_apart
from tuner.games.roborally.state import BOTS, CUT_OFF, NOBODY, NOWHERE, Race


@rule
def come_back(race: Race, atlas: Atlas, seat: int, cell: int) -> None:
    """On this cell if it is free. A scripted robot faces as it did at the start."""
    robot, entry = race.robots[seat], race.setup.entries[seat]
    put(race, seat, cell if race.occupant[cell] == NOBODY else _nearby(race, atlas, seat, cell))
    if entry.scripted:
        robot.facing = entry.facing
    elif happens(race, seat, entry.mind.whim + entry.mind.slip):
        robot.facing = below(race.luck, BOTS + seat, 4)
    else:
        robot.facing = best_pose(atlas, robot.reached, robot.cell) & 3


@inline
def _nearby(race: Race, atlas: Atlas, seat: int, taken: int) -> int:
    """The best of the nearest free cells, leaving out any that are walled off from the race."""
    flags, chooses = race.robots[seat].reached, not race.setup.entries[seat].scripted
    best, least = NOWHERE, (2 * CUT_OFF, 0)
    for cell in range(race.floor.cells):
        if can_stand(race, cell) and race.occupant[cell] == NOBODY:
            apart = squares_apart(race, cell, taken)
            apart += CUT_OFF if race.floor.squares[cell].walk[flags] >= CUT_OFF else 0
            cost = to_go(atlas, flags, 0, best_pose(atlas, flags, cell)) if chooses else 0
            if (apart, cost) < least:
                best, least = cell, (apart, cost)
    return best

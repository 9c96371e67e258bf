"""The volley that ends a register. The edition turns the hits into damage afterwards."""

from tuner.engine.grid import turned
from tuner.engine.kernel import rule
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.log import note
from tuner.games.roborally.moving import under, walled
from tuner.games.roborally.state import NOBODY, Race, Tile


@rule
def fire(race: Race) -> None:
    exposed = 0
    for seat in range(race.setup.seats):
        race.robots[seat].hits = race.robots[seat].hit_for = 0
        exposed += under(race, seat).beams
    for number in range(race.floor.laser_count if exposed else 0):
        laser = race.floor.lasers[number]
        _shoot(race, NOBODY, laser.cell, laser.facing, laser.beams)
    for seat in range(race.setup.seats):
        robot = race.robots[seat]
        if robot.cell and robot.beams:
            _shoot(race, seat, robot.cell, robot.facing, robot.beams)
            if robot.rear_laser:
                _shoot(race, seat, robot.cell, turned(robot.facing, 2), robot.beams)


@rule
def _shoot(race: Race, shooter: int, source: int, facing: int, beams: int) -> None:
    rail_gun = shooter != NOBODY and race.robots[shooter].rail_gun == 1
    cell = source
    while True:
        victim = race.occupant[cell]
        if victim != NOBODY and victim != shooter:
            race.robots[victim].hits += 1
            race.robots[victim].hit_for += beams
            if shooter == NOBODY:
                note(race, Happening.BOARD_LASER, victim, source, beams)
            else:
                note(race, Happening.ROBOT_LASER, victim, shooter, beams)
            if not (rail_gun or race.floor.lasers_pierce == 1):
                return
        if walled(race, cell, facing) and not rail_gun:
            return
        cell += race.floor.step[facing]
        if race.floor.squares[cell].tile <= Tile.SOLID:
            return

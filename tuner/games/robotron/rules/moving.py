"""Moves: steps north, east, south or west, up to a robot's speed. An attack ends the move."""

from tuner.engine.kernel import inline, rule
from tuner.games.robotron.orders import MAX_STEPS
from tuner.games.robotron.rules.fighting import fight, storm
from tuner.games.robotron.rules.table import beside, corner_at, is_enemy, note, put
from tuner.games.robotron.rules.turns import is_free
from tuner.games.robotron.state import HEADQUARTERS, NOBODY, Happening, Robot, Setup, War


@inline
def speed_of(setup: Setup, robot: Robot) -> int:
    return min(setup.speeds[robot.kind] + robot.move_bonus, MAX_STEPS)


@inline
def is_target(setup: Setup, war: War, square: int) -> bool:
    """Whether it holds a robot or a headquarters that is not this player's."""
    if war.occupant[square] == HEADQUARTERS:
        return war.headquarters[corner_at(setup, square)].owner != war.seat
    return is_enemy(war, war.occupant[square])


@inline
def _is_clear(setup: Setup, war: War, who: int, path: int, steps: int) -> bool:
    """Terrain, friends and the player's own headquarters all bar the way."""
    square = war.robots[who].at
    for step in range(steps):
        square = beside(square, path >> 2 * step)
        if war.occupant[square] != NOBODY and war.occupant[square] != who:
            return is_target(setup, war, square)
    return True


@rule
def move(setup: Setup, war: War, who: int, path: int, steps: int) -> bool:
    """Follow a path, if that is allowed. It has two bits for each step's facing, lowest first."""
    robot = war.robots[who]
    allowed = is_free(setup, war, robot) and steps <= speed_of(setup, robot)
    if not (allowed and _is_clear(setup, war, who, path, steps)):
        return False
    robot.acted, start = war.turn, robot.at
    war.moves_made += 1
    for step in range(steps):
        square = beside(robot.at, path >> 2 * step)
        if war.occupant[square] == HEADQUARTERS:
            storm(setup, war, who, square)
            return True
        if war.occupant[square] != NOBODY:
            fight(setup, war, who, square)
            return True
        put(war, who, square)
    note(war, Happening.MOVED, start, robot.at, 0, 0)
    return True

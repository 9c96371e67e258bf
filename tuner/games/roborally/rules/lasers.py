"""The volley that ends a register. The edition turns the hits into damage afterwards."""

from tuner.engine.grid import turned
from tuner.engine.kernel import inline, rule, wide
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.rules.log import note
from tuner.games.roborally.rules.moving import squares_apart, under, walled
from tuner.games.roborally.state import LASER_BITS, NOBODY, Setup, State, Strike, Tile


@rule
def fire(setup: Setup, state: State) -> None:
    """Fire the lasers. A shot is followed only if there is a robot in its line."""
    lit = columns = rows = shared_columns = shared_rows = 0
    for seat in range(setup.seats):
        state.robots[seat].hits = state.robots[seat].hit_for = 0
        square = under(setup, state, seat)
        lit |= square.lasers
        shared_columns |= columns & 1 << square.column
        shared_rows |= rows & 1 << square.row
        columns, rows = columns | 1 << square.column, rows | 1 << square.row
    for number in range(setup.floor.laser_count if lit else 0):
        if lit >> number % LASER_BITS & 1:
            laser = setup.floor.lasers[number]
            _shoot(setup, state, wide(NOBODY), laser.cell, laser.facing, laser.beams)
    for seat in range(setup.seats):
        robot, square = state.robots[seat], under(setup, state, seat)
        across, along = shared_rows >> square.row, shared_columns >> square.column
        if (across if robot.facing & 1 else along) & 1 and robot.cell and robot.beams:
            _shoot(setup, state, seat, robot.cell, robot.facing, robot.beams)
            if robot.rear_laser:
                _shoot(setup, state, seat, robot.cell, turned(robot.facing, 2), robot.beams)


@rule
def _shoot(setup: Setup, state: State, shooter: int, source: int, facing: int, beams: int) -> None:
    rail_gun = shooter != NOBODY and state.robots[shooter].rail_gun == 1
    cell = source
    while True:
        victim = state.occupant[cell]
        if victim != NOBODY and victim != shooter:
            if shooter == NOBODY:
                _hit(state, victim, beams)
                note(state, Happening.BOARD_LASER, victim, source, beams)
            else:
                _shot_by(setup, state, victim, shooter, facing)
            if not (rail_gun or setup.floor.lasers_pierce == 1):
                return
        if walled(setup, cell, facing) and not rail_gun:
            return
        cell += setup.floor.step[facing]
        if setup.floor.squares[cell].tile <= Tile.SOLID:
            return


@inline
def _hit(state: State, victim: int, beams: int) -> None:
    state.robots[victim].hits += 1
    state.robots[victim].hit_for += beams


@inline
def _shot_by(setup: Setup, state: State, victim: int, shooter: int, way: int) -> None:
    robot = state.robots[shooter]
    if state.robots[victim].shielded:
        note(state, Happening.DEFLECTS, victim, shooter, 0)
        return
    note(state, Happening.ROBOT_LASER, victim, shooter, robot.beams)
    if robot.armed:
        strike = new_strike(state, shooter, victim, robot.beams)
        strike.shot, strike.way = 1, way
        strike.apart = squares_apart(setup, robot.cell, strike.cell)
    else:
        _hit(state, victim, robot.beams)
        robot.damage_dealt += robot.beams


@inline
def new_strike(state: State, seat: int, victim: int, cards: int) -> Strike:
    state.striking, strike = 1, state.robots[seat].strikes[victim]
    state.robots[seat].struck |= 1 << victim
    strike.cell, strike.cards = state.robots[victim].cell, cards
    return strike

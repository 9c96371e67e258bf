"""The flags: where they are, and who has reached them."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.rules.log import note
from tuner.games.roborally.rules.moving import squares_apart
from tuner.games.roborally.state import Floor, Setup, State


@inline
def _plant(state: State, flag: int, cell: int) -> None:
    state.flag_cells[flag] = cell
    state.flags_at[cell] = wide(state.flags_at[cell]) | 1 << flag


@inline
def set_out(setup: Setup, state: State) -> None:
    for flag in range(setup.floor.flag_count):
        state.flags_at[state.flag_cells[flag]] = 0
    for flag in range(setup.floor.flag_count):
        _plant(state, flag, setup.floor.flag_cells[flag])


@inline
def drifted(floor: Floor, flag: int, cell: int) -> int:
    """Return where a flag is after one more register. One that falls goes back to where it
    started."""
    there = floor.squares[cell].drift
    return there if there else floor.flag_cells[flag]


@rule
def ride(setup: Setup, state: State) -> None:
    """Carry the flags on the belts. Only a wall holds one up."""
    for flag in range(setup.floor.flag_count):
        here = state.flag_cells[flag]
        there, falls = drifted(setup.floor, flag, here), not setup.floor.squares[here].drift
        state.flags_at[here] = wide(state.flags_at[here]) & ~(1 << flag)
        _plant(state, flag, there)
        if there != here:
            note(state, Happening.FLAG_FALLS if falls else Happening.FLAG_RIDES, 0, there, flag + 1)


@rule
def touch(setup: Setup, state: State) -> None:
    for seat in range(setup.seats):
        robot = state.robots[seat]
        if wide(state.flags_at[robot.cell]) >> robot.reached & 1:
            robot.reached += 1
            note(state, Happening.FLAG, seat, 0, robot.reached)
            if robot.reached == setup.floor.flag_count:
                state.winner = seat


@inline
def distance(setup: Setup, state: State, cell: int, flag: int) -> int:
    """Measure the distance to a flag as the ranking does."""
    if setup.floor.riding >> flag & 1:
        return squares_apart(setup, cell, state.flag_cells[flag])
    return wide(setup.floor.squares[cell].distance[flag])

"""How the round would end if nothing more were played. Anyone at the table can work it out."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.shared_bots.cards import MAX_SLOTS
from tuner.games.shared_bots.rules.robots import copy_robot, obey
from tuner.games.shared_bots.state import (
    PUT_DOWN,
    ROBOT,
    TOOK,
    Forecast,
    Instruction,
    Programs,
    Setup,
    Tabletop,
)


@inline
def start_of(forecast: Forecast, robot: int, slot: int) -> int:
    return forecast.starts[robot * MAX_SLOTS + slot]


@inline
def rehearse(setup: Setup, forecast: Forecast, robot: int, instruction: Instruction) -> int:
    result = obey(setup, forecast.floor, forecast.floor.robots[robot], instruction)
    if result in (TOOK, PUT_DOWN):
        forecast.touched[forecast.touched_count] = forecast.floor.robots[robot].square
        forecast.touched_count += 1
    return result


@rule
def foresee(
    setup: Setup, table: Tabletop, programs: Programs, forecast: Forecast, ticks: int
) -> None:
    """Put the forecast's floor back as the real one is, and run so many instructions on it."""
    floor = forecast.floor
    for place in range(forecast.touched_count):
        floor.items[forecast.touched[place]] = table.floor.items[forecast.touched[place]]
    forecast.touched_count = 0
    for seat in range(setup.players):
        floor.scores[seat] = table.floor.scores[seat]
    for robot in range(setup.robots):
        floor.closed[floor.robots[robot].square] = 0
    for robot in range(setup.robots):
        copy_robot(floor.robots[robot], table.floor.robots[robot])
        floor.closed[floor.robots[robot].square] = ROBOT
    for tick in range(ticks):
        robot, slot = wide(setup.robot_order[tick]), wide(setup.slot_order[tick])
        forecast.starts[robot * MAX_SLOTS + slot] = floor.robots[robot].square
        rehearse(setup, forecast, robot, programs[robot].slots[slot])


@inline
def expected_square(
    setup: Setup, table: Tabletop, forecast: Forecast, robot: int, slot: int
) -> int:
    """Return the square from which this slot would run."""
    squares = 0
    for earlier in range(slot):
        squares += table.programs[robot].slots[earlier].squares
    if squares == 0:
        return table.floor.robots[robot].square
    foresee(setup, table, table.programs, forecast, wide(setup.ticks[robot * MAX_SLOTS + slot]))
    return forecast.floor.robots[robot].square

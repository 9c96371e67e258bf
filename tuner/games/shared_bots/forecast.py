"""How the round would end if nothing more were played. Anyone at the table can work it out."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.shared_bots.cards import MAX_SLOTS
from tuner.games.shared_bots.programs import copy_instruction
from tuner.games.shared_bots.robots import copy_robot, obey
from tuner.games.shared_bots.state import (
    PUT_DOWN,
    ROBOT,
    TOOK,
    Forecast,
    Instruction,
    Programs,
    Setup,
    Table,
)


@inline
def start_of(forecast: Forecast, robot: int, slot: int) -> int:
    return forecast.starts[robot * MAX_SLOTS + slot]


@rule
def copy_programs(setup: Setup, copies: Programs, programs: Programs, first: int, end: int) -> None:
    for robot in range(first, end):
        copies[robot].fallen_count = 0
        for slot in range(setup.slots):
            copy_instruction(copies[robot].slots[slot], programs[robot].slots[slot])
            copies[robot].firewalls[slot] = programs[robot].firewalls[slot]


@inline
def rehearse(setup: Setup, forecast: Forecast, robot: int, instruction: Instruction) -> None:
    result = obey(setup, forecast.floor, forecast.floor.robots[robot], instruction)
    if result in (TOOK, PUT_DOWN):
        forecast.touched[forecast.touched_count] = forecast.floor.robots[robot].square
        forecast.touched_count += 1


@rule
def foresee(setup: Setup, table: Table, forecast: Forecast) -> None:
    """Put the forecast's floor back as the real one is, and run the forecast's programs on it."""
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
    for tick in range(setup.robots * setup.slots):
        robot, slot = wide(setup.robot_order[tick]), wide(setup.slot_order[tick])
        forecast.starts[robot * MAX_SLOTS + slot] = floor.robots[robot].square
        rehearse(setup, forecast, robot, forecast.programs[robot].slots[slot])

"""Whole games of the classic edition, turn by turn. Python calls in here."""

import numpy as np
from numpy.typing import NDArray

from tuner.engine.kernel import inline, kernel, rule
from tuner.games.roborally import lasers, machines, moving, piles, racing
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.bots.records import Atlas
from tuner.games.roborally.bots.returning import come_back
from tuner.games.roborally.classic.components import DECK_SIZE, DESTROYED, RETURN_DAMAGE
from tuner.games.roborally.classic.programming import gather, program
from tuner.games.roborally.classic.state import Rally
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.log import note
from tuner.games.roborally.moving import under
from tuner.games.roborally.state import BETWEEN_REGISTERS, NOBODY, Tile


@kernel
def play(race: Rally, atlas: Atlas, results: NDArray[np.float64]) -> None:
    """Fill each column of `results` with a game of the race's batch."""
    for index in range(results.shape[1]):
        racing.line_up(race, index)
        _set_up(race)
        while racing.another_turn(race):
            _play_turn(race, atlas)
        racing.report(race, results, index)


@inline
def _set_up(race: Rally) -> None:
    race.wreck_count = 0
    for card in range(DECK_SIZE):
        piles.add(race.stock, card)
    for seat in range(race.setup.seats):
        robot, entrant = race.robots[seat], race.house.entrants[seat]
        robot.damage, robot.lives, robot.home = entrant.damage, entrant.lives, entrant.archive
        race.players[seat].announced = 0


@inline
def _awake(race: Rally, seat: int) -> bool:
    return race.robots[seat].cell > 0 and not race.players[seat].powered_down


@rule
def _play_turn(race: Rally, atlas: Atlas) -> None:
    for seat in range(race.setup.seats):
        gather(race, seat)
    for seat in range(race.setup.seats):
        if _awake(race, seat):
            program(race, atlas, seat)
    for register in range(REGISTERS):
        if race.winner == NOBODY:
            race.register = register
            _run_register(race)
    race.register = BETWEEN_REGISTERS
    if not race.floor.flags_each_register:
        racing.touch_flags(race)
    if race.winner == NOBODY:
        _repair_and_return(race, atlas)


@rule
def _run_register(race: Rally) -> None:
    for seat in range(race.setup.seats):
        priority = race.players[seat].priorities[race.register]
        race.robots[seat].priority = priority if _awake(race, seat) else 0
    moving.sort_by_priority(race)
    for place in range(race.setup.seats):
        if _awake(race, race.order[place]):
            _play(race, race.order[place])
    for machine in range(machines.MACHINES):
        machines.run(race, machine)
        _bury(race)
    lasers.fire(race)
    for seat in range(race.setup.seats):
        _take_hits(race, seat)
    _bury(race)
    for seat in range(race.setup.seats):
        _archive(race, seat)
    if race.floor.flags_each_register:
        racing.touch_flags(race)
    note(race, Happening.SETTLED, 0, 0, 0)


@inline
def _play(race: Rally, seat: int) -> None:
    robot = race.robots[seat]
    action = robot.program[race.register]
    note(race, Happening.PLAYS_AT_PRIORITY, seat, action, robot.priority)
    moving.start_card(race, seat, action)
    while robot.steps_left:
        moving.take_step(race, seat, action)
        _bury(race)


@inline
def _take_hits(race: Rally, seat: int) -> None:
    robot = race.robots[seat]
    if robot.hits:
        taken = min(robot.hit_for, DESTROYED - robot.damage)
        robot.damage += taken
        robot.damage_taken += taken
        if robot.damage == DESTROYED:
            moving.destroy(race, seat, Happening.SHOT_TO_PIECES)


@inline
def _archive(race: Rally, seat: int) -> None:
    robot, square = race.robots[seat], under(race, seat)
    on_a_site = square.tile == Tile.WRENCH or square.flag * race.house.flags_archive > 0
    if on_a_site and robot.home != robot.cell:
        robot.home = robot.cell
        note(race, Happening.ARCHIVES, seat, 0, 0)


@inline
def _bury(race: Rally) -> None:
    if race.fallen:
        _lose_lives(race)


@rule
def _lose_lives(race: Rally) -> None:
    """Robots that die together count as dying in order of priority."""
    for place in range(race.setup.seats):
        seat = race.order[place]
        if race.fallen >> seat & 1:
            race.robots[seat].lives -= 1
            race.players[seat].announced = 0
            if race.robots[seat].lives:
                race.wrecks[race.wreck_count] = seat
                race.wreck_count += 1
            note(race, Happening.CHANGES if race.robots[seat].lives else Happening.OUT, seat, 0, 0)
    race.fallen = 0


@inline
def _repair_and_return(race: Rally, atlas: Atlas) -> None:
    for seat in range(race.setup.seats):
        if race.robots[seat].damage and under(race, seat).tile == Tile.WRENCH:
            race.robots[seat].damage -= 1
            note(race, Happening.REPAIRS, seat, 0, 0)
    for place in range(race.wreck_count):
        seat = race.wrecks[place]
        race.robots[seat].damage = RETURN_DAMAGE
        come_back(race, atlas, seat, race.robots[seat].home)
        note(race, Happening.RETURNS, seat, 0, 0)
    race.wreck_count = 0

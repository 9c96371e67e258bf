"""The course of a race in either edition: the start, the flags, the lead and the ranking."""

import numpy as np
from numpy.typing import NDArray

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.streams import branch, game_key
from tuner.games.roborally import piles, state
from tuner.games.roborally.boards.settings import MAX_FLAGS, REGISTERS
from tuner.games.roborally.cards import NO_CARD
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.log import note
from tuner.games.roborally.moving import put, under
from tuner.games.roborally.settings import MAX_SCRIPT
from tuner.games.roborally.state import BETWEEN_REGISTERS, NOBODY, STREAMS, UNSHARED, Race

_A_FLAG = 2 * state.CUT_OFF
"""More than any distance."""
_TIEBREAKS = 2**32


@rule
def clear_the_floor(race: Race) -> None:
    for cell in range(race.floor.cells):
        race.occupant[cell] = NOBODY


@rule
def _deal_luck(race: Race, key: np.uint64) -> None:
    for stream in range(STREAMS):
        race.luck[stream] = branch(key, stream)


@rule
def line_up(race: Race, index: int) -> None:
    """Begin the batch's game of this index. Nothing before the first turn is left to chance."""
    batch = race.batch
    race.number = batch.first + index
    race.key = game_key(batch.seed, race.number if batch.turns == UNSHARED else batch.game)
    _deal_luck(race, race.key)
    clear_the_floor(race)
    piles.empty(race.stock)
    race.turn = race.lead_changes = race.pushes = race.fallen = 0
    race.register, race.winner, race.leader = BETWEEN_REGISTERS, NOBODY, NOBODY
    for tally in range(state.MAX_TALLIES):
        race.tallies[tally] = 0
    for seat in range(race.setup.seats):
        robot, entry = race.robots[seat], race.setup.entries[seat]
        put(race, seat, entry.start)
        robot.home, robot.facing, robot.lives = entry.start, entry.facing, 1
        robot.reached = robot.damage = robot.deaths = robot.damage_taken = 0
        piles.empty(robot.hand)
        piles.empty(robot.deck)
        piles.empty(robot.discards)
        for register in range(REGISTERS):
            robot.registers[register] = NO_CARD
    race.flags_entered = 0


@inline
def _all_out(race: Race) -> bool:
    lives = 0
    for seat in range(race.setup.seats):
        lives += race.robots[seat].lives
    return lives == 0


@rule
def another_turn(race: Race) -> bool:
    """Close the turn that was played, and open the next if the race goes on."""
    race.register = BETWEEN_REGISTERS
    note(race, Happening.SETTLED if race.turn else Happening.STARTS, 0, 0, 0)
    if race.turn:
        _follow_the_lead(race)
    if race.winner != NOBODY or _all_out(race) or race.turn == race.setup.max_turns:
        return False
    if race.turn == race.batch.turns:
        _deal_luck(race, branch(branch(race.key, STREAMS + race.turn), race.number))
    race.turn += 1
    return True


@inline
def script_line(race: Race) -> int:
    """Where this turn starts in a script."""
    return min(race.turn - 1, MAX_SCRIPT) * REGISTERS


@inline
def follow_script(race: Race, seat: int) -> None:
    for register in range(REGISTERS):
        action = race.setup.entries[seat].script[script_line(race) + register]
        race.robots[seat].program[register] = wide(action)


@rule
def touch_flags(race: Race) -> None:
    for seat in range(race.setup.seats):
        robot = race.robots[seat]
        if under(race, seat).flag == robot.reached + 1:
            robot.reached += 1
            note(race, Happening.FLAG, seat, 0, robot.reached)
            if robot.reached == race.floor.flag_count:
                race.winner = seat


@inline
def _to_next_flag(race: Race, seat: int) -> int:
    """A robot that is waiting to return counts from its archive."""
    robot = race.robots[seat]
    if robot.reached == race.floor.flag_count or not robot.lives:
        return 0
    return wide(
        race.floor.squares[robot.cell if robot.cell else robot.home].distance[robot.reached]
    )


@rule
def _progress(race: Race, seat: int) -> int:
    """Flags, then distance to the next. A robot that is out comes after all that are not."""
    robot = race.robots[seat]
    flags = robot.reached + (MAX_FLAGS if robot.lives else 0)
    return flags * _A_FLAG - _to_next_flag(race, seat)


@inline
def _follow_the_lead(race: Race) -> None:
    """A shared lead changes nothing."""
    leader, best = NOBODY, -_A_FLAG
    for seat in range(race.setup.seats):
        progress = _progress(race, seat)
        if progress >= best:
            leader, best = seat if progress > best else NOBODY, progress
    if leader != NOBODY:
        if race.leader != NOBODY and race.leader != leader:
            race.lead_changes += 1
        race.leader = leader


@inline
def _standing(race: Race, seat: int) -> int:
    return _progress(race, seat) * _TIEBREAKS + race.robots[seat].tiebreak


@inline
def _still_to_go(race: Race, seat: int) -> int:
    floor, total = race.floor, _to_next_flag(race, seat)
    for flag in range(race.robots[seat].reached + 1, floor.flag_count):
        total += wide(floor.squares[floor.flag_cells[flag - 1]].distance[flag])
    return total


@rule
def report(race: Race, results: NDArray[np.float64], index: int) -> None:
    results[state.TURNS, index], results[state.WINNER, index] = race.turn, race.winner
    results[state.ALL_OUT, index] = 1 if _all_out(race) else 0
    results[state.LEAD_CHANGES, index] = race.lead_changes
    results[state.PUSHES, index], results[state.MARGIN, index] = race.pushes, np.nan
    for tally in range(state.MAX_TALLIES):
        results[state.TALLIES + tally, index] = race.tallies[tally]
    for seat in range(race.setup.seats):
        robot, rank, rows = race.robots[seat], 1, state.PER_SEAT + seat * state.SEAT_ROWS
        for other in range(race.setup.seats):
            if _standing(race, other) > _standing(race, seat):
                rank += 1
        if rank == 2 and race.winner != NOBODY and robot.lives:
            results[state.MARGIN, index] = _still_to_go(race, seat)
        results[rows + state.RANK, index], results[rows + state.FLAGS, index] = rank, robot.reached
        results[rows + state.DEATHS, index] = robot.deaths
        results[rows + state.DAMAGE, index] = robot.damage_taken

"""The course of a race in either edition: the start, the flags, the lead and the ranking."""

import numpy as np

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.records import Array
from tuner.engine.streams import below, branch
from tuner.engine.tasks import OVER, TURN_OVER
from tuner.games.roborally import state as rows
from tuner.games.roborally.boards.settings import MAX_FLAGS, REGISTERS
from tuner.games.roborally.cards import NO_CARD
from tuner.games.roborally.decisions import Question
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.rules import flags, piles
from tuner.games.roborally.rules.log import note
from tuner.games.roborally.rules.moving import put
from tuner.games.roborally.settings import MAX_ROBOTS, MAX_TURNS
from tuner.games.roborally.state import (
    ANY_STYLE,
    BETWEEN_REGISTERS,
    CUT_OFF,
    MAX_TALLIES,
    NOBODY,
    RUNNING,
    STANDARD,
    STREAMS,
    TABLE,
    Setup,
    State,
)

_A_FLAG = 2 * CUT_OFF
"""More than any distance."""
_TIEBREAKS = 2**32
_STYLE_LUCK = STREAMS + MAX_TURNS + 1
"""Beyond every branch of a game's key that play draws on."""


@rule
def clear_the_floor(setup: Setup, state: State) -> None:
    for cell in range(setup.floor.cells):
        state.occupant[cell] = NOBODY


@rule
def _deal_luck(state: State, key: np.uint64) -> None:
    for stream in range(STREAMS):
        state.luck[stream] = branch(key, stream)


@inline
def fresh_luck(setup: Setup, state: State, key: np.uint64, turn: int, ending: int) -> None:
    _deal_luck(state, branch(branch(key, STREAMS + turn), ending))


@inline
def _draw_styles(setup: Setup, state: State, key: np.uint64) -> None:
    """Draw the styles. A mixed seat plays in any but the standard one."""
    state.luck[TABLE] = branch(key, _STYLE_LUCK)
    state.table = below(state.luck, TABLE, setup.table_count)
    mixed = wide(setup.tables[state.table]) if setup.table_count else ANY_STYLE
    if mixed > ANY_STYLE:
        state.luck[TABLE] = np.uint64(mixed)
    for seat in range(setup.seats):
        drawn, own = 1 + below(state.luck, TABLE, setup.style_count - 1), setup.entries[seat].style
        style = mixed if own == ANY_STYLE else own
        state.robots[seat].style = style if style < ANY_STYLE else drawn


@rule
def line_up(setup: Setup, state: State, key: np.uint64) -> None:
    """Nothing before the first turn is left to chance, but who plays."""
    _draw_styles(setup, state, key)
    _deal_luck(state, key)
    state.stop = RUNNING
    clear_the_floor(setup, state)
    flags.set_out(setup, state)
    piles.empty(state.stock)
    state.turn = state.lead_changes = state.pushes = state.fallen = 0
    state.register, state.winner, state.leader = BETWEEN_REGISTERS, NOBODY, NOBODY
    for tally in range(MAX_TALLIES):
        state.tallies[tally] = 0
    for seat in range(setup.seats):
        robot, entry = state.robots[seat], setup.entries[seat]
        put(setup, state, seat, entry.start)
        robot.home, robot.facing, robot.lives = entry.start, entry.facing, 1
        robot.reached = robot.damage = robot.deaths = robot.damage_taken = robot.damage_dealt = 0
        piles.empty(robot.hand)
        piles.empty(robot.deck)
        piles.empty(robot.discards)
    for seat in range(MAX_ROBOTS):
        for register in range(REGISTERS):
            state.robots[seat].registers[register] = NO_CARD
    state.flags_entered = 0


@inline
def _all_out(setup: Setup, state: State) -> bool:
    lives = 0
    for seat in range(setup.seats):
        lives += state.robots[seat].lives
    return lives == 0


@rule
def close_turn(setup: Setup, state: State) -> None:
    state.register = BETWEEN_REGISTERS
    note(state, Happening.SETTLED if state.turn else Happening.STARTS, 0, 0, 0)
    if state.turn:
        _follow_the_lead(setup, state)
    for seat in range(0 if state.turn else setup.seats):
        if state.robots[seat].style != STANDARD:
            note(state, Happening.STYLE, seat, state.robots[seat].style, 0)
    over = state.winner != NOBODY or _all_out(setup, state) or state.turn == setup.max_turns
    state.stop, state.question = OVER if over else TURN_OVER, Question.NONE


@inline
def open_turn(setup: Setup, state: State) -> None:
    state.turn, state.revealed = state.turn + 1, 0
    for seat in range(setup.seats):
        state.robots[seat].laid = 0


@inline
def _to_next_flag(setup: Setup, state: State, seat: int) -> int:
    """Measure the way to the next flag. A robot that is waiting to return counts from its
    archive."""
    robot = state.robots[seat]
    if robot.reached == setup.floor.flag_count or not robot.lives:
        return 0
    return flags.distance(setup, state, robot.cell if robot.cell else robot.home, robot.reached)


@rule
def _progress(setup: Setup, state: State, seat: int) -> int:
    """Rank a robot by flags, then by distance to the next. One that is out comes after all
    others."""
    robot = state.robots[seat]
    reached = robot.reached + (MAX_FLAGS if robot.lives else 0)
    return reached * _A_FLAG - _to_next_flag(setup, state, seat)


@inline
def _follow_the_lead(setup: Setup, state: State) -> None:
    """Count changes of the lead. A shared lead changes nothing."""
    leader, best = NOBODY, -_A_FLAG
    for seat in range(setup.seats):
        progress = _progress(setup, state, seat)
        if progress >= best:
            leader, best = seat if progress > best else NOBODY, progress
    if leader != NOBODY:
        if state.leader != NOBODY and state.leader != leader:
            state.lead_changes += 1
        state.leader = leader


@inline
def _standing(setup: Setup, state: State, seat: int) -> int:
    return _progress(setup, state, seat) * _TIEBREAKS + state.robots[seat].tiebreak


@inline
def _still_to_go(setup: Setup, state: State, seat: int) -> int:
    floor, total = setup.floor, _to_next_flag(setup, state, seat)
    for flag in range(state.robots[seat].reached + 1, floor.flag_count):
        total += flags.distance(setup, state, state.flag_cells[flag - 1], flag)
    return total


@rule
def score(setup: Setup, state: State, spare: State, row: Array[float]) -> None:
    row[rows.TURNS], row[rows.WINNER] = state.turn, state.winner
    row[rows.ALL_OUT] = 1 if _all_out(setup, state) else 0
    row[rows.LEAD_CHANGES], row[rows.STYLE_TABLE] = state.lead_changes, state.table
    row[rows.PUSHES], row[rows.MARGIN] = state.pushes, np.nan
    for tally in range(MAX_TALLIES):
        row[rows.TALLIES + tally] = state.tallies[tally]
    for seat in range(setup.seats):
        robot, rank, own = state.robots[seat], 1, rows.PER_SEAT + seat * rows.SEAT_ROWS
        for other in range(setup.seats):
            if _standing(setup, state, other) > _standing(setup, state, seat):
                rank += 1
        if rank == 2 and state.winner != NOBODY and robot.lives:
            row[rows.MARGIN] = _still_to_go(setup, state, seat)
        row[own + rows.RANK], row[own + rows.FLAGS] = rank, robot.reached
        row[own + rows.DEATHS], row[own + rows.DAMAGE] = robot.deaths, robot.damage_taken
        row[own + rows.DEALT] = robot.damage_dealt

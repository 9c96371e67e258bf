"""The order of play, as the referee calls it."""

import numpy as np

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.records import Array
from tuner.engine.streams import below, branch
from tuner.engine.tasks import OVER, PAUSE, TURN_OVER
from tuner.games.robotron.metrics import Row
from tuner.games.robotron.rules.goes import is_free, move_of
from tuner.games.robotron.rules.launching import (
    has_launch,
    land,
    may_launch,
    may_wait,
    roll_to_launch,
    wait,
)
from tuner.games.robotron.rules.merging import finish_merges, may_merge, merge
from tuner.games.robotron.rules.moving import speed_of, step, stop
from tuner.games.robotron.rules.table import (
    BLANK,
    beside,
    build,
    close_ranks,
    may_enter,
    note,
    put,
    ranks_of,
    size_of_board,
)
from tuner.games.robotron.settings import CORNERS, MAX_CHIPS
from tuner.games.robotron.state import (
    ACTING,
    BETWEEN_GOES,
    BIG,
    BY_LOT,
    CLOSED,
    DICE,
    END_GO,
    EVERYBODY,
    FINISHED,
    LAND,
    LANDING,
    LAUNCH,
    LOSE_LAUNCH,
    MERGE,
    MOVE,
    MOVING,
    NOBODY,
    NOWHERE,
    RANKS,
    SMALL,
    STOP,
    STRIDE,
    SUBJECT_SHIFT,
    WAIT,
    WAY_SHIFT,
    Happening,
    Setup,
    State,
)

MOST_MOVES = 1 + 3 * CORNERS + 4 * 2 * MAX_CHIPS
"""Ending the go, three uses of each launch, and a step or a merge each way for every chip."""
_FIRST_FORK = DICE + 1
"""A branch of a game's key. Those before it are its streams."""


@inline
def _deal_luck(state: State, key: np.uint64) -> None:
    for stream in range(DICE + 1):
        state.luck[stream] = branch(key, stream)


@inline
def fresh_luck(setup: Setup, state: State, key: np.uint64, turn: int, ending: int) -> None:
    _deal_luck(state, branch(branch(key, _FIRST_FORK + turn), ending))


@rule
def set_up(setup: Setup, state: State, key: np.uint64) -> None:
    _deal_luck(state, key)
    state.turn = state.seat = state.dice_rolled = 0
    state.next_go, state.stage = -1, FINISHED
    state.standing, state.first_seat = setup.players, setup.first_player
    if setup.first_player == BY_LOT:
        state.first_seat = below(state.luck, DICE, setup.players)
    tally = state.score
    tally.first_captor = tally.first_capture_turn = tally.first_out_turn = tally.fights = 0
    tally.bigs_launched = tally.merges = tally.merges_broken = tally.bonuses_taken = 0
    width, height = size_of_board(setup)
    for row in range(height + 2):
        for square in range(row * STRIDE, row * STRIDE + width + 2):
            state.occupant[square] = wide(setup.terrain[square])
            state.barred[square] = EVERYBODY * (setup.terrain[square] == CLOSED)
    for index in range(setup.bonus_count):
        state.bonus[wide(setup.bonus_squares[index])] = wide(setup.bonus_kinds[index])
    for corner in range(CORNERS):
        headquarters = state.headquarters[corner]
        headquarters.owner, headquarters.waited, headquarters.acted = setup.owners[corner], 0, 0
        if headquarters.owner >= 0:
            state.barred[setup.corners[corner]] = 1 << headquarters.owner
    for seat in range(setup.players):
        army, player = state.armies[seat], setup.seats[seat]
        army.ranks, army.built, army.headquarters = 0, 0, 1
        army.chips[SMALL], army.chips[BIG] = setup.chips[SMALL], setup.chips[BIG]
        for index in range(player.start_count):
            square = wide(player.starts[index])
            put(state, build(state, seat, wide(player.start_sizes[index]), square), square)


@inline
def advance(setup: Setup, state: State) -> int:
    if state.stage == BETWEEN_GOES:
        _begin_go(setup, state)
    elif state.standing == 1 or state.stage == FINISHED or not _goes_on(setup, state):
        return _end_go(setup, state)
    return state.seat


@inline
def _goes_on(setup: Setup, state: State) -> bool:
    """Tell whether a go has a launch left, or a robot that is free. If not, it ends by itself."""
    if state.stage != ACTING:
        return True
    while state.last_free >= state.seat * RANKS:
        if is_free(setup, state, state.robots[state.last_free]):
            return True
        state.last_free -= 1
    for corner in range(CORNERS):
        if has_launch(state, corner):
            return True
    # A script may have orders still to be refused, and a captor looks at the new board.
    return setup.seats[state.seat].scripted + state.just_captured > 0


@inline
def _next_seat(setup: Setup, state: State) -> int:
    return (state.first_seat + state.next_go) % setup.players


@rule
def _begin_go(setup: Setup, state: State) -> None:
    state.turn, state.seat = state.next_go // setup.players + 1, _next_seat(setup, state)
    state.launches_made = state.moves_made = state.skipping = 0
    finish_merges(state)
    close_ranks(state)
    state.stage, state.last_free = ACTING, state.seat * RANKS + state.armies[state.seat].ranks - 1


@rule
def _end_go(setup: Setup, state: State) -> int:
    """Play passes clockwise, over the players who are out."""
    state.stage = BETWEEN_GOES
    state.next_go += 1
    while state.armies[_next_seat(setup, state)].headquarters == 0:
        state.next_go += 1
    note(state, Happening.GO_ENDED, BLANK, BLANK, BLANK, BLANK)
    if state.standing == 1 or state.next_go >= setup.max_turns * setup.players:
        return OVER
    return TURN_OVER if state.next_go >= state.turn * setup.players else PAUSE


@inline
def _offer(moves: Array[int], count: int, allowed: bool, move: int) -> int:
    if allowed:
        moves[count] = move
    return count + allowed


@rule
def legal(setup: Setup, state: State, moves: Array[int]) -> int:
    count = wide(0)
    if state.stage == LANDING:
        for way in range(4):
            count = _offer(
                moves, count, state.launch.landings[way] != NOWHERE, move_of(LAND, 0, way)
            )
        return _offer(moves, count, setup.seats[state.seat].scripted > 0, LOSE_LAUNCH)
    if state.stage == MOVING:
        count = _offer_steps(setup, state, moves, count, state.walk.who)
        moves[count] = STOP
        return count + 1
    for corner in range(CORNERS):
        for size in range(BIG + 1):
            allowed = may_launch(setup, state, corner, size)
            count = _offer(moves, count, allowed, move_of(LAUNCH, corner, size))
        count = _offer(moves, count, may_wait(setup, state, corner), move_of(WAIT, corner, 0))
    for who in ranks_of(state, state.seat):
        robot = state.robots[who]
        if is_free(setup, state, robot):
            if speed_of(setup, robot):
                count = _offer_steps(setup, state, moves, count, who)
            for way in range(4):
                allowed = may_merge(setup, state, who, beside(robot.at, way))
                count = _offer(moves, count, allowed, move_of(MERGE, who, way))
    moves[count] = END_GO
    return count + 1


@rule
def _offer_steps(setup: Setup, state: State, moves: Array[int], count: int, who: int) -> int:
    for way in range(4):
        allowed = may_enter(state, beside(state.robots[who].at, way))
        count = _offer(moves, count, allowed, move_of(MOVE, who, way))
    return count


@inline
def apply(setup: Setup, state: State, move: int) -> None:
    verb, way, subject = move & 7, move >> WAY_SHIFT & 3, move >> SUBJECT_SHIFT
    state.just_captured = 0
    if verb == MOVE:
        step(setup, state, subject, way)
    elif verb == STOP:
        stop(state)
    elif verb == MERGE:
        merge(setup, state, subject, beside(state.robots[subject].at, way))
    elif verb == LAUNCH:
        roll_to_launch(setup, state, subject, way)
    elif verb == WAIT:
        wait(setup, state, subject)
    elif verb == END_GO:
        state.stage = FINISHED
    else:
        land(setup, state, state.launch.landings[way] if verb == LAND else NOWHERE)


@inline
def score(setup: Setup, state: State, spare: State, row: Array[float]) -> None:
    tally = state.score
    row[Row.WINNER.value] = state.seat if state.standing == 1 else NOBODY
    row[Row.TURNS.value] = state.turn
    row[Row.FIRST_SEAT.value] = state.first_seat
    row[Row.FIRST_CAPTOR.value] = tally.first_captor
    row[Row.FIRST_CAPTURE_TURN.value] = tally.first_capture_turn
    row[Row.FIRST_OUT_TURN.value] = tally.first_out_turn
    row[Row.BIGS_LAUNCHED.value] = tally.bigs_launched
    row[Row.MERGES.value] = tally.merges
    row[Row.MERGES_BROKEN.value] = tally.merges_broken
    row[Row.FIGHTS.value] = tally.fights
    row[Row.BONUSES_TAKEN.value] = tally.bonuses_taken

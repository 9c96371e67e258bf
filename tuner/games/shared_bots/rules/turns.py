"""The order of play, as the referee calls it."""

import numpy as np

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.records import Array
from tuner.engine.streams import below, branch
from tuner.engine.tasks import OVER, PAUSE, TURN_OVER
from tuner.games.shared_bots.cards import EMPTY
from tuner.games.shared_bots.rules.deck import deal
from tuner.games.shared_bots.rules.legal import legal_plays
from tuner.games.shared_bots.rules.log import note
from tuner.games.shared_bots.rules.ordering import (
    begin_round,
    discard_or_keep,
    list_discards,
    next_to_discard,
)
from tuner.games.shared_bots.rules.programming import make_a_play, next_to_play
from tuner.games.shared_bots.rules.programs import clear
from tuner.games.shared_bots.rules.running import end_round, run_an_instruction, sole_leader
from tuner.games.shared_bots.state import (
    BOARD_LUCK,
    CLEARING,
    DISCARDING,
    ITEMS_LEFT,
    MAX_PLAYS,
    NOBODY,
    ORDERING,
    PROGRAMMING,
    REFUSED,
    ROBOT,
    ROUNDS,
    RUNNING,
    SCORES,
    STREAMS,
    STRIDE,
    WALL,
    Setup,
    State,
)

MOST_MOVES = MAX_PLAYS


@rule
def set_up(setup: Setup, state: State, key: np.uint64) -> None:
    table = state.table
    _seed_streams(state, key)
    table.round_number, table.phase, table.items_left = 0, ORDERING, setup.items
    for row in range(SCORES):
        state.tally[row] = 0
    state.log.refusals = 0
    _scatter(setup, state)
    for seat in range(setup.players):
        table.floor.scores[seat] = -setup.seats[seat].handicap
    table.leader = sole_leader(setup, table)
    for robot in range(setup.robots):
        for slot in range(setup.slots):
            clear(table.programs[robot].slots[slot])
            table.programs[robot].firewalls[slot] = NOBODY
    deal(setup, state)
    note(state.log, wide(ORDERING), wide(EMPTY), wide(0))


@inline
def _scatter(setup: Setup, state: State) -> None:
    """Scatter barriers, then items, then robots, each on a free square of its own."""
    state.table.floor = setup.floor
    floor, free = state.table.floor, state.free
    for place in range(setup.free_count):
        free[place] = wide(setup.free[place])
    fixtures = setup.random_barriers + setup.random_items
    for placed in range(fixtures + setup.random_robots):
        place = placed + below(state.luck, wide(BOARD_LUCK), setup.free_count - placed)
        square = free[place]
        free[place] = free[placed]
        if placed < setup.random_barriers:
            floor.closed[square] = WALL
        elif placed < fixtures:
            floor.items[square] = 1
        else:
            floor.robots[placed - fixtures].square, floor.closed[square] = square, ROBOT


@inline
def _seed_streams(state: State, key: np.uint64) -> None:
    for stream in range(STREAMS):
        state.luck[stream] = branch(key, stream)


@inline
def fresh_luck(setup: Setup, state: State, key: np.uint64, turn: int, ending: int) -> None:
    _seed_streams(state, branch(branch(key, STREAMS + turn), ending))


@inline
def advance(setup: Setup, state: State) -> int:
    # A replay looks at the table after every step that has been logged.
    if state.log.count:
        return PAUSE
    phase = state.table.phase
    if phase == PROGRAMMING:
        return next_to_play(setup, state)
    if phase == RUNNING:
        run_an_instruction(setup, state)
        return PAUSE
    if phase == DISCARDING:
        return next_to_discard(setup, state)
    if phase == CLEARING:
        end_round(setup, state)
        return PAUSE
    if phase == ORDERING:
        begin_round(state)
        return TURN_OVER
    return OVER


@inline
def legal(setup: Setup, state: State, moves: Array[int]) -> int:
    if state.table.phase == DISCARDING:
        return list_discards(state.cards.hands[state.table.turn.seat], moves)
    plays = legal_plays(setup, state)
    for place in range(plays.count):
        moves[place] = wide(plays.each[place])
    return plays.count


@inline
def apply(setup: Setup, state: State, move: int) -> None:
    if state.table.phase == DISCARDING:
        discard_or_keep(state, move)
    else:
        make_a_play(setup, state, move)


@rule
def score(setup: Setup, state: State, spare: State, row: Array[float]) -> None:
    table, tally = state.table, state.tally
    tally[ROUNDS], tally[ITEMS_LEFT] = table.round_number, table.items_left
    tally[REFUSED] = state.log.refusals
    for place in range(SCORES):
        row[place] = tally[place]
    for seat in range(setup.players):
        row[SCORES + seat] = table.floor.scores[seat]
    for square in range((setup.height + 1) * STRIDE):
        state.leftovers[square] += wide(table.floor.items[square])

"""Whole games: setting up, the phases of a round, and the results. Python calls in here."""

import numpy as np
from numpy.typing import NDArray

from tuner.engine.kernel import inline, kernel, rule, wide
from tuner.engine.streams import below, branch, game_key
from tuner.games.shared_bots.bots.values import survey_zones
from tuner.games.shared_bots.cards import EMPTY
from tuner.games.shared_bots.deck import deal
from tuner.games.shared_bots.programming import begin_round, make_a_play
from tuner.games.shared_bots.programs import write
from tuner.games.shared_bots.robots import copy_floor
from tuner.games.shared_bots.running import end_round, run_an_instruction, sole_leader
from tuner.games.shared_bots.state import (
    BOARD_LUCK,
    ITEMS_LEFT,
    NOBODY,
    ORDERING,
    OVER,
    PROGRAMMING,
    ROBOT,
    ROUNDS,
    RUNNING,
    SCORES,
    STREAMS,
    STRIDE,
    WALL,
    Game,
    Setup,
)

WHOLE_GAMES, SET_UP, ONE_STEP = -1, -2, -3
"""Modes of `play`. A replay sets a game up, then looks at it after every step."""


@kernel
def play(
    setup: Setup,
    game: Game,
    seed: int,
    first: int,
    shared: int,
    mode: int,
    results: NDArray[np.float64],
) -> None:
    """Fill each column of `results` with a game, numbered from `first`.

    A mode of 0 or more is a number of rounds of game `shared`, with which they all open.
    """
    for index in range(results.shape[1]):
        key = game_key(seed, shared if mode >= 0 else first + index)
        if mode == ONE_STEP:
            _step(setup, game)
        else:
            _set_up(setup, game, key)
        if mode >= 0:
            _play_until(setup, game, mode)
            _seed_streams(game, branch(branch(key, STREAMS + mode), first + index))
        if mode >= WHOLE_GAMES:
            _play_until(setup, game, setup.rounds)
        game.tally[ROUNDS], game.tally[ITEMS_LEFT] = game.table.round_number, game.table.items_left
        for row in range(SCORES):
            results[row, index] = game.tally[row]
        for seat in range(setup.players):
            results[SCORES + seat, index] = game.table.floor.scores[seat]
        for square in range((setup.height + 1) * STRIDE):
            game.leftovers[square] += wide(game.table.floor.items[square])


@inline
def _seed_streams(game: Game, key: np.uint64) -> None:
    for stream in range(STREAMS):
        game.luck[stream] = branch(key, stream)


@rule
def _set_up(setup: Setup, game: Game, key: np.uint64) -> None:
    table = game.table
    _seed_streams(game, key)
    table.round_number, table.phase, table.items_left = 0, ORDERING, setup.items
    for row in range(SCORES):
        game.tally[row] = 0
    for seat in range(setup.players):
        table.floor.scores[seat], game.script_lines[seat] = -setup.seats[seat].handicap, 0
    table.leader = sole_leader(setup, table)
    for robot in range(setup.robots):
        for slot in range(setup.slots):
            write(table.programs[robot].slots[slot], EMPTY, NOBODY)
            table.programs[robot].firewalls[slot] = NOBODY
    _scatter(setup, game)
    deal(setup, game)
    survey_zones(setup, table.floor, game.mind)


@inline
def _scatter(setup: Setup, game: Game) -> None:
    """Barriers, then items, then robots, each on a free square of its own."""
    floor, free = game.table.floor, game.free
    copy_floor(setup, floor, setup.floor)
    for place in range(setup.free_count):
        free[place] = wide(setup.free[place])
    fixtures = setup.random_barriers + setup.random_items
    for placed in range(fixtures + setup.random_robots):
        place = placed + below(game.luck, BOARD_LUCK, setup.free_count - placed)
        square = free[place]
        free[place] = free[placed]
        if placed < setup.random_barriers:
            floor.closed[square] = WALL
        elif placed < fixtures:
            floor.items[square] = 1
        else:
            floor.robots[placed - fixtures].square, floor.closed[square] = square, ROBOT


@rule
def _step(setup: Setup, game: Game) -> None:
    if game.table.phase == ORDERING:
        begin_round(setup, game)
    elif game.table.phase == PROGRAMMING:
        make_a_play(setup, game)
    elif game.table.phase == RUNNING:
        run_an_instruction(setup, game)
    else:
        end_round(setup, game)


@rule
def _play_until(setup: Setup, game: Game, last_round: int) -> None:
    table = game.table
    while table.phase != OVER and (table.phase != ORDERING or table.round_number < last_round):
        _step(setup, game)

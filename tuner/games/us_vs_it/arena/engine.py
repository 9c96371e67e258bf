"""Whole arena games: the draw, the order of play and the results. Python calls in here."""

import numpy as np
from numpy.typing import NDArray

from tuner.engine.kernel import inline, kernel, rule
from tuner.engine.streams import below, branch, game_key
from tuner.games.us_vs_it.arena.settings import MAX_ROBOTS
from tuner.games.us_vs_it.arena.state import FIRST_SEAT, HIT_POINTS, TURNS, Arena, Brawl
from tuner.games.us_vs_it.arena.turns import take_turn
from tuner.games.us_vs_it.arena.views import look_around, record_in, seen_from
from tuner.games.us_vs_it.battle import deal_luck, set_up
from tuner.games.us_vs_it.log import note
from tuner.games.us_vs_it.state import ROBOT, STRIDE, Happening

FROM_THE_START = -1
_THE_DRAW, _FIRST_FORK = MAX_ROBOTS, MAX_ROBOTS + 1
"""Branches of a game's key. Those before these are the seats' dice."""


@kernel
def play(
    arena: Arena,
    brawl: Brawl,
    seed: int,
    first: int,
    shared_game: int,
    shared_turns: int,
    results: NDArray[np.float64],
    deaths: NDArray[np.int64],
) -> None:
    """Fill each column of `results` with a game, numbered from `first`.

    Unless `shared_turns` is `FROM_THE_START`, they all open with that many turns of `shared_game`.
    """
    for index in range(results.shape[1]):
        key = game_key(seed, first + index if shared_turns == FROM_THE_START else shared_game)
        _open(arena, brawl, key)
        if shared_turns != FROM_THE_START:
            _play_until(arena, brawl, min(shared_turns, arena.max_turns))
            fork = branch(branch(key, _FIRST_FORK + shared_turns), first + index)
            for seat in range(arena.robots):
                deal_luck(arena.setups[seat], brawl.views[seat], branch(fork, seat))
        _play_until(arena, brawl, arena.max_turns)
        results[TURNS, index], results[FIRST_SEAT, index] = brawl.turn, brawl.turn_order[0]
        for seat in range(arena.robots):
            results[HIT_POINTS + seat, index] = brawl.views[seat].robot.hp
        _count_deaths(arena, brawl, deaths)


@rule
def _open(arena: Arena, brawl: Brawl, key: np.uint64) -> None:
    """Draw each robot's square along its edge, and shuffle the turn order."""
    brawl.turn, brawl.standing, brawl.luck[0] = 0, arena.robots, branch(key, _THE_DRAW)
    for seat in range(arena.robots):
        view, side = brawl.views[seat], arena.sides[seat]
        set_up(arena.setups[seat], view, branch(key, seat))
        view.robot.column = side.start_columns[below(brawl.luck, 0, side.start_count)]
        view.robot.row, view.tanks_moving, brawl.graves[seat] = 1, 1, 0
        place = below(brawl.luck, 0, seat + 1)
        brawl.turn_order[seat] = brawl.turn_order[place]
        brawl.turn_order[place] = seat
    look_around(arena, brawl)
    for place in range(arena.robots):
        record_in(brawl, brawl.turn_order[place])
        note(brawl.views[brawl.turn_order[place]], Happening.PLACED, ROBOT, 0, 0)


@rule
def _play_until(arena: Arena, brawl: Brawl, last_turn: int) -> None:
    while brawl.turn < last_turn and brawl.standing > 1:
        brawl.turn += 1
        for seat in range(arena.robots):
            brawl.views[seat].turn = brawl.turn
        for place in range(arena.robots):
            if brawl.standing > 1 and brawl.views[brawl.turn_order[place]].robot.hp > 0:
                take_turn(arena, brawl, place)


@inline
def _count_deaths(arena: Arena, brawl: Brawl, deaths: NDArray[np.int64]) -> None:
    for seat in range(arena.robots):
        grave, side = brawl.graves[seat], arena.sides[seat]
        if grave:
            column, row = grave % STRIDE, grave // STRIDE
            column, row = seen_from(-side.edge, column, row, side.width, side.height)
            deaths[row - 1, column - 1] += 1

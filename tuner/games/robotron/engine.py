"""Whole games: setting up, the order of play and the results. Python calls in here."""

import numpy as np
from numpy.typing import NDArray

from tuner.engine.kernel import inline, kernel, rule, wide
from tuner.engine.streams import below, branch, game_key
from tuner.games.robotron.bots.mind import Mind
from tuner.games.robotron.bots.player import play_go
from tuner.games.robotron.bots.routes import chart_routes
from tuner.games.robotron.metrics import Row
from tuner.games.robotron.rules.merging import finish_merges
from tuner.games.robotron.rules.table import build, close_ranks, put
from tuner.games.robotron.scripts import follow_script
from tuner.games.robotron.settings import CORNERS
from tuner.games.robotron.state import BIG, BY_LOT, DICE, NOBODY, SMALL, SQUARES, Setup, War

FROM_THE_START = -1
_FIRST_FORK = DICE + 1
"""A branch of a game's key. Those before it are its streams."""


@kernel
def play(
    setup: Setup,
    war: War,
    mind: Mind,
    seed: int,
    first: int,
    shared_game: int,
    shared_turns: int,
    results: NDArray[np.float64],
) -> None:
    """Fill each column of `results` with a game, numbered from `first`.

    Unless `shared_turns` is `FROM_THE_START`, they all open with that many turns of `shared_game`.
    With the log on, the first call only sets a game up, and each later one plays one go of it.
    """
    if war.log.on and war.standing:
        _take_go(setup, war, mind)
        _write_down(war, results[:, 0])
        return
    chart_routes(setup, mind)
    for index in range(results.shape[1]):
        key = game_key(seed, first + index if shared_turns == FROM_THE_START else shared_game)
        _set_up(setup, war, key)
        if shared_turns != FROM_THE_START:
            _play_until(setup, war, mind, min(shared_turns, setup.max_turns))
            _deal_luck(war, branch(branch(key, _FIRST_FORK + shared_turns), first + index))
        _play_until(setup, war, mind, 0 if war.log.on else setup.max_turns)
        _write_down(war, results[:, index])


@inline
def _deal_luck(war: War, key: np.uint64) -> None:
    for stream in range(DICE + 1):
        war.luck[stream] = branch(key, stream)


@rule
def _set_up(setup: Setup, war: War, key: np.uint64) -> None:
    _deal_luck(war, key)
    war.turn = war.next_go = war.dice_rolled = 0
    war.standing, war.first_seat = setup.players, setup.first_player
    if setup.first_player == BY_LOT:
        war.first_seat = below(war.luck, DICE, setup.players)
    score = war.score
    score.first_captor = score.first_capture_turn = score.first_out_turn = score.fights = 0
    score.bigs_launched = score.merges = score.merges_broken = score.bonuses_taken = 0
    for square in range(SQUARES):
        war.occupant[square] = wide(setup.terrain[square])
    for index in range(setup.bonus_count):
        war.bonus[wide(setup.bonus_squares[index])] = wide(setup.bonus_kinds[index])
    for corner in range(CORNERS):
        headquarters = war.headquarters[corner]
        headquarters.owner, headquarters.waited, headquarters.acted = setup.owners[corner], 0, 0
    for seat in range(setup.players):
        army, player = war.armies[seat], setup.seats[seat]
        army.ranks, army.built, army.headquarters = 0, 0, 1
        army.chips[SMALL], army.chips[BIG] = setup.chips[SMALL], setup.chips[BIG]
        for index in range(player.start_count):
            square = wide(player.starts[index])
            put(war, build(war, seat, wide(player.start_sizes[index]), square), square)


@rule
def _play_until(setup: Setup, war: War, mind: Mind, last_turn: int) -> None:
    while war.standing > 1 and war.next_go < last_turn * setup.players:
        _take_go(setup, war, mind)


@inline
def _next_seat(setup: Setup, war: War) -> int:
    return (war.first_seat + war.next_go) % setup.players


@rule
def _take_go(setup: Setup, war: War, mind: Mind) -> None:
    """Play passes clockwise, over the players who are out."""
    war.turn, war.seat = war.next_go // setup.players + 1, _next_seat(setup, war)
    war.launches_made = war.moves_made = war.skipping = war.log.count = 0
    finish_merges(war)
    close_ranks(war)
    if setup.seats[war.seat].scripted:
        follow_script(setup, war)
    else:
        play_go(setup, war, mind)
    war.next_go += 1
    while war.armies[_next_seat(setup, war)].headquarters == 0:
        war.next_go += 1


@rule
def _write_down(war: War, result: NDArray[np.float64]) -> None:
    score = war.score
    result[Row.WINNER.value] = war.seat if war.standing == 1 else NOBODY
    result[Row.TURNS.value] = war.turn
    result[Row.FIRST_SEAT.value] = war.first_seat
    result[Row.FIRST_CAPTOR.value] = score.first_captor
    result[Row.FIRST_CAPTURE_TURN.value] = score.first_capture_turn
    result[Row.FIRST_OUT_TURN.value] = score.first_out_turn
    result[Row.BIGS_LAUNCHED.value] = score.bigs_launched
    result[Row.MERGES.value] = score.merges
    result[Row.MERGES_BROKEN.value] = score.merges_broken
    result[Row.FIGHTS.value] = score.fights
    result[Row.BONUSES_TAKEN.value] = score.bonuses_taken

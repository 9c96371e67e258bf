"""Whole games: the order of play, the ending and its metrics. Python calls in here."""

import numpy as np
from numpy.typing import NDArray

from tuner.engine.kernel import inline, kernel, rule, wide
from tuner.engine.records import Array
from tuner.engine.streams import branch, draw, game_key
from tuner.games.us_vs_it.battle import imagine, robot_replies, set_up
from tuner.games.us_vs_it.bots.aiming import study
from tuner.games.us_vs_it.bots.mind import Mind
from tuner.games.us_vs_it.bots.players import choose_plan, place_tanks
from tuner.games.us_vs_it.log import note
from tuner.games.us_vs_it.metrics import Column
from tuner.games.us_vs_it.robot import robot_turn
from tuner.games.us_vs_it.senses import tanks_alive
from tuner.games.us_vs_it.state import (
    EXPLOSION,
    NOBODY,
    ROBOT,
    ROBOT_DICE,
    STREAMS,
    Battle,
    Ending,
    Happening,
    Setup,
)
from tuner.games.us_vs_it.tanks import gets_turn, scripted_plan, tank_turn
from tuner.games.us_vs_it.weapons import strike

FROM_THE_START = -1
ROBOT_DEATHS, TANK_DEATHS = range(2)


class Table:
    """All that one thread needs in order to play."""

    battle: Battle
    paused: Battle
    mind: Mind


@kernel
def play(
    setups: Array[Setup],
    tables: Array[Table],
    seed: int,
    first: int,
    shared_game: int,
    shared_turns: int,
    columns: NDArray[np.float64],
    deaths: NDArray[np.int64],
) -> None:
    """Fill each column with a game, numbered from `first`.

    Unless `shared_turns` is `FROM_THE_START`, they all open with that many turns of `shared_game`.
    The records come in arrays of one, whose types Numba recognises ten times sooner.
    """
    setup, table = setups[0], tables[0]
    battle, mind = table.battle, table.mind
    study(setup, mind)
    if shared_turns != FROM_THE_START:
        _open(setup, mind, table.paused, game_key(seed, shared_game))
        _play_until(setup, mind, table.paused, min(shared_turns, setup.max_turns))
    for index in range(columns.shape[1]):
        if shared_turns == FROM_THE_START:
            _open(setup, mind, battle, game_key(seed, first + index))
        else:
            fork = branch(game_key(seed, shared_game), STREAMS + shared_turns)
            imagine(setup, battle, table.paused, branch(fork, first + index))
        _play_until(setup, mind, battle, setup.max_turns)
        _finish(setup, mind, battle, columns, index)
        _count_deaths(setup, battle, deaths)


@rule
def _open(setup: Setup, mind: Mind, battle: Battle, key: np.uint64) -> None:
    set_up(setup, battle, key)
    place_tanks(setup, mind, battle)
    note(battle, Happening.PLACED, ROBOT, 0, 0)
    for seat in range(setup.tank_count):
        note(battle, Happening.PLACED, seat, 0, 0)


@rule
def _play_until(setup: Setup, mind: Mind, battle: Battle, last_turn: int) -> None:
    while battle.turn < last_turn and battle.ending == Ending.NOT_YET:
        battle.turn += 1
        for side in range(2):
            if battle.ending != Ending.NOT_YET:
                break
            if side == setup.tanks_first:
                robot_turn(setup, battle)
            else:
                _tanks_turn(setup, mind, battle)


@inline
def _tanks_turn(setup: Setup, mind: Mind, battle: Battle) -> None:
    battle.tanks_moving, battle.expected.column = 1, 0
    note(battle, Happening.TANKS_TURN, ROBOT, 0, 0)
    for seat in range(setup.tank_count):
        if gets_turn(battle, seat):
            if setup.crews[seat].scripted:
                plan = scripted_plan(setup, battle, seat)
            else:
                plan = choose_plan(setup, mind, battle, seat)
            tank_turn(setup, battle, seat, plan)


@inline
def _finish(
    setup: Setup, mind: Mind, battle: Battle, columns: NDArray[np.float64], index: int
) -> None:
    robot, alive = battle.robot, tanks_alive(setup, battle)
    destroyed = battle.ending == Ending.DESTROYED
    last_row = destroyed and robot.row == setup.height
    brink = last_row and _would_have_crossed(setup, mind.trial, battle)
    if destroyed:
        strike(setup, battle, wide(EXPLOSION))
    columns[Column.LAST_ROW.value, index] = last_row
    columns[Column.DIED_EARLY.value, index] = destroyed and not last_row
    columns[Column.ESCAPED.value, index] = battle.ending == Ending.ESCAPED
    columns[Column.TIMEOUT.value, index] = battle.ending == Ending.NOT_YET
    columns[Column.BRINK.value, index] = brink
    columns[Column.HOLLYWOOD.value, index] = brink and alive == 1 and battle.killer != NOBODY
    columns[Column.FINAL_ROW.value, index] = robot.row
    columns[Column.ROBOT_HP.value, index] = robot.hp
    columns[Column.TURNS.value, index] = battle.turn
    columns[Column.TANKS_ALIVE.value, index] = alive
    columns[Column.TANKS_SURVIVED.value, index] = tanks_alive(setup, battle)


@inline
def _would_have_crossed(setup: Setup, spared: Battle, battle: Battle) -> bool:
    """Leave the robot 1 hit point, and give it its next turn at once."""
    imagine(setup, spared, battle, draw(battle.luck, ROBOT_DICE))
    spared.robot.hp, spared.ending = 1, Ending.NOT_YET
    robot_replies(setup, spared)
    return spared.ending == Ending.ESCAPED


@inline
def _count_deaths(setup: Setup, battle: Battle, deaths: NDArray[np.int64]) -> None:
    if battle.ending == Ending.DESTROYED:
        deaths[ROBOT_DEATHS, battle.robot.row - 1, battle.robot.column - 1] += 1
    for seat in range(setup.tank_count):
        tank = battle.tanks[seat]
        deaths[TANK_DEATHS, tank.row - 1, tank.column - 1] += tank.hp == 0

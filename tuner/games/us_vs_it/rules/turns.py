"""The order of play, from lining up to the ending, as the referee calls it.

A move is a `TankAction`, or while lining up, the pose in which a tank starts.
"""

import numpy as np

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.records import Array
from tuner.engine.streams import below, branch, draw
from tuner.engine.tasks import OVER, TURN_OVER
from tuner.games.us_vs_it.metrics import Column
from tuner.games.us_vs_it.rules import senses
from tuner.games.us_vs_it.rules.battle import deal_luck, imagine, lay_out, robot_replies
from tuner.games.us_vs_it.rules.log import note
from tuner.games.us_vs_it.rules.robot import robot_turn
from tuner.games.us_vs_it.rules.tanks import (
    begin_go,
    gets_turn,
    may_put_off,
    put,
    put_off,
    take_action,
)
from tuner.games.us_vs_it.rules.weapons import check_mines, mines_overdue, strike
from tuner.games.us_vs_it.settings import MAX_SIDE, MAX_TURNS
from tuner.games.us_vs_it.state import (
    EXPLOSION,
    NOBODY,
    ROBOT,
    ROBOT_DICE,
    STREAMS,
    Ending,
    Happening,
    Phase,
    Setup,
    State,
    TankAction,
)

MOST_MOVES = 4 * MAX_SIDE
_TABLE_LUCK = STREAMS + MAX_TURNS + 1
"""A branch of a game's key, past its streams and those for playing on."""


@inline
def set_up(setup: Setup, state: State, key: np.uint64) -> None:
    lay_out(setup, state, key)
    state.phase, state.go.actions_left = Phase.LINING_UP, 0
    state.robot_turns, state.idle_turns, state.hp_before_tanks = 0, 0, state.robot.hp
    state.farthest_row = state.robot.row
    state.table_luck[0] = branch(key, _TABLE_LUCK)
    state.table = below(state.table_luck, 0, setup.table_count)
    state.table_luck[0] = draw(state.table_luck, 0)


@inline
def fresh_luck(setup: Setup, state: State, key: np.uint64, turn: int, ending: int) -> None:
    deal_luck(setup, state, branch(branch(key, STREAMS + turn), ending))


@inline
def advance(setup: Setup, state: State) -> int:
    if state.go.actions_left:
        return state.go.seat
    if state.phase == Phase.LINING_UP:
        return _next_to_line_up(setup, state)
    if state.phase == Phase.BETWEEN_TURNS:
        if state.turn == setup.max_turns:
            return OVER
        state.turn += 1
        if not setup.tanks_first:
            _robots_turn(setup, state)
        if state.ending != Ending.NOT_YET:
            return OVER
        state.phase, state.tanks_moving, state.go.seat = Phase.TANKS, 1, NOBODY
        state.hp_before_tanks, state.waiting = state.robot.hp, (1 << setup.tank_count) - 1
        note(state, Happening.TANKS_TURN, ROBOT, 0, 0)
    first = 0 if setup.any_order and not state.go.put_off else state.go.seat + 1
    for seat in range(first, setup.tank_count):
        if state.waiting >> seat & 1:
            state.waiting -= 1 << seat
            if gets_turn(state, seat) and setup.tank_actions:
                begin_go(setup, state, seat)
                return seat
    if setup.tanks_first and state.ending == Ending.NOT_YET:
        _robots_turn(setup, state)
    if mines_overdue(state):
        check_mines(setup, state)
    state.phase = Phase.BETWEEN_TURNS
    return TURN_OVER if state.ending == Ending.NOT_YET else OVER


@rule
def _robots_turn(setup: Setup, state: State) -> None:
    health = senses.tank_health(setup, state)
    robot_turn(setup, state)
    gained = state.robot.row > state.farthest_row
    state.farthest_row = max(state.farthest_row, state.robot.row)
    state.robot_turns += 1
    state.idle_turns += not gained and senses.tank_health(setup, state) == health


@inline
def _next_to_line_up(setup: Setup, state: State) -> int:
    for seat in range(setup.tank_count):
        if state.tanks[seat].column == 0:
            state.go.seat = seat
            return seat
    note(state, Happening.PLACED, ROBOT, 0, 0)
    for seat in range(setup.tank_count):
        note(state, Happening.PLACED, seat, 0, 0)
    state.phase = Phase.BETWEEN_TURNS
    return TURN_OVER


@inline
def legal(setup: Setup, state: State, moves: Array[int]) -> int:
    count = 0
    if state.phase == Phase.LINING_UP:
        for index in range(setup.edge_count):
            moves[count] = pose = wide(setup.edge_poses[index])
            count += senses.is_free(setup, state, senses.column_of(pose), senses.row_of(pose))
        return count
    moves[0], count = TankAction.WAIT, 1
    for index in range(setup.choice_count):
        moves[count] = action = setup.choices[index]
        which = action - TankAction.FIRST_WEAPON
        count += which < 0 or state.uses_left[senses.stock(state.go.seat, which)] > 0
    moves[count] = TankAction.LATER
    return count + may_put_off(setup, state)


@inline
def apply(setup: Setup, state: State, move: int) -> None:
    if state.phase == Phase.LINING_UP:
        put(state.tanks[state.go.seat], move)
    elif move == TankAction.LATER:
        put_off(state)
    else:
        take_action(setup, state, move)


@rule
def score(setup: Setup, state: State, spare: State, row: Array[float]) -> None:
    """Write the figures. A robot that was destroyed explodes here, once the tanks are counted."""
    robot, alive = state.robot, senses.tanks_alive(setup, state)
    destroyed = state.ending == Ending.DESTROYED
    last_row = destroyed and robot.row == setup.height
    key = draw(state.luck, ROBOT_DICE)
    brink = last_row and _would_have_crossed(setup, spare, state, key, 1)
    staged = brink and not _would_have_crossed(setup, spare, state, key, state.hp_before_tanks)
    if destroyed:
        strike(setup, state, EXPLOSION)
        state.robot_deaths[senses.square_at(robot.column, robot.row)] += 1
    for seat in range(setup.tank_count):
        tank = state.tanks[seat]
        state.tank_deaths[senses.square_at(tank.column, tank.row)] += tank.hp == 0
    row[Column.LAST_ROW.value] = last_row
    row[Column.DIED_EARLY.value] = destroyed and not last_row
    row[Column.ESCAPED.value] = state.ending == Ending.ESCAPED
    row[Column.TIMEOUT.value] = state.ending == Ending.NOT_YET
    row[Column.BRINK.value] = brink
    row[Column.HOLLYWOOD.value] = brink and alive == 1 and state.killer != NOBODY
    row[Column.FINAL_ROW.value] = robot.row
    row[Column.ROBOT_HP.value] = robot.hp
    row[Column.TURNS.value] = state.turn
    row[Column.TANKS_ALIVE.value] = alive
    row[Column.TANKS_SURVIVED.value] = senses.tanks_alive(setup, state)
    row[Column.IDLE.value] = state.idle_turns / max(state.robot_turns, 1)
    row[Column.STAGED.value] = staged
    row[Column.TABLE.value] = state.table


@rule
def _would_have_crossed(setup: Setup, spared: State, state: State, key: np.uint64, hp: int) -> bool:
    """Leave the robot these hit points, and give it its next turn at once."""
    imagine(setup, spared, state, key)
    spared.robot.hp, spared.ending = hp, Ending.NOT_YET
    robot_replies(setup, spared)
    return spared.ending == Ending.ESCAPED

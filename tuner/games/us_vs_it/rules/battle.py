"""Laying a battle out, and copying it to look ahead."""

import numpy as np

from tuner.engine.kernel import inline, rule
from tuner.engine.streams import branch
from tuner.games.us_vs_it.rules.log import copy_piece
from tuner.games.us_vs_it.rules.robot import robot_turn
from tuner.games.us_vs_it.rules.senses import stock
from tuner.games.us_vs_it.state import (
    NOBODY,
    ROBOT_DICE,
    TANK_DICE,
    TANK_NOISE,
    Ending,
    Setup,
    State,
)


@inline
def lay_out(setup: Setup, state: State, key: np.uint64) -> None:
    """Turn 0: the robot and any tank with a fixed start are on the board."""
    state.turn, state.tanks_moving, state.mine_count, state.mines_checked = 0, 0, 0, 0
    state.ending, state.killer = Ending.NOT_YET, NOBODY
    robot = state.robot
    copy_piece(robot, setup.robot)
    robot.shields, robot.damage_last_turn = 0, 0
    robot.attacker, robot.target = NOBODY, NOBODY
    for seat in range(setup.tank_count):
        copy_piece(state.tanks[seat], setup.crews[seat].start)
        state.tanks[seat].stunned, state.tanks[seat].damaged = 0, 0
        for which in range(setup.tank_weapon_count):
            state.uses_left[stock(seat, which)] = setup.tank_weapons[which].uses
    deal_luck(setup, state, key)


@inline
def deal_luck(setup: Setup, state: State, key: np.uint64) -> None:
    state.luck[ROBOT_DICE] = branch(key, ROBOT_DICE)
    for seat in range(setup.tank_count):
        state.luck[TANK_DICE + seat] = branch(key, TANK_DICE + seat)
        state.luck[TANK_NOISE + seat] = branch(key, TANK_NOISE + seat)


@rule
def imagine(setup: Setup, copy: State, state: State, key: np.uint64) -> None:
    """Copy a position but not its luck, so that nobody who looks ahead can see the real dice."""
    imagine_robot(setup, copy, state, key)
    deal_luck(setup, copy, key)
    for which in range(setup.tank_weapon_count):
        for seat in range(setup.tank_count):
            copy.uses_left[stock(seat, which)] = state.uses_left[stock(seat, which)]


@inline
def imagine_robot(setup: Setup, copy: State, state: State, key: np.uint64) -> None:
    """The same, where only the robot will move."""
    copy.turn, copy.tanks_moving = state.turn, state.tanks_moving
    copy.ending, copy.killer = state.ending, state.killer
    copy.robot = state.robot
    for seat in range(setup.tank_count):
        copy.tanks[seat] = state.tanks[seat]
    copy.mine_count = state.mine_count
    for index in range(state.mine_count):
        copy.mines[index] = state.mines[index]
    copy.luck[ROBOT_DICE] = branch(key, ROBOT_DICE)


@inline
def robot_replies(setup: Setup, state: State) -> None:
    """The robot's next turn, for looking ahead from the middle of one."""
    if state.ending == Ending.NOT_YET:
        if not (setup.tanks_first and state.tanks_moving):
            state.turn += 1
        robot_turn(setup, state)


@inline
def tanks_reply(setup: Setup, state: State) -> None:
    """Hand the move to the tanks after `robot_replies`."""
    state.turn += setup.tanks_first
    state.tanks_moving = 1

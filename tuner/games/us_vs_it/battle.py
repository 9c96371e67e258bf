"""Setting a battle up, copying it, and whose turn comes next."""

import numpy as np

from tuner.engine.kernel import inline, rule
from tuner.engine.streams import branch
from tuner.games.us_vs_it.log import copy_piece
from tuner.games.us_vs_it.robot import robot_turn
from tuner.games.us_vs_it.state import (
    NOBODY,
    ROBOT_DICE,
    TANK_DICE,
    TANK_WHIMS,
    Battle,
    Ending,
    Setup,
)


@inline
def set_up(setup: Setup, battle: Battle, key: np.uint64) -> None:
    """Turn 0: the robot and any tank with a fixed start are on the board."""
    battle.turn, battle.tanks_moving, battle.mine_count = 0, 0, 0
    battle.ending, battle.killer = Ending.NOT_YET, NOBODY
    robot = battle.robot
    copy_piece(robot, setup.robot)
    robot.shields, robot.attacker, robot.damage_last_turn = 0, NOBODY, 0
    for seat in range(setup.tank_count):
        copy_piece(battle.tanks[seat], setup.crews[seat].start)
        battle.tanks[seat].stunned = 0
    deal_luck(setup, battle, key)


@inline
def deal_luck(setup: Setup, battle: Battle, key: np.uint64) -> None:
    battle.luck[ROBOT_DICE] = branch(key, ROBOT_DICE)
    for seat in range(setup.tank_count):
        battle.luck[TANK_DICE + seat] = branch(key, TANK_DICE + seat)
        battle.luck[TANK_WHIMS + seat] = branch(key, TANK_WHIMS + seat)


@rule
def imagine(setup: Setup, copy: Battle, battle: Battle, key: np.uint64) -> None:
    """Copy a position but not its luck, so that nobody who looks ahead can see the real dice."""
    copy.turn, copy.tanks_moving = battle.turn, battle.tanks_moving
    copy.ending, copy.killer = battle.ending, battle.killer
    copy.robot, copy.expected = battle.robot, battle.expected
    for seat in range(setup.tank_count):
        copy.tanks[seat] = battle.tanks[seat]
    copy.mine_count = battle.mine_count
    for index in range(battle.mine_count):
        copy.mines[index] = battle.mines[index]
    deal_luck(setup, copy, key)


@inline
def robot_replies(setup: Setup, battle: Battle) -> None:
    """The robot's next turn, for looking ahead from the middle of one."""
    if battle.ending == Ending.NOT_YET:
        if not (setup.tanks_first and battle.tanks_moving):
            battle.turn += 1
        robot_turn(setup, battle)


@inline
def tanks_reply(setup: Setup, battle: Battle) -> None:
    """Hand the move to the tanks after `robot_replies`."""
    battle.turn += setup.tanks_first
    battle.tanks_moving = 1

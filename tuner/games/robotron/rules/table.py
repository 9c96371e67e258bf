"""What is on the table: squares, chips, bonuses, the die, and the log that a replay reads."""

import numpy as np

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.streams import below
from tuner.games.robotron.settings import CORNERS
from tuner.games.robotron.state import (
    DICE,
    MOVE_BONUS,
    NOBODY,
    NOWHERE,
    RANKS,
    ROLL_BONUS,
    STRIDE,
    Happening,
    Robot,
    Setup,
    War,
)

_STEPS = np.array([-STRIDE, 1, STRIDE, -1])


@inline
def beside(square: int, facing: int) -> int:
    return square + wide(_STEPS[facing & 3])


@inline
def corner_at(setup: Setup, square: int) -> int:
    corner = 0
    while corner < CORNERS - 1 and setup.corners[corner] != square:
        corner += 1
    return corner


@inline
def is_enemy(war: War, occupant: int) -> bool:
    return occupant >= 0 and war.robots[occupant].seat != war.seat


@inline
def roll(setup: Setup, war: War) -> int:
    war.dice_rolled += 1
    if war.dice_rolled <= setup.fixed_count:
        return wide(setup.fixed_dice[war.dice_rolled - 1])
    return 1 + below(war.luck, DICE, setup.die)


@rule
def build(war: War, seat: int, size: int, square: int) -> int:
    """Take a chip from the hand. The new robot does not hold its square until it is `put`."""
    army = war.armies[seat]
    who = seat * RANKS + army.ranks
    army.chips[size] -= 1
    army.ranks += 1
    army.built += 1
    robot = war.robots[who]
    robot.at, robot.seat, robot.number, robot.kind = square, seat, army.built, size
    robot.launched = robot.acted = war.turn
    robot.roll_bonus = robot.move_bonus = robot.partner = robot.due = 0
    return who


@inline
def _lift(war: War, who: int) -> None:
    if war.occupant[war.robots[who].at] == who:
        war.occupant[war.robots[who].at] = NOBODY


@inline
def put(war: War, who: int, square: int) -> None:
    """The first robot to enter a square takes its bonus, for good."""
    robot = war.robots[who]
    _lift(war, who)
    robot.at, war.occupant[square] = square, who
    war.visits[square] += 1
    if war.bonus[square]:
        robot.roll_bonus += war.bonus[square] == ROLL_BONUS
        robot.move_bonus += war.bonus[square] == MOVE_BONUS
        war.score.bonuses_taken += 1
        note(war, Happening.UPGRADED, who, square, war.bonus[square], 0)
        war.bonus[square] = 0


@rule
def remove(war: War, who: int) -> None:
    """Its chip goes back to its player's hand."""
    robot = war.robots[who]
    _lift(war, who)
    robot.at = NOWHERE
    war.armies[robot.seat].chips[robot.kind] += 1


@inline
def ranks_of(war: War, seat: int) -> range:
    """A player's places in `war.robots`, oldest first."""
    return range(seat * RANKS, seat * RANKS + war.armies[seat].ranks)


@rule
def close_ranks(war: War) -> None:
    """Free the places of the robots that this player has lost."""
    place = war.seat * RANKS
    for who in ranks_of(war, war.seat):
        if war.robots[who].at != NOWHERE:
            if place != who:
                _copy(war.robots[place], war.robots[who])
                war.occupant[war.robots[place].at] = place
            place += 1
    war.armies[war.seat].ranks = place - war.seat * RANKS


@inline
def _copy(copy: Robot, robot: Robot) -> None:
    copy.at, copy.number, copy.kind = robot.at, robot.number, robot.kind
    copy.roll_bonus, copy.move_bonus = robot.roll_bonus, robot.move_bonus
    copy.launched, copy.acted = robot.launched, robot.acted
    copy.partner, copy.due = robot.partner, robot.due


@inline
def note(war: War, kind: Happening, a: int, b: int, c: int, d: int) -> None:
    if war.log.on:
        # Adding 0 makes a constant a plain number, or each would have its own `_write` compiled.
        _write(war, kind + 0, a + 0, b + 0, c + 0, d + 0)


@rule
def _write(war: War, kind: int, a: int, b: int, c: int, d: int) -> None:
    lines, at = war.log.lines, 5 * war.log.count
    lines[at], lines[at + 1], lines[at + 2], lines[at + 3], lines[at + 4] = kind, a, b, c, d
    war.log.count += 1

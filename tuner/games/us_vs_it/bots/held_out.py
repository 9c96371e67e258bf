"""The teams that no search ever plays, so that a tuned robot can be tried on strangers.

They share none of the other bots' routes, maps or weights. Between them they hold the goal line,
come from the sides, crowd the robot, wander off and plan ahead, since a forecast from teams of one
tactic is only true of that tactic. Keep it so, and never adjust them to suit a result.
"""

import numpy as np

from tuner.engine.grid import EAST, NORTH, SOUTH, WEST, as_seen, forward, king_moves, turned
from tuner.engine.kernel import inline, rule, wide
from tuner.engine.streams import below, branch, draw, uniform
from tuner.games.us_vs_it.bots.mind import Mind
from tuner.games.us_vs_it.bots.styles import Family
from tuner.games.us_vs_it.rules import senses
from tuner.games.us_vs_it.rules.battle import imagine, robot_replies, tanks_reply
from tuner.games.us_vs_it.rules.tanks import gets_turn, move_limit, take_actions
from tuner.games.us_vs_it.state import (
    BITS,
    MASK,
    TANK_NOISE,
    Ending,
    Piece,
    Setup,
    State,
    TankAction,
)

FEWEST_PLANS, MORE_WITH_CARE, MORE_WITH_FORESIGHT = 4, 6, 14
MEETING = 4
"""A pincer closes in when the robot is this many squares from coming level."""
CLOSE_BY = 2
"""A swarmer fires from no more squares away than this."""
DAYDREAMS = 0.5
"""The share of a daydreamer's goes that are spent driving about."""
SECOND_THOUGHTS, CLEARLY_BETTER = 0.5, 1.5
"""In this share of its goes, an expert leaves its habit for a plan this many hit points better.

If it did so in every go, all the teams would play alike.
"""


@rule
def held_out_plan(setup: Setup, mind: Mind, state: State, seat: int) -> int:
    """Plan this go in the family's way. An expert leaves it for a plan that is clearly better."""
    family = mind.sitters[seat].family
    if family == Family.EACH_ALONE:
        others = Family.EACH_ALONE - Family.CHECKLIST
        own_luck = wide(branch(state.table_luck[0], seat + 1) >> np.uint64(1))
        family = Family.CHECKLIST + own_luck % others
    plan = _by_habit(setup, mind, state, seat, family)
    if family == Family.REHEARSE:
        return _by_rehearsal(setup, mind, state, seat, plan, 0.0)
    if uniform(state.luck, TANK_NOISE + seat) < SECOND_THOUGHTS * setup.crews[seat].foresight:
        return _by_rehearsal(setup, mind, state, seat, plan, CLEARLY_BETTER)
    return plan


@inline
def _by_habit(setup: Setup, mind: Mind, state: State, seat: int, family: int) -> int:
    robot = state.robot
    if family == Family.SWARM:
        return _by_swarming(setup, state, seat)
    if family == Family.DAYDREAM and uniform(state.luck, TANK_NOISE + seat) < DAYDREAMS:
        return _driving_about(setup, state, seat, 0)
    if family == Family.TRIAL:
        return _by_trial(setup, mind, state, seat)
    if family == Family.INTERCEPT:
        return _by_interception(setup, mind, state, seat)
    if family == Family.PINCER:
        return _by_pincer(setup, mind, state, seat)
    plan = _by_checklist(setup, state, seat, robot.column, robot.row)
    if family == Family.SKIRMISH and plan & MASK == TankAction.SHOOT:
        return _hit_and_run(setup, mind, state, seat, plan)
    return plan


@rule
def _by_checklist(setup: Setup, state: State, seat: int, to_column: int, to_row: int) -> int:
    """Shoot; else turn to a shot; else drive into line with this square by the shorter way."""
    tank, robot, plan, moves = state.tanks[seat], state.robot, 0, move_limit(setup, state, seat)
    column, row, facing = tank.column, tank.row, tank.facing
    for place in range(setup.tank_actions):
        east, south = to_column - column, to_row - row
        sideways = south == 0 or (east != 0 and abs(east) <= abs(south))
        wanted = (EAST if east > 0 else WEST) if sideways else (SOUTH if south > 0 else NORTH)
        x, y = forward(column, row, facing, 1)
        if senses.shot_range(setup, robot, column, row, facing):
            action = TankAction.SHOOT
        elif facing == wanted and moves and senses.is_free(setup, state, x, y):
            action, column, row, moves = TankAction.MOVE, x, y, moves - 1
        elif wanted == turned(facing, -1):
            action, facing = TankAction.LEFT, wanted
        elif facing != wanted:
            action, facing = TankAction.RIGHT, turned(facing, 1)
        else:
            action = TankAction.WAIT
        plan |= action.value << BITS * place
    return plan


@inline
def _by_pincer(setup: Setup, mind: Mind, state: State, seat: int) -> int:
    """Drive straight on until the robot is near to coming level, and only then cut it off."""
    tank, robot, plan = state.tanks[seat], state.robot, 0
    ahead, aside = as_seen(tank.facing, robot.column - tank.column, robot.row - tank.row)
    x, y = forward(tank.column, tank.row, tank.facing, 1)
    if aside == 0 or ahead <= MEETING or not senses.is_free(setup, state, x, y):
        return _by_interception(setup, mind, state, seat)
    for place in range(min(move_limit(setup, state, seat), setup.tank_actions, ahead - MEETING)):
        plan |= TankAction.MOVE.value << BITS * place
    return plan


@inline
def _hit_and_run(setup: Setup, mind: Mind, state: State, seat: int, plan: int) -> int:
    """Stand and fire if that is safe. If it is not, fire once and drive or turn at random."""
    if not _would_be_hurt(setup, mind, state, seat, plan):
        return plan
    return TankAction.SHOOT.value | _driving_about(setup, state, seat, 1)


@inline
def _driving_about(setup: Setup, state: State, seat: int, first: int) -> int:
    """Plan a move or a turn at random for each action from the `first` on."""
    plan = 0
    for place in range(first, setup.tank_actions):
        plan |= TankAction.MOVE + below(state.luck, TANK_NOISE + seat, 3) << BITS * place
    return plan


@inline
def _by_swarming(setup: Setup, state: State, seat: int) -> int:
    """Drive at the robot by the longer way first, and go by the checklist once it is close by."""
    tank, robot, plan, moves = state.tanks[seat], state.robot, 0, move_limit(setup, state, seat)
    column, row, facing = tank.column, tank.row, tank.facing
    if king_moves(robot.column - column, robot.row - row) <= CLOSE_BY:
        return _by_checklist(setup, state, seat, robot.column, robot.row)
    for place in range(setup.tank_actions):
        east, south = robot.column - column, robot.row - row
        sideways = abs(east) > abs(south)
        wanted = (EAST if east > 0 else WEST) if sideways else (SOUTH if south > 0 else NORTH)
        x, y = forward(column, row, facing, 1)
        can_close_in = moves > 0 and senses.is_free(setup, state, x, y)
        if can_close_in and as_seen(facing, east, south)[0] > 0:
            action, column, row, moves = TankAction.MOVE, x, y, moves - 1
        elif senses.shot_range(setup, robot, column, row, facing):
            action = TankAction.SHOOT
        elif wanted == turned(facing, -1):
            action, facing = TankAction.LEFT, wanted
        elif wanted != facing or moves:
            action, facing = TankAction.RIGHT, turned(facing, 1)
        else:
            action = TankAction.WAIT
        plan |= action.value << BITS * place
    return plan


@rule
def _by_rehearsal(
    setup: Setup, mind: Mind, state: State, seat: int, habit: int, margin: float
) -> int:
    """Keep the plan `habit`, unless another way to begin the go beats it by `margin`.

    Each is played some turns on, with every tank following the checklist.
    """
    crew, trial, count = setup.crews[seat], mind.trial, setup.choice_count
    key, best, best_worth = draw(state.luck, TANK_NOISE + seat), 0, -1e9
    for attempt in range(count * count + 1):
        plan = setup.choices[attempt % count]
        for place in range(1, setup.tank_actions):
            plan |= setup.choices[attempt // count % count if place == 1 else 0] << BITS * place
        is_habit = attempt == count * count
        plan = habit if is_habit else plan
        imagine(setup, trial, state, key)
        take_actions(setup, trial, seat, plan)
        _follow_the_checklist(setup, trial, state.waiting)
        robot_replies(setup, trial)
        for _ in range(1 + int(crew.care + 3 * crew.foresight)):
            if trial.ending == Ending.NOT_YET:
                tanks_reply(setup, trial)
                _follow_the_checklist(setup, trial, -1)
                robot_replies(setup, trial)
        worth = _pictured(setup, trial, trial.tanks[seat]) - trial.turn
        worth += margin * is_habit - 10.0 * (trial.ending == Ending.ESCAPED)
        if worth > best_worth:
            best, best_worth = plan, worth
    return best


@rule
def _follow_the_checklist(setup: Setup, trial: State, seats: int) -> None:
    """Give a go to each tank in the bit set `seats`."""
    for seat in range(setup.tank_count):
        if seats >> seat & 1 and gets_turn(trial, seat):
            plan = _by_checklist(setup, trial, seat, trial.robot.column, trial.robot.row)
            take_actions(setup, trial, seat, plan)


@inline
def _by_interception(setup: Setup, mind: Mind, state: State, seat: int) -> int:
    """Run the robot's program ahead, to the first square that the tank can cover in time."""
    crew, tank, ahead = setup.crews[seat], state.tanks[seat], mind.forecast
    imagine(setup, ahead, state, draw(state.luck, TANK_NOISE + seat))
    column, row = state.robot.column, state.robot.row
    for turns in range(1, 2 + int(2 * crew.care + 2 * crew.foresight)):
        # It takes an action to turn, and another to shoot.
        if min(abs(column - tank.column), abs(row - tank.row)) + 2 <= turns * setup.tank_actions:
            break
        robot_replies(setup, ahead)
        column, row = ahead.robot.column, min(ahead.robot.row, setup.height)
    return _by_checklist(setup, state, seat, column, row)


@inline
def _would_be_hurt(setup: Setup, mind: Mind, state: State, seat: int, plan: int) -> bool:
    trial = mind.forecast
    imagine(setup, trial, state, draw(state.luck, TANK_NOISE + seat))
    take_actions(setup, trial, seat, plan)
    robot_replies(setup, trial)
    return trial.tanks[seat].hp < state.tanks[seat].hp


@rule
def _by_trial(setup: Setup, mind: Mind, state: State, seat: int) -> int:
    """Picture firing at once, and some plans at random, each with the robot's reply."""
    crew, trial = setup.crews[seat], mind.forecast
    plans = FEWEST_PLANS + int(MORE_WITH_CARE * crew.care + MORE_WITH_FORESIGHT * crew.foresight)
    key, best, best_worth = draw(state.luck, TANK_NOISE + seat), 0, -1e9
    for attempt in range(plans):
        plan = 0
        for place in range(setup.tank_actions):
            other = below(state.luck, TANK_NOISE + seat, setup.choice_count) if attempt else 0
            plan |= setup.choices[other] << BITS * place
        imagine(setup, trial, state, key)
        take_actions(setup, trial, seat, plan)
        robot_replies(setup, trial)
        worth = _pictured(setup, trial, trial.tanks[seat])
        if worth > best_worth:
            best, best_worth = plan, worth
    return best


@inline
def _pictured(setup: Setup, trial: State, tank: Piece) -> float:
    robot = trial.robot
    worth = 0.5 * tank.hp - robot.hp + 10.0 * (trial.ending == Ending.DESTROYED)
    east, south = robot.column - tank.column, robot.row - tank.row
    has_a_shot = senses.shot_range(setup, robot, tank.column, tank.row, tank.facing) > 0
    return worth + has_a_shot - 0.3 * min(abs(east), abs(south)) - 0.02 * king_moves(east, south)

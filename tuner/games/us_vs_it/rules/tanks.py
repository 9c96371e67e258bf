"""A tank's turn, whoever chose its actions."""

from tuner.engine.grid import forward, turned
from tuner.engine.kernel import inline, rule
from tuner.games.us_vs_it.rules import senses
from tuner.games.us_vs_it.rules.interpreter import hit_damage
from tuner.games.us_vs_it.rules.log import note
from tuner.games.us_vs_it.rules.weapons import check_mines, hurt_robot
from tuner.games.us_vs_it.state import (
    BITS,
    MASK,
    UNLIMITED,
    Ending,
    Happening,
    Piece,
    Setup,
    State,
    TankAction,
)


@inline
def put(tank: Piece, pose: int) -> None:
    tank.column, tank.row, tank.facing = senses.column_of(pose), senses.row_of(pose), pose & 3


@inline
def gets_turn(state: State, seat: int) -> bool:
    """Tell whether this tank acts now. A stunned one uses its turn to recover."""
    tank = state.tanks[seat]
    if tank.hp == 0 or state.ending != Ending.NOT_YET:
        return False
    if tank.stunned:
        tank.stunned = 0
        note(state, Happening.STUNNED, seat, 0, 0)
        return False
    return True


@inline
def move_limit(setup: Setup, state: State, seat: int) -> int:
    return setup.damaged_moves if state.tanks[seat].damaged else setup.tank_actions


@inline
def begin_go(setup: Setup, state: State, seat: int) -> None:
    go = state.go
    go.seat, go.actions_left, go.moves, go.actions_used = seat, setup.tank_actions, 0, 0
    go.put_off = 0


@inline
def is_still_to_go(state: State, seat: int) -> bool:
    tank = state.tanks[seat]
    return state.waiting >> seat & 1 != 0 and tank.hp > 0 and not tank.stunned


@inline
def may_put_off(setup: Setup, state: State) -> bool:
    """Tell whether a tank may wait. Where they go in any order, the last to be asked cannot."""
    others = False
    if setup.any_order and state.go.actions_left == setup.tank_actions:
        for seat in range(state.go.seat + 1, setup.tank_count):
            others |= is_still_to_go(state, seat)
    return others


@inline
def put_off(state: State) -> None:
    go = state.go
    go.actions_left, go.put_off = 0, 1
    state.waiting |= 1 << go.seat
    note(state, Happening.PUT_OFF, go.seat, 0, 0)


@inline
def take_action(setup: Setup, state: State, action: int) -> None:
    """Take an action. One that turns out to be impossible is spent all the same."""
    go, seat = state.go, state.go.seat
    go.actions_left -= 1
    if action == TankAction.WAIT:
        return
    repeated = not setup.repeat and go.actions_used >> action & 1
    if repeated or not _act(setup, state, seat, action):
        note(state, Happening.SPENT, seat, action, repeated)
    else:
        go.actions_used |= 1 << action
    check_mines(setup, state)
    if state.tanks[seat].hp == 0 or state.ending != Ending.NOT_YET:
        go.actions_left = 0


@rule
def take_actions(setup: Setup, state: State, seat: int, plan: int) -> None:
    """Play a whole go."""
    begin_go(setup, state, seat)
    while state.go.actions_left:
        take_action(setup, state, plan & MASK)
        plan >>= BITS


@inline
def _act(setup: Setup, state: State, seat: int, action: int) -> bool:
    """Do an action, or return False if it is impossible."""
    tank = state.tanks[seat]
    if action == TankAction.SHOOT:
        distance = senses.shot_range(setup, state.robot, tank.column, tank.row, tank.facing)
        damage = hit_damage(setup, state, seat, distance) if distance else 0
        note(state, Happening.SHOT, seat, distance, damage)
        hurt_robot(state, damage, seat)
    elif action == TankAction.MOVE or action == TankAction.REVERSE:
        ahead = action == TankAction.MOVE
        column, row = forward(tank.column, tank.row, tank.facing, 1 if ahead else -1)
        # A mine may have damaged it since its go began.
        if state.go.moves >= move_limit(setup, state, seat):
            return False
        if not senses.is_free(setup, state, column, row):
            return False
        tank.column, tank.row = column, row
        state.go.moves += 1
        note(state, Happening.MOVED if ahead else Happening.REVERSED, seat, 0, 0)
    elif action >= TankAction.FIRST_WEAPON:
        return _use_weapon(setup, state, seat, action - TankAction.FIRST_WEAPON)
    else:
        quarters = 1 if action == TankAction.RIGHT else -1
        tank.facing = turned(tank.facing, quarters)
        note(state, Happening.TURNED, seat, quarters, 0)
    return True


@rule
def _use_weapon(setup: Setup, state: State, seat: int, which: int) -> bool:
    """Use a weapon. Out of range it cannot be used, and is kept."""
    weapon, stock = setup.tank_weapons[which], senses.stock(seat, which)
    pose = senses.pose_of(state.tanks[seat])
    if state.uses_left[stock] == 0 or not senses.reaches(setup, weapon, state.robot, pose):
        return False
    if weapon.uses != UNLIMITED:
        state.uses_left[stock] -= 1
    note(state, Happening.LAUNCHED, seat, which, 0)
    hurt_robot(state, weapon.damage, seat)
    return True

"""Damage: beams, grids, mines and shields."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.us_vs_it.rules import senses
from tuner.games.us_vs_it.rules.interpreter import mine_triggers
from tuner.games.us_vs_it.rules.log import note
from tuner.games.us_vs_it.state import (
    MINE,
    NOBODY,
    ROBOT,
    Ending,
    Happening,
    Mine,
    Piece,
    Setup,
    State,
    Weapon,
)


@inline
def hurt_tank(setup: Setup, state: State, seat: int, damage: int) -> None:
    tank = state.tanks[seat]
    if damage > 0 and tank.hp > 0:
        tank.hp = max(tank.hp - damage, 0)
        tank.stunned, tank.damaged = setup.stun, 1
        note(state, Happening.HURT, seat, 0, damage)


@inline
def hurt_robot(state: State, damage: int, shooter: int) -> None:
    robot = state.robot
    if damage == 0 or robot.hp == 0:
        return
    absorbed = min(damage, robot.shields) if state.tanks_moving else 0
    robot.shields -= absorbed
    lost = min(damage - absorbed, robot.hp)
    robot.hp -= lost
    if state.tanks_moving:
        robot.damage_last_turn += lost
    if shooter != NOBODY:
        robot.attacker = shooter
    if robot.hp == 0:
        state.ending, state.killer = Ending.DESTROYED, shooter
    note(state, Happening.HURT, ROBOT, absorbed, damage - absorbed)


@inline
def _applied(state: State, weapon: Weapon, cell: int) -> int:
    """Return a cell's damage and count its use, so that `explain` can name those that have none."""
    state.applied[weapon.first_cell + cell] += 1
    return wide(weapon.damage[cell])


@inline
def _blast(setup: Setup, state: State, weapon: Weapon, centre: Piece | Mine) -> int:
    dealt = 0
    for seat in range(setup.tank_count):
        tank = state.tanks[seat]
        cell = senses.grid_cell(weapon, centre, tank.column, tank.row)
        if cell >= 0 and tank.hp > 0:
            damage = _applied(state, weapon, cell)
            hurt_tank(setup, state, seat, damage)
            dealt += damage
    return dealt


@inline
def _beam(setup: Setup, state: State, weapon: Weapon, seat: int, distance: int) -> int:
    if seat == NOBODY or distance > weapon.reach:
        return 0
    damage = _applied(state, weapon, distance - 1)
    hurt_tank(setup, state, seat, damage)
    return damage


@rule
def strike(setup: Setup, state: State, which: int) -> int:
    """Strike, and return the damage. A beam hits the closest tank in line, and a grid all under
    it."""
    weapon = setup.weapons[which]
    if weapon.is_line:
        seat, distance = senses.tank_ahead(setup, state)
        note(state, Happening.STRUCK, ROBOT, which, distance)
        return _beam(setup, state, weapon, seat, distance)
    note(state, Happening.STRUCK, ROBOT, which, 0)
    return _blast(setup, state, weapon, state.robot)


@inline
def fire_at(setup: Setup, state: State, which: int, seat: int) -> int:
    """Fire an aimed beam, which goes in any direction and over anything."""
    note(state, Happening.AIMED, ROBOT, which, seat)
    return _beam(setup, state, setup.weapons[which], seat, senses.range_to(state, seat))


@inline
def drop_mine(state: State) -> bool:
    robot = state.robot
    if senses.mine_underfoot(state):
        note(state, Happening.MINE_THERE, ROBOT, 0, 0)
        return False
    mine = state.mines[state.mine_count]
    state.mine_count += 1
    mine.column, mine.row, mine.facing = robot.column, robot.row, robot.facing
    mine.dropped, mine.robot_left = state.turn, 0
    note(state, Happening.MINE_DROPPED, ROBOT, 0, 0)
    return True


@inline
def check_mines(setup: Setup, state: State) -> None:
    """Check the mines, as after every action of either side that does not end the game."""
    if state.mine_count and state.ending == Ending.NOT_YET:
        set_off_mines(setup, state)


@inline
def mines_overdue(state: State) -> bool:
    """Tell whether mines need a check after a turn with no action, since a timer runs
    regardless."""
    return state.mine_count > 0 and state.mines_checked != state.turn


@rule
def set_off_mines(setup: Setup, state: State) -> None:
    robot, triggered, state.mines_checked = state.robot, 0, state.turn
    # All are checked before any explodes, so the order in which they were dropped cannot matter.
    for index in range(state.mine_count):
        mine = state.mines[index]
        if mine.column != robot.column or mine.row != robot.row:
            mine.robot_left = 1
        mine.triggered = mine_triggers(setup, state, index)
        triggered += mine.triggered
    if not triggered:
        return
    kept, weapon = 0, setup.weapons[MINE]
    for index in range(state.mine_count):
        mine = state.mines[index]
        if mine.triggered:
            square = senses.square_at(mine.column, mine.row)
            note(state, Happening.MINE_EXPLODED, ROBOT, square, mine.facing)
            _blast(setup, state, weapon, mine)
            if setup.mines_hurt_robot:
                cell = senses.grid_cell(weapon, mine, robot.column, robot.row)
                if cell >= 0:
                    hurt_robot(state, _applied(state, weapon, cell), NOBODY)
        else:
            state.mines[kept] = mine
            kept += 1
    state.mine_count = kept

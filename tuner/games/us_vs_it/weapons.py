"""Damage: beams, grids, mines and shields."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.us_vs_it import senses
from tuner.games.us_vs_it.conditions import mine_triggers
from tuner.games.us_vs_it.log import note
from tuner.games.us_vs_it.state import (
    MINE,
    NOBODY,
    ROBOT,
    Battle,
    Ending,
    Happening,
    Mine,
    Piece,
    Setup,
    Weapon,
)


@inline
def hurt_tank(setup: Setup, battle: Battle, seat: int, damage: int) -> None:
    tank = battle.tanks[seat]
    if damage > 0 and tank.hp > 0:
        tank.hp = max(tank.hp - damage, 0)
        tank.stunned = setup.stun
        note(battle, Happening.HURT, seat, 0, damage)


@inline
def hurt_robot(battle: Battle, damage: int, shooter: int) -> None:
    robot = battle.robot
    if damage == 0 or robot.hp == 0:
        return
    absorbed = min(damage, robot.shields) if battle.tanks_moving else 0
    robot.shields -= absorbed
    lost = min(damage - absorbed, robot.hp)
    robot.hp -= lost
    if battle.tanks_moving:
        robot.damage_last_turn += lost
    if shooter != NOBODY:
        robot.attacker = shooter
    if robot.hp == 0:
        battle.ending, battle.killer = Ending.DESTROYED, shooter
    note(battle, Happening.HURT, ROBOT, absorbed, damage - absorbed)


@inline
def _applied(battle: Battle, weapon: Weapon, cell: int) -> int:
    """The cell's damage. Its use is counted, so that `explain` can name those that have none."""
    battle.applied[weapon.first_cell + cell] += 1
    return wide(weapon.damage[cell])


@inline
def _blast(setup: Setup, battle: Battle, weapon: Weapon, centre: Piece | Mine) -> None:
    for seat in range(setup.tank_count):
        tank = battle.tanks[seat]
        cell = senses.grid_cell(weapon, centre, tank.column, tank.row)
        if cell >= 0 and tank.hp > 0:
            hurt_tank(setup, battle, seat, _applied(battle, weapon, cell))


@rule
def strike(setup: Setup, battle: Battle, which: int) -> None:
    """A beam hits the closest tank in line. A grid hits every tank under it."""
    weapon = setup.weapons[which]
    if weapon.is_line:
        seat, distance = senses.tank_ahead(setup, battle)
        note(battle, Happening.STRUCK, ROBOT, which, distance)
        if seat != NOBODY and distance <= weapon.reach:
            hurt_tank(setup, battle, seat, _applied(battle, weapon, distance - 1))
    else:
        note(battle, Happening.STRUCK, ROBOT, which, 0)
        _blast(setup, battle, weapon, battle.robot)


@inline
def drop_mine(battle: Battle) -> None:
    robot = battle.robot
    if senses.has_mine(battle, robot.column, robot.row):
        note(battle, Happening.MINE_THERE, ROBOT, 0, 0)
        return
    mine = battle.mines[battle.mine_count]
    battle.mine_count += 1
    mine.column, mine.row, mine.facing = robot.column, robot.row, robot.facing
    mine.dropped, mine.robot_left = battle.turn, 0
    note(battle, Happening.MINE_DROPPED, ROBOT, 0, 0)


@inline
def check_mines(setup: Setup, battle: Battle) -> None:
    """Follows every action of either side, unless that action ended the game."""
    if battle.mine_count and battle.ending == Ending.NOT_YET:
        set_off_mines(setup, battle)


@rule
def set_off_mines(setup: Setup, battle: Battle) -> None:
    robot, triggered = battle.robot, 0
    # All are checked before any explodes, so the order in which they were dropped cannot matter.
    for index in range(battle.mine_count):
        mine = battle.mines[index]
        if mine.column != robot.column or mine.row != robot.row:
            mine.robot_left = 1
        mine.triggered = mine_triggers(setup, battle, index)
        triggered += mine.triggered
    if not triggered:
        return
    kept, weapon = 0, setup.weapons[MINE]
    for index in range(battle.mine_count):
        mine = battle.mines[index]
        if mine.triggered:
            square = senses.square_at(mine.column, mine.row)
            note(battle, Happening.MINE_EXPLODED, ROBOT, square, mine.facing)
            _blast(setup, battle, weapon, mine)
            if setup.mines_hurt_robot:
                cell = senses.grid_cell(weapon, mine, robot.column, robot.row)
                if cell >= 0:
                    hurt_robot(battle, _applied(battle, weapon, cell), NOBODY)
        else:
            battle.mines[kept] = mine
            kept += 1
    battle.mine_count = kept

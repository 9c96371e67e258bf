"""A tank's turn, whoever chose its actions."""

from tuner.engine.grid import forward, turned
from tuner.engine.kernel import inline, wide
from tuner.games.us_vs_it import senses
from tuner.games.us_vs_it.conditions import hit_damage
from tuner.games.us_vs_it.log import note
from tuner.games.us_vs_it.settings import MAX_SCRIPT
from tuner.games.us_vs_it.state import Battle, Ending, Happening, Setup, TankAction
from tuner.games.us_vs_it.weapons import check_mines, hurt_robot


@inline
def gets_turn(battle: Battle, seat: int) -> bool:
    """Whether this tank acts now. A stunned one uses its turn to recover."""
    tank = battle.tanks[seat]
    if tank.hp == 0 or battle.ending != Ending.NOT_YET:
        return False
    if tank.stunned:
        tank.stunned = 0
        note(battle, Happening.STUNNED, seat, 0, 0)
        return False
    return True


@inline
def scripted_plan(setup: Setup, battle: Battle, seat: int) -> int:
    return wide(setup.crews[seat].script[battle.turn - 1]) if battle.turn <= MAX_SCRIPT else 0


@inline
def move_limit(setup: Setup, battle: Battle, seat: int) -> int:
    damaged = battle.tanks[seat].hp < setup.crews[seat].start.hp
    return setup.damaged_moves if damaged else setup.tank_actions


@inline
def tank_turn(setup: Setup, battle: Battle, seat: int, plan: int) -> None:
    """`plan` holds the turn's actions, packed as `TankAction` says."""
    tank = battle.tanks[seat]
    tank.moves, tank.actions_used = 0, 0
    for _ in range(setup.tank_actions):
        action, plan = plan & 7, plan >> 3
        if action == TankAction.WAIT:
            continue
        repeated = not setup.repeat and tank.actions_used >> action & 1
        if repeated or not _act(setup, battle, seat, action):
            note(battle, Happening.SPENT, seat, action, repeated)
        else:
            tank.actions_used |= 1 << action
        check_mines(setup, battle)
        if tank.hp == 0 or battle.ending != Ending.NOT_YET:
            return


@inline
def _act(setup: Setup, battle: Battle, seat: int, action: int) -> bool:
    """False if the action is impossible."""
    tank = battle.tanks[seat]
    if action == TankAction.SHOOT:
        distance = senses.shot_range(setup, battle.robot, tank.column, tank.row, tank.facing)
        damage = hit_damage(setup, battle, seat, distance) if distance else 0
        note(battle, Happening.SHOT, seat, distance, damage)
        hurt_robot(battle, damage, seat)
    elif action == TankAction.MOVE:
        column, row = forward(tank.column, tank.row, tank.facing, 1)
        if tank.moves >= move_limit(setup, battle, seat):
            return False
        if not senses.is_free(setup, battle, column, row):
            return False
        tank.column, tank.row = column, row
        tank.moves += 1
        note(battle, Happening.MOVED, seat, 0, 0)
    else:
        quarters = 1 if action == TankAction.RIGHT else -1
        tank.facing = turned(tank.facing, quarters)
        note(battle, Happening.TURNED, seat, quarters, 0)
    return True

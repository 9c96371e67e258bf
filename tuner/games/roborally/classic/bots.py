"""The choices of a classic player: what damage and a life are worth, and when to power down."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.bots import planning
from tuner.games.roborally.bots.foresight import layer_of
from tuner.games.roborally.bots.planning import NO_PLAN, happens, nibble, turns_left
from tuner.games.roborally.bots.records import COLUMNS, POSE_BITS, TURN, Atlas
from tuner.games.roborally.cards import WAIT
from tuner.games.roborally.classic.components import HAND
from tuner.games.roborally.classic.state import Rally

DAMAGE_PRICE, LIFE_PRICE, LAST_LIFE_PRICE = 50, 1500, 30_000
WORTH_A_REST = 2500
"""With less of the race to go than this, a robot that has no locked register presses on."""


@rule
def decide(race: Rally, atlas: Atlas, seat: int, hand: int, locked: int) -> int:
    """A packed program. Registers from `locked` on keep their cards."""
    plan, robot = race.plan, race.robots[seat]
    planning.look(race, atlas, seat, 0)
    plan.hand, plan.locked = hand, locked
    for register in range(locked, REGISTERS):
        plan.program = planning.with_action(plan.program, register, robot.program[register])
    point = DAMAGE_PRICE * (robot.damage + 2) * min(turns_left(race, atlas, seat), 4 * TURN)
    plan.laser_price = point // (4 * TURN)
    plan.repair_price = plan.laser_price if robot.damage else 0
    plan.death_price = LIFE_PRICE if robot.lives > 1 else LAST_LIFE_PRICE
    if happens(race, seat, race.setup.entries[seat].mind.whim):
        planning.at_random(race, seat)
    else:
        planning.search(race, atlas, seat)
    return plan.program


@rule
def wants_to_power_down(race: Rally, atlas: Atlas, seat: int) -> bool:
    """Ask just after `decide`. A weak bot puts it off."""
    damage, mind = race.robots[seat].damage, race.setup.entries[seat].mind
    if race.plan.cost == NO_PLAN:
        return happens(race, seat, damage / (2 * HAND))
    if damage < race.house.entrants[seat].weary_at or happens(race, seat, 2 * mind.slip):
        return False
    nearly_there = race.plan.cost - TURN < WORTH_A_REST and HAND - damage >= REGISTERS
    return not nearly_there and _damage_asleep(race, atlas) < damage - 1


@inline
def _damage_asleep(race: Rally, atlas: Atlas) -> int:
    """What the floor would do to the robot in a turn of waiting, after its program."""
    pose, damage = race.plan.pose, 0
    for step in range(2 * REGISTERS):
        asleep, register = step >= REGISTERS, step % REGISTERS
        action = WAIT if asleep else nibble(race.plan.program, register)
        move = wide(atlas.moves[layer_of(race, atlas, register) + pose * COLUMNS + action])
        if move < 0:
            return HAND
        pose = move & (1 << POSE_BITS) - 1
        damage += move >> POSE_BITS if asleep else 0
    return damage

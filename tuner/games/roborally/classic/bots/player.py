"""The choices of a classic player: what damage and a life are worth, and when to power down."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.bots import planning, records, styles
from tuner.games.roborally.bots.foresight import layer_of
from tuner.games.roborally.bots.planning import NO_PLAN, happens, turns_left
from tuner.games.roborally.bots.records import COLUMNS, POSE_BITS, TURN
from tuner.games.roborally.bots.returning import choose_facing, choose_square
from tuner.games.roborally.bots.scripts import follow_script
from tuner.games.roborally.bots.searching import search
from tuner.games.roborally.cards import WAIT
from tuner.games.roborally.classic.components import ACTION_OF, FACE_OF, HAND
from tuner.games.roborally.classic.rules.programming import first_locked
from tuner.games.roborally.classic.state import Setup, State
from tuner.games.roborally.decisions import LAY, PASS, POWER_DOWN, Question
from tuner.games.roborally.rules.packed import nibble, one, program_of
from tuner.games.roborally.state import Floor, Pile, Robot

DAMAGE_PRICE, LIFE_PRICE, LAST_LIFE_PRICE = 50, 1500, 30_000
WORTH_A_REST = 2500
"""With less of the race to go than this, a robot that has no locked register presses on."""

Mind = records.Mind
sit_down, forget = planning.sit_down, planning.forget


@inline
def choose(setup: Setup, state: State, mind: Mind, seat: int) -> int:
    if state.question == Question.SQUARE:
        return choose_square(setup, state, mind, seat)
    if setup.entries[seat].scripted:
        return follow_script(setup, state, seat)
    if state.question == Question.FACING:
        return choose_facing(setup, state, mind, seat)
    robot, intent = state.robots[seat], mind.intents[seat]
    if intent.turn != state.turn:
        _decide(setup, state, mind, seat)
        intent.turn, intent.program = state.turn, mind.plan.program
    if state.question == Question.CARD:
        return LAY | _quickest(robot.hand, nibble(intent.program, robot.laid))
    return POWER_DOWN if _wants_to_power_down(setup, state, mind, seat) else PASS


@rule
def _quickest(hand: Pile, action: int) -> int:
    best = 0
    for place in range(hand.count):
        card = hand.cards[place]
        best = max(best, card * (ACTION_OF[card] == action))
    return wide(FACE_OF[best])


@rule
def _decide(setup: Setup, state: State, mind: Mind, seat: int) -> None:
    """Plan the registers that are neither laid nor locked."""
    plan, robot = mind.plan, state.robots[seat]
    planning.look(setup, state, mind, seat)
    plan.hand, plan.program, plan.locked = 0, program_of(robot), first_locked(state, seat)
    for place in range(robot.hand.count):
        plan.hand += one(wide(ACTION_OF[robot.hand.cards[place]]))
    point = DAMAGE_PRICE * (robot.damage + 2) * min(turns_left(mind, robot), 4 * TURN)
    plan.laser_price = point // (4 * TURN)
    plan.repair_price = plan.laser_price if robot.damage else 0
    plan.death_price = LIFE_PRICE if robot.lives > 1 else LAST_LIFE_PRICE
    plan.flags_repair = setup.flags_repair
    styles.adjust(setup, state, mind, seat)
    if robot.laid == plan.locked:
        plan.locked = 0  # Only the program's cost is left to find.
    ends_early = (
        plan.locked > 0 and planning.start_after(setup.floor, mind, robot.laid) < robot.laid
    )
    if ends_early or happens(state, seat, setup.entries[seat].skill.noise):
        planning.at_random(state, plan, seat)
    else:
        search(setup, state, mind, seat)


@rule
def _wants_to_power_down(setup: Setup, state: State, mind: Mind, seat: int) -> bool:
    """Decide on powering down, by the plan that the seat has just made. A weak bot puts it off."""
    robot, skill = state.robots[seat], setup.entries[seat].skill
    if mind.plan.cost == NO_PLAN:
        return happens(state, seat, robot.damage / (2 * HAND))
    if robot.damage < setup.entrants[seat].weary_at or happens(state, seat, 2 * skill.slip):
        return False
    nearly_there = mind.plan.cost - TURN < WORTH_A_REST and HAND - robot.damage >= REGISTERS
    return not nearly_there and _damage_asleep(setup.floor, mind, robot) < robot.damage - 1


@inline
def _damage_asleep(floor: Floor, mind: Mind, robot: Robot) -> int:
    """Return what the floor would do to the robot in a turn of waiting, after its program."""
    atlas, pose, damage = mind.atlas, 4 * robot.cell + robot.facing, 0
    for step in range(2 * REGISTERS):
        asleep, register = step >= REGISTERS, step % REGISTERS
        action = WAIT if asleep else robot.program[register]
        move = wide(atlas.moves[layer_of(floor, atlas, register) + pose * COLUMNS + action])
        if move < 0:
            return HAND
        pose = move & (1 << POSE_BITS) - 1
        damage += move >> POSE_BITS if asleep else 0
    return damage

"""Bots that mind each other. They see where a rival is and guess its way, but never its cards."""

from tuner.engine.grid import turned
from tuner.engine.kernel import inline, rule, wide
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.bots.company import AIMS, CONTACT, DREAD, ENERGY, EVERY_SEAT, UNDER_FIRE
from tuner.games.roborally.bots.foresight import CHASE, CHASE_STEP, entry, layer_of
from tuner.games.roborally.bots.planning import NO_PLAN
from tuner.games.roborally.bots.records import (
    COLUMNS,
    POSE_BITS,
    Atlas,
    Mind,
)
from tuner.games.roborally.cards import LEFT, MOVE1, MOVE2, POWER_UP, RIGHT, WAIT
from tuner.games.roborally.state import (
    LOWEST_BIT,
    STANDARD,
    Floor,
    Setup,
    State,
)

_POSE = (1 << POSE_BITS) - 1
_COMMON_CARDS = 1 << MOVE1 | 1 << MOVE2 | 1 << LEFT | 1 << RIGHT
_CHASE_AGAIN = CHASE + 5 * CHASE_STEP


@inline
def moment_of(state: State) -> int:
    return state.turn * REGISTERS + max(state.register, 0)


@inline
def adjust(setup: Setup, state: State, mind: Mind, seat: int) -> None:
    """Adjust the plan's prices to the bot's style, once the edition has set them."""
    if mind.plan.quarry:
        mind.plan.death_price += _CHASE_AGAIN
    if state.robots[seat].style != STANDARD:
        _take_up(setup, state, mind, seat)


@rule
def _take_up(setup: Setup, state: State, mind: Mind, seat: int) -> None:
    plan, style = mind.plan, state.robots[seat].style
    plan.laser_price = plan.laser_price * wide(DREAD[style]) // 100
    plan.style, plan.prices[POWER_UP] = style, min(plan.prices[POWER_UP], wide(ENERGY[style]))
    # The outlook holds nothing secret, so one serves the whole table.
    if mind.moment != moment_of(state):
        mind.moment = moment_of(state)
        for place in range(REGISTERS * setup.floor.cells):
            mind.outlook[place] = 0
        for other in range(setup.seats):
            if state.robots[other].cell:
                _foretell(setup, state, mind, other)


@inline
def _foretell(setup: Setup, state: State, mind: Mind, seat: int) -> None:
    """Guess the rivals' ways. A robot that does not fire is shut down, so only the floor moves
    it."""
    floor, robot = setup.floor, state.robots[seat]
    pose, flags = 4 * robot.cell + robot.facing, robot.reached
    cards = _COMMON_CARDS if robot.beams else 1 << WAIT
    rivals = EVERY_SEAT - (1 << 8 * seat)
    fires = min(robot.beams, 1) * (1 | min(robot.rear_laser, 1) << 2)
    for register in range(max(state.register, 0), REGISTERS):
        first = register * floor.cells
        mind.outlook[first + (pose >> 2)] |= CONTACT * rivals
        pose = _likely_step(floor, mind.atlas, register, pose, flags, cards)
        if floor.flags_each_register and floor.squares[pose >> 2].haunts >> flags & 1:
            flags = min(flags + 1, floor.flag_count - 1)
        mind.outlook[first + (pose >> 2)] |= CONTACT * rivals
        for quarters in range(4):
            way, cell = turned(pose & 3, quarters), pose >> 2
            bits = (AIMS << turned(way, 2) | UNDER_FIRE * (fires >> quarters & 1)) * rivals
            for _ in range(wide(mind.atlas.sight[4 * cell + way])):
                cell += floor.step[way]
                mind.outlook[first + cell] |= bits


@inline
def _likely_step(
    floor: Floor, atlas: Atlas, register: int, pose: int, flags: int, cards: int
) -> int:
    """Return where the best of these cards leads."""
    best, moves = NO_PLAN | pose, layer_of(floor, atlas, register) + pose * COLUMNS
    later = entry(atlas, flags, (register + 1) % REGISTERS, 0)
    while cards:
        action, cards = wide(LOWEST_BIT[cards]), cards & cards - 1
        move = wide(atlas.moves[moves + action])
        if move >= 0:
            there = move & _POSE
            cost = wide(atlas.to_go[later + there]) * (
                ~floor.squares[there >> 2].haunts >> flags & 1
            )
            best = min(best, (cost * COLUMNS + action) << POSE_BITS | there)
    return best & _POSE

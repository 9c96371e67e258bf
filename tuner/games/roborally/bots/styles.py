"""Bots that mind each other. They see where a rival stands and guess its way, but never its cards.

The styles are our guesses at how people play.
"""

import numpy as np

from tuner.engine.grid import turned
from tuner.engine.kernel import inline, rule, wide
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.bots.foresight import CHASE, CHASE_STEP, entry, layer_of
from tuner.games.roborally.bots.planning import NO_PLAN
from tuner.games.roborally.bots.records import (
    AIMS,
    COLUMNS,
    CONTACT,
    CUBE,
    POSE_BITS,
    UNDER_FIRE,
    Atlas,
    Mind,
)
from tuner.games.roborally.cards import LEFT, MOVE1, MOVE2, POWER_UP, RIGHT, WAIT
from tuner.games.roborally.rules.moving import walled
from tuner.games.roborally.settings import MAX_ROBOTS
from tuner.games.roborally.state import (
    BRAWLER,
    CAREFUL,
    RACER,
    SHOPPER,
    STANDARD,
    Floor,
    Setup,
    State,
    Tile,
)

_WEIGHTS = {
    # Per cent of the usual dread of damage; then the price of a register that ends with a rival in
    # its sights, in a rival's sights, in a rival's way, or with a new energy cube.
    STANDARD: (100, 0, 0, 0, 0),
    RACER: (25, 0, 0, 100, 0),
    BRAWLER: (100, -150, 0, -150, 0),
    CAREFUL: (200, 0, 200, 100, 0),
    SHOPPER: (100, 0, 40, 0, -300),
}
DREAD, AIM, FIRE, JOSTLE, ENERGY = np.array([_WEIGHTS[n] for n in range(len(_WEIGHTS))]).T.copy()
_COMMON_CARDS = 1 << MOVE1 | 1 << MOVE2 | 1 << LEFT | 1 << RIGHT
_EVERY_PART = sum(1 << start for start in range(AIMS, CUBE, MAX_ROBOTS))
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
    plan.aim_price, plan.fire_price = wide(AIM[style]), wide(FIRE[style])
    plan.contact_price, plan.cube_price = wide(JOSTLE[style]), wide(ENERGY[style])
    plan.prices[POWER_UP] = min(plan.prices[POWER_UP], plan.cube_price)
    plan.watched = ~(_EVERY_PART << seat)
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
    for register in range(max(state.register, 0), REGISTERS):
        first = register * floor.cells
        mind.outlook[first + (pose >> 2)] |= 1 << CONTACT + seat
        pose = _likely_step(floor, mind.atlas, register, pose, flags, cards)
        if floor.flags_each_register and floor.squares[pose >> 2].haunts >> flags & 1:
            flags = min(flags + 1, floor.flag_count - 1)
        mind.outlook[first + (pose >> 2)] |= 1 << CONTACT + seat
        for way in range(4):
            bits, cell = 1 << AIMS + MAX_ROBOTS * turned(way, 2) + seat, pose >> 2
            if robot.beams and (way == pose & 3 or (robot.rear_laser and way ^ 2 == pose & 3)):
                bits |= 1 << UNDER_FIRE + seat
            while not walled(setup, cell, way):
                cell += floor.step[way]
                if floor.squares[cell].tile == Tile.OUTSIDE:
                    break
                mind.outlook[first + cell] |= bits


@inline
def _likely_step(
    floor: Floor, atlas: Atlas, register: int, pose: int, flags: int, cards: int
) -> int:
    """Return where the best of these cards leads."""
    best, least = pose, NO_PLAN
    for action in range(WAIT + 1):
        move = wide(atlas.moves[layer_of(floor, atlas, register) + pose * COLUMNS + action])
        if cards >> action & 1 and move >= 0:
            there = move & (1 << POSE_BITS) - 1
            cost = wide(atlas.to_go[entry(atlas, flags, (register + 1) % REGISTERS, there)])
            if floor.squares[there >> 2].haunts >> flags & 1:
                cost = 0
            if cost < least:
                best, least = there, cost
    return best

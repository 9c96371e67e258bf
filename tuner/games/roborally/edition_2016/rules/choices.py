"""When each upgrade may be used, and in which ways."""

import numpy as np

from tuner.engine.grid import turned
from tuner.engine.kernel import inline, rule, wide
from tuner.engine.records import Array
from tuner.games.roborally.cards import AGAIN, BASIC_MOVES, MOVE1, PLAYED_AS
from tuner.games.roborally.decisions import OPTION, PASS, PLAY_AS, USE, Question
from tuner.games.roborally.edition_2016 import components as box
from tuner.games.roborally.edition_2016.rules.decks import DAMAGE
from tuner.games.roborally.edition_2016.rules.holding import has_room
from tuner.games.roborally.edition_2016.state import Setup, State
from tuner.games.roborally.rules import piles
from tuner.games.roborally.rules.asking import ask, offer_each
from tuner.games.roborally.rules.moving import end_of_line, jump, next_way, walled
from tuner.games.roborally.rules.packed import lowest
from tuner.games.roborally.state import NOBODY, NOWHERE

WHEN = np.array([box.USED_AT.get(question, 0) for question in Question])
_EVERY_WAY = 15


@inline
def at_hand(state: State, seat: int, question: int) -> int:
    player = state.players[seat]
    return player.working & ~player.used & wide(WHEN[question])


@inline
def invite(setup: Setup, state: State, seat: int, question: Question) -> bool:
    """Ask the question, if the player has an upgrade that it could answer with."""
    return at_hand(state, seat, question) != 0 and _invite(setup, state, seat, question)


@rule
def _invite(setup: Setup, state: State, seat: int, question: Question) -> bool:
    upgrades = at_hand(state, seat, question)
    while upgrades:
        if options(setup, state, seat, lowest(upgrades)):
            ask(state, seat, question)
            return True
        upgrades &= upgrades - 1
    return False


@rule
def offers(setup: Setup, state: State, moves: Array[int]) -> int:
    if state.question == Question.WILD_CARD:
        return offer_each(moves, 0, PLAY_AS, 1, wide(PLAYED_AS[state.card]))
    moves[0], count, upgrades = PASS, 1, at_hand(state, state.seat, state.question)
    while upgrades:
        upgrade, upgrades = lowest(upgrades), upgrades & upgrades - 1
        ways = options(setup, state, state.seat, upgrade)
        count = offer_each(moves, count, USE | upgrade, OPTION, ways)
    return count


@rule
def options(setup: Setup, state: State, seat: int, upgrade: int) -> int:
    """Return a bit for each way to use an upgrade now. One with only one way has the lowest bit."""
    robot, strike = state.robots[seat], state.robots[seat].strikes[state.victim]
    if box.PAID_FOR >> upgrade & 1 and not robot.energy:
        return 0
    if upgrade == box.RECOMPILE:
        return min(robot.hand.count, 1)
    if upgrade == box.DEFRAG_GIZMO:
        return piles.kinds(robot.hand) & DAMAGE
    if upgrade == box.CACHE_MEMORY:
        return piles.kinds(robot.hand)
    if upgrade == box.REFRESH:
        return BASIC_MOVES | min(state.register, 1) << AGAIN
    if upgrade == box.BRAKES:
        return wide(state.action == MOVE1)
    if upgrade == box.CRAB_LEGS:
        return _either_side(robot.facing) * (state.action == MOVE1)
    if upgrade == box.TELEPORTER:
        return wide(landing(setup, state, seat) != NOWHERE)
    if upgrade == box.SIDE_ARMS:
        return _ways_aside(setup, state, seat)
    if upgrade == box.BOINK:
        return _EVERY_WAY & ~setup.floor.squares[robot.cell].walls
    if upgrade == box.ZOOP:
        return _EVERY_WAY & ~(1 << robot.facing)
    if upgrade == box.BLUE_SCREEN:
        return wide(strike.apart == 1)
    if upgrade == box.CORRUPTION_WAVE:
        return min(strike.cards, 1)
    if upgrade == box.HOWITZER:
        return strike.shot
    if upgrade == box.PRESSOR_BEAM or upgrade == box.TRACTOR_BEAM:
        return wide(_can_move_its_victim(setup, state, seat, upgrade))
    if upgrade == box.MODULAR_CHASSIS:
        return 0 if strike.shot else _trades(state, seat)
    return 1


@inline
def _either_side(facing: int) -> int:
    return 1 << turned(facing, 1) | 1 << turned(facing, -1)


@inline
def landing(setup: Setup, state: State, seat: int) -> int:
    """Return where a Teleporter would end the card in play, or `NOWHERE`."""
    return jump(setup.floor, state.robots[seat].cell, state.robots[seat].facing, state.action)


@inline
def in_the_way(setup: Setup, state: State, seat: int) -> int:
    """Return the robot that its next step runs into, or `NOBODY`."""
    cell, way = state.robots[seat].cell, next_way(state.robots[seat])
    return NOBODY if walled(setup, cell, way) else state.occupant[cell + setup.floor.step[way]]


@inline
def _ways_aside(setup: Setup, state: State, seat: int) -> int:
    other, sides = in_the_way(setup, state, seat), _either_side(next_way(state.robots[seat]))
    if other == NOBODY:
        return 0
    for way in range(4):
        if end_of_line(setup, state, state.robots[other].cell, way) == NOWHERE:
            sides &= ~(1 << way)
    return sides


@inline
def beam_way(state: State, seat: int, upgrade: int) -> int:
    """Return the direction in which that upgrade moves the robot that was shot."""
    way = state.robots[seat].strikes[state.victim].way
    return turned(way, 2) if upgrade == box.TRACTOR_BEAM else way


@inline
def still_there(state: State, seat: int) -> bool:
    """Tell whether nothing has moved the victim since it was shot."""
    return state.robots[state.victim].cell == state.robots[seat].strikes[state.victim].cell


@inline
def _can_move_its_victim(setup: Setup, state: State, seat: int, beam: int) -> bool:
    strike = state.robots[seat].strikes[state.victim]
    if not (strike.shot and still_there(state, seat)):
        return False
    if beam == box.TRACTOR_BEAM and strike.apart == 1:
        return False
    return end_of_line(setup, state, strike.cell, beam_way(state, seat, beam)) != NOWHERE


@inline
def _trades(state: State, seat: int) -> int:
    """Return the victim's upgrades that leave both robots within their limits."""
    theirs, trades = state.players[state.victim].held, 0
    while theirs:
        upgrade, theirs = lowest(theirs), theirs & theirs - 1
        freed = wide(upgrade < box.FIRST_TEMPORARY)
        if has_room(state, seat, upgrade, freed):
            trades |= wide(has_room(state, state.victim, box.MODULAR_CHASSIS, freed)) << upgrade
    return trades

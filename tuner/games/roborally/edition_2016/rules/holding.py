"""The upgrades that a robot holds, and which of them work at the moment."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.roborally.edition_2016 import components as box
from tuner.games.roborally.edition_2016.state import Setup, State
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.rules import piles
from tuner.games.roborally.rules.log import note
from tuner.games.roborally.rules.packed import lowest


@inline
def works(state: State, seat: int, upgrade: int) -> int:
    return state.players[seat].working >> upgrade & 1


@rule
def fit(setup: Setup, state: State, seat: int) -> None:
    """Fit the usable upgrades. A rebooted robot has only Firewall, and a script no temporary
    one."""
    robot, player = state.robots[seat], state.players[seat]
    player.working = player.held & box.PERMANENT if setup.entries[seat].scripted else player.held
    robot.beams = 1 + works(state, seat, box.DOUBLE_BARREL)
    if player.rebooted:
        player.working = robot.beams = robot.shielded = 0
    robot.hovers = works(state, seat, box.HOVER_UNIT)
    robot.rail_gun = works(state, seat, box.RAIL_GUN)
    robot.rear_laser = works(state, seat, box.REAR_LASER)
    robot.armed = player.working & box.ON_A_SHOT


@rule
def gain(setup: Setup, state: State, seat: int, upgrade: int, count: int) -> None:
    """Give a seat an upgrade, or take it away with a count below 0."""
    player = state.players[seat]
    player.upgrades[upgrade] += count
    player.held = player.held & ~(1 << upgrade) | min(player.upgrades[upgrade], 1) << upgrade
    fit(setup, state, seat)


@rule
def has_room(state: State, seat: int, upgrade: int, freed: int) -> bool:
    """Tell whether it fits, with `freed` of its sort given up. Nobody holds a permanent one
    twice."""
    player, permanent, alike = state.players[seat], upgrade < box.FIRST_TEMPORARY, 0
    others = player.held & (box.PERMANENT if permanent else ~box.PERMANENT)
    while others:
        alike, others = alike + player.upgrades[lowest(others)], others & others - 1
    return alike - freed < box.SLOTS and not (permanent and player.upgrades[upgrade] > 0)


@rule
def install_routines(setup: Setup, state: State, seat: int) -> None:
    """Turn each routine into a card in the discard pile, for good."""
    while state.players[seat].held & box.ROUTINES:
        upgrade = lowest(state.players[seat].held & box.ROUTINES)
        card = piles.take(state.aside, wide(box.ROUTINE_CARDS[upgrade - box.FIRST_ROUTINE]))
        piles.add(state.robots[seat].discards, card)
        gain(setup, state, seat, upgrade, -1)
        note(state, Happening.INSTALLS, seat, upgrade, card)


@inline
def spend(setup: Setup, state: State, seat: int, upgrade: int) -> None:
    """Pay for using an upgrade. A temporary one leaves the game."""
    limited = box.ONCE_A_ROUND | box.ONCE_A_REGISTER | box.ONCE_A_STRIKE
    state.players[seat].used |= 1 << upgrade & limited
    state.robots[seat].energy -= box.PAID_FOR >> upgrade & 1
    if upgrade >= box.FIRST_TEMPORARY:
        gain(setup, state, seat, upgrade, -1)

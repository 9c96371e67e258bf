"""One register of the 2016 edition: the cards, the floor, the lasers, energy and flags."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.roborally.cards import SPAM
from tuner.games.roborally.decisions import Question
from tuner.games.roborally.edition_2016.components import (
    DEFLECTOR_SHIELD,
    FIREWALL,
    MANUAL_SORT,
    ONCE_A_REGISTER,
)
from tuner.games.roborally.edition_2016.rules import driving, strikes
from tuner.games.roborally.edition_2016.rules.choices import invite
from tuner.games.roborally.edition_2016.rules.decks import hit, take_damage
from tuner.games.roborally.edition_2016.rules.holding import fit
from tuner.games.roborally.edition_2016.state import Setup, State
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.rules import flags, lasers, machines, moving
from tuner.games.roborally.rules.asking import next_place
from tuner.games.roborally.rules.log import note
from tuner.games.roborally.rules.moving import under
from tuner.games.roborally.rules.returning import come_back
from tuner.games.roborally.state import CELLS, LAST_REGISTER, MACHINES, NOBODY, RUNNING, Tile

REBOOT_SPAM = 2


@inline
def ask_the_antenna(setup: Setup, state: State) -> None:
    for seat in range(setup.seats):
        precedence = state.players[seat].precedence * CELLS
        state.robots[seat].priority = precedence + under(setup, state, seat).nearness
    moving.sort_by_priority(setup, state)


@inline
def use(state: State, seat: int, upgrade: int) -> None:
    """Use an upgrade, before the cards are turned over."""
    player = state.players[seat]
    if upgrade == DEFLECTOR_SHIELD:
        state.robots[seat].shielded = 1
    else:
        player.precedence = max(player.precedence, 2 if upgrade == MANUAL_SORT else 1)


@inline
def reveal(setup: Setup, state: State) -> None:
    state.revealed += 1
    for seat in range(setup.seats):
        if state.players[seat].scrambled:
            state.players[seat].scrambled = 0
            if not state.players[seat].rebooted:
                driving.scramble(state, seat)
    ask_the_antenna(setup, state)


@inline
def play_cards(setup: Setup, state: State) -> bool:
    """Play the cards, and say whether all are played. If not, a player has been asked something."""
    while state.stop == RUNNING and settle(setup, state):
        if state.robots[state.mover].steps_left:
            driving.next_step(setup, state, state.mover)
        elif state.afterward:
            state.afterward = 0
            invite(setup, state, state.mover, Question.AFTER_CARD)
        elif state.place == setup.seats:
            return True
        else:
            state.mover = state.order[next_place(state)]
            if not state.players[state.mover].rebooted:
                driving.turn_over(setup, state, state.mover)
    return False


@inline
def run_the_floor(setup: Setup, state: State) -> bool:
    """Run the floor, and say whether it has all run, as `play_cards` does."""
    while settle(setup, state):
        state.place = machines.next_machine(setup, state, state.place)
        if state.place == MACHINES:
            return True
        machines.run(setup, state, next_place(state))
    return False


@inline
def fire(setup: Setup, state: State) -> None:
    lasers.fire(setup, state)
    for place in range(setup.seats):
        robot = state.robots[state.order[place]]
        if robot.hits:
            hit(setup, state, state.order[place], wide(SPAM), robot.hit_for, robot.hits)


@inline
def finish(setup: Setup, state: State) -> None:
    for seat in range(setup.seats):
        state.players[seat].used &= ~ONCE_A_REGISTER
        state.players[seat].precedence = state.robots[seat].shielded = 0
        if under(setup, state, seat).tile == Tile.ENERGY:
            _collect_energy(state, seat)
    flags.touch(setup, state)
    note(state, Happening.SETTLED, 0, 0, 0)


@inline
def settle(setup: Setup, state: State) -> bool:
    """Strikes, reboots and recharges come at once, even in mid-move. False if one has to ask."""
    if state.striking and not strikes.deal_with_all(setup, state):
        return False
    if state.fallen and _reboot_the_next(setup, state):
        return False
    if state.flags_entered:
        _recharge(setup, state)
    return True


@rule
def _reboot_the_next(setup: Setup, state: State) -> bool:
    for place in range(state.reboot_place, setup.seats):
        if state.fallen >> state.order[place] & 1:
            state.reboot_place = place + 1
            _reboot(setup, state, state.order[place])
            return True
    state.fallen = state.reboot_place = 0
    return False


@inline
def _reboot(setup: Setup, state: State, seat: int) -> None:
    robot, plate = state.robots[seat], setup.floor.squares[state.robots[seat].grave]
    cell, arrow = plate.token, plate.arrow
    if not cell:
        cell, arrow = robot.home, setup.entries[seat].facing
    state.players[seat].rebooted, robot.points = 1, 0
    fit(setup, state, seat)
    other = state.occupant[cell]
    if other != NOBODY and moving.can_stand(setup, moving.end_of_line(setup, state, cell, arrow)):
        note(state, Happening.PUSHES, seat, other, 0)
        # A robot that makes way for a reboot was not pushed by the card in play.
        shoved = state.shoved
        moving.push(setup, state, other, arrow)
        state.shoved = shoved
    come_back(setup, state, seat, cell)


@inline
def finish_reboot(state: State, seat: int, facing: int) -> None:
    state.robots[seat].facing = facing
    note(state, Happening.REBOOTS, seat, 0, 0)
    if not state.players[seat].upgrades[FIREWALL] | state.players[seat].spared:
        take_damage(state, seat, wide(SPAM), wide(REBOOT_SPAM), False)
    state.players[seat].spared = 0


@rule
def _recharge(setup: Setup, state: State) -> None:
    floor = setup.floor
    for flag in range(floor.flag_count if setup.recharge and state.cubes_taken else 0):
        if state.flags_entered >> flag & 1:
            plate, refilled = floor.squares[state.flag_cells[flag]].plate, False
            for cell in range(floor.cells):
                if state.emptied[cell] and floor.squares[cell].plate == plate:
                    state.emptied[cell], refilled = 0, True
                    state.cubes_taken -= 1
            if refilled:
                note(state, Happening.RECHARGED, 0, plate, flag + 1)
    state.flags_entered = 0


@inline
def _collect_energy(state: State, seat: int) -> None:
    robot = state.robots[seat]
    if not state.emptied[robot.cell]:
        state.emptied[robot.cell] = 1
        state.cubes_taken += 1
        robot.energy += 1
        note(state, Happening.CUBE, seat, robot.cell, 0)
    elif state.register == LAST_REGISTER:
        robot.energy += 1
        note(state, Happening.BANK, seat, 0, 0)

"""One register of the 2016 edition: the cards, the floor, the lasers, energy and flags."""

from tuner.engine.kernel import inline, rule
from tuner.games.roborally import lasers, machines, moving, piles
from tuner.games.roborally.bots.records import Atlas
from tuner.games.roborally.bots.returning import come_back
from tuner.games.roborally.cards import AGAIN, NO_CARD, POWER_UP, SPAM, TROJAN, VIRUS, WAIT, WORM
from tuner.games.roborally.edition_2016.components import FIREWALL, RAMMING_GEAR, VIRUS_RANGE
from tuner.games.roborally.edition_2016.decks import hit, shed, take_damage, top_card
from tuner.games.roborally.edition_2016.programming import think_again
from tuner.games.roborally.edition_2016.state import Rally
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.log import note
from tuner.games.roborally.moving import under
from tuner.games.roborally.racing import touch_flags
from tuner.games.roborally.state import LAST_REGISTER, NOBODY, Tile

REBOOT_SPAM = TROJAN_SPAM = 2


@inline
def ask_the_antenna(race: Rally) -> None:
    for seat in range(race.setup.seats):
        race.robots[seat].priority = under(race, seat).nearness
    moving.sort_by_priority(race)


@rule
def run_register(race: Rally, atlas: Atlas) -> None:
    ask_the_antenna(race)
    for seat in range(race.setup.seats):
        if not (race.setup.entries[seat].scripted or race.players[seat].rebooted):
            think_again(race, atlas, seat)
    for place in range(race.setup.seats):
        if not race.players[race.order[place]].rebooted:
            _play(race, atlas, race.order[place])
    for machine in range(machines.CRUSHERS):
        machines.run(race, machine)
        _settle(race, atlas)
    lasers.fire(race)
    for place in range(race.setup.seats):
        robot = race.robots[race.order[place]]
        if robot.hits:
            hit(race, race.order[place], SPAM, robot.hit_for, robot.hits)
    for seat in range(race.setup.seats):
        if under(race, seat).tile == Tile.ENERGY:
            _collect_energy(race, seat)
    touch_flags(race)
    note(race, Happening.SETTLED, 0, 0, 0)


@rule
def _play(race: Rally, atlas: Atlas, seat: int) -> None:
    robot = race.robots[seat]
    action = _resolve(race, seat)
    if action == POWER_UP:
        robot.energy += 1
    moving.start_card(race, seat, action)
    _settle(race, atlas)
    while robot.steps_left:
        pushed = moving.take_step(race, seat, action)
        if pushed and race.players[seat].upgrades[RAMMING_GEAR]:
            for other in range(race.setup.seats):
                if pushed >> other & 1:
                    hit(race, other, SPAM, 1, 1)
        _settle(race, atlas)


@inline
def _resolve(race: Rally, seat: int) -> int:
    """What a register comes to, once Agains are repeated and damage cards replaced."""
    robot, player = race.robots[seat], race.players[seat]
    action, previous = robot.program[race.register], player.last
    if action >= SPAM and robot.registers[race.register] != NO_CARD:
        shed(race, seat, action)
        robot.registers[race.register] = NO_CARD
    if action != AGAIN:
        player.last = min(action, SPAM)
    note(race, Happening.PLAYS, seat, action, 0)
    while action >= AGAIN:
        if action == AGAIN and previous != SPAM:
            note(race, Happening.REPEATS, seat, previous, 0)
            return previous
        if action == WORM:
            moving.destroy(race, seat, Happening.WORMED)
            return WAIT
        if action == TROJAN:
            hit(race, seat, SPAM, TROJAN_SPAM, 1)
        elif action == VIRUS:
            _spread_virus(race, seat)
        action = top_card(race, seat)
        if action >= SPAM:
            shed(race, seat, action)
        else:
            piles.add(robot.discards, action)
        note(race, Happening.TOP_CARD, seat, action, 0)
    return action


@inline
def _spread_virus(race: Rally, seat: int) -> None:
    for other in range(race.setup.seats):
        apart = moving.squares_apart(race, race.robots[seat].cell, race.robots[other].cell)
        if other != seat and apart <= VIRUS_RANGE:
            hit(race, other, race.house.virus_gives, 1, 1)


@inline
def _settle(race: Rally, atlas: Atlas) -> None:
    """Reboots and recharges happen at once, even in the middle of a move."""
    if race.fallen:
        _reboot_the_fallen(race, atlas)
    if race.flags_entered:
        _recharge(race)


@rule
def _reboot_the_fallen(race: Rally, atlas: Atlas) -> None:
    shoved = race.shoved
    for place in range(race.setup.seats):
        if race.fallen >> race.order[place] & 1:
            _reboot(race, atlas, race.order[place])
    # A robot that makes way for a reboot was not pushed by the card in play.
    race.fallen, race.shoved = 0, shoved


@inline
def _reboot(race: Rally, atlas: Atlas, seat: int) -> None:
    robot, plate = race.robots[seat], race.floor.squares[race.robots[seat].grave]
    cell, arrow = plate.token, plate.arrow
    if not cell:
        cell, arrow = robot.home, race.setup.entries[seat].facing
    race.players[seat].rebooted, robot.beams, robot.points = 1, 0, 0
    other = race.occupant[cell]
    if other != NOBODY and moving.can_stand(race, moving.end_of_line(race, cell, arrow)):
        note(race, Happening.PUSHES, seat, other, 0)
        moving.push(race, other, arrow)
    come_back(race, atlas, seat, cell)
    note(race, Happening.REBOOTS, seat, 0, 0)
    if not race.players[seat].upgrades[FIREWALL]:
        take_damage(race, seat, SPAM, REBOOT_SPAM)


@rule
def _recharge(race: Rally) -> None:
    floor = race.floor
    for flag in range(floor.flag_count if race.house.recharge else 0):
        if race.flags_entered >> flag & 1:
            plate, refilled = floor.squares[floor.flag_cells[flag]].plate, False
            for cell in range(floor.cells):
                if race.emptied[cell] and floor.squares[cell].plate == plate:
                    race.emptied[cell], refilled = 0, True
            if refilled:
                note(race, Happening.RECHARGED, 0, plate, flag + 1)
    race.flags_entered = 0


@inline
def _collect_energy(race: Rally, seat: int) -> None:
    robot = race.robots[seat]
    if not race.emptied[robot.cell]:
        race.emptied[robot.cell] = 1
        robot.energy += 1
        note(race, Happening.CUBE, seat, robot.cell, 0)
    elif race.register == LAST_REGISTER:
        robot.energy += 1
        note(race, Happening.BANK, seat, 0, 0)

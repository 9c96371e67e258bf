"""Dealing from the shared deck, locked registers, and powering down."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.roborally import piles, racing
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.bots.planning import nibble, one
from tuner.games.roborally.bots.records import Atlas
from tuner.games.roborally.cards import NO_CARD
from tuner.games.roborally.classic import bots
from tuner.games.roborally.classic.components import ACTION_OF, HAND, PRIORITY_OF
from tuner.games.roborally.classic.state import ASLEEP, POWER_DOWNS, Rally
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.log import note
from tuner.games.roborally.state import TABLE, Pile


@inline
def _first_locked(race: Rally, seat: int) -> int:
    """Damage 5 locks the last register, 6 the one before it too, and so on."""
    return min(HAND - race.robots[seat].damage, REGISTERS)


@rule
def gather(race: Rally, seat: int) -> None:
    """Begin a robot's turn. Its cards go back to the deck, but for those in locked registers."""
    robot, player = race.robots[seat], race.players[seat]
    scripted = race.house.entrants[seat].priorities[racing.script_line(race)] == ASLEEP
    player.powered_down = 1 if robot.cell and (scripted or player.announced) else 0
    player.announced, robot.beams = 0, 1 - player.powered_down
    if player.powered_down:
        robot.damage = 0
        race.tallies[POWER_DOWNS] += 1
        note(race, Happening.POWERS_DOWN, seat, 0, 0)
    piles.pour(robot.hand, race.stock)
    for register in range(_first_locked(race, seat) if robot.cell else REGISTERS):
        if robot.registers[register] != NO_CARD:
            piles.add(race.stock, robot.registers[register])
            robot.registers[register] = NO_CARD


@inline
def _lay(race: Rally, seat: int, register: int, card: int) -> None:
    race.robots[seat].registers[register] = card
    race.robots[seat].program[register] = wide(ACTION_OF[card])
    race.players[seat].priorities[register] = wide(PRIORITY_OF[card])


@inline
def _take_quickest(hand: Pile, action: int) -> int:
    best, found = NO_CARD, 0
    for place in range(hand.count):
        if ACTION_OF[hand.cards[place]] == action and hand.cards[place] > best:
            best, found = hand.cards[place], place
    return piles.take_at(hand, found)


@rule
def program(race: Rally, atlas: Atlas, seat: int) -> None:
    robot, locked = race.robots[seat], _first_locked(race, seat)
    if race.setup.entries[seat].scripted:
        racing.follow_script(race, seat)
        for register in range(REGISTERS):
            priority = race.house.entrants[seat].priorities[racing.script_line(race) + register]
            race.players[seat].priorities[register] = wide(priority)
        return
    for register in range(locked, REGISTERS):
        if robot.registers[register] == NO_CARD:  # It locked while the robot was powered down.
            _lay(race, seat, register, piles.draw(race.stock, race.luck, TABLE))
        note(race, Happening.LOCKED, seat, robot.program[register], register + 1)
    hand = 0
    for _ in range(HAND - robot.damage):
        card = piles.draw(race.stock, race.luck, TABLE)
        piles.add(robot.hand, card)
        hand += one(wide(ACTION_OF[card]))
    note(race, Happening.DRAWS, seat, hand, 0)
    chosen = bots.decide(race, atlas, seat, hand, locked)
    for register in range(locked):
        _lay(race, seat, register, _take_quickest(robot.hand, nibble(chosen, register)))
    note(race, Happening.PROGRAMS, seat, chosen, 0)
    if bots.wants_to_power_down(race, atlas, seat):
        race.players[seat].announced = 1
        note(race, Happening.ANNOUNCES, seat, 0, 0)

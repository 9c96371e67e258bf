"""The recorder. A replay is the same game with it switched on."""

from tuner.engine.kernel import inline, rule
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.cards import NO_CARD
from tuner.games.roborally.happenings import LOG_PAGE, Event, Happening
from tuner.games.roborally.state import Pile, Race


@inline
def note(race: Race, kind: Happening, who: int, detail: int, amount: int) -> None:
    if race.log.on:
        # Adding 0 stops Numba compiling `_write` again for each constant.
        _write(race, kind, who + 0, detail + 0, amount + 0)


@rule
def _write(race: Race, kind: Happening, who: int, detail: int, amount: int) -> None:
    line = race.log.count - race.log.skipped
    race.log.count += 1
    if not 0 <= line < LOG_PAGE:
        return
    event = race.log.events[line]
    event.kind, event.turn, event.register = kind, race.turn, race.register
    event.who, event.detail, event.amount = who, detail, amount
    _count(event, race.stock)
    for seat in range(race.setup.seats):
        robot, seen = race.robots[seat], event.robots[seat]
        seen.cell, seen.facing, seen.reached = robot.cell, robot.facing, robot.reached
        seen.damage, seen.lives = robot.damage, robot.lives
        seen.energy, seen.points = robot.energy, robot.points
        seen.cards = _count(event, robot.hand) + _count(event, robot.deck)
        seen.cards += _count(event, robot.discards)
        for register in range(REGISTERS):
            if robot.registers[register] != NO_CARD:
                event.census[robot.registers[register]] += 1
                seen.cards += 1


@rule
def _count(event: Event, pile: Pile) -> int:
    for place in range(pile.count):
        event.census[pile.cards[place]] += 1
    return pile.count

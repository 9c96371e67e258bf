"""Whole games of the 2016 edition. Python calls in here."""

import numpy as np
from numpy.typing import NDArray

from tuner.engine.kernel import inline, kernel, rule
from tuner.games.roborally import piles, racing
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.bots.records import Atlas
from tuner.games.roborally.cards import SPAM
from tuner.games.roborally.edition_2016 import components as box
from tuner.games.roborally.edition_2016.programming import program, tidy_up
from tuner.games.roborally.edition_2016.registers import ask_the_antenna, run_register
from tuner.games.roborally.edition_2016.shop import go_shopping
from tuner.games.roborally.edition_2016.state import Rally
from tuner.games.roborally.state import MAX_PILE, NOBODY, Pile


@kernel
def play(race: Rally, atlas: Atlas, results: NDArray[np.float64]) -> None:
    """Fill each column of `results` with a game of the race's batch."""
    for index in range(results.shape[1]):
        racing.line_up(race, index)
        _open_the_box(race)
        while racing.another_turn(race):
            _play_round(race, atlas)
        _break_ties(race)
        racing.report(race, results, index)


@rule
def _copy(pile: Pile, original: Pile) -> None:
    pile.count, pile.stacked = original.count, original.stacked
    for place in range(original.count):
        pile.cards[place] = original.cards[place]


@rule
def _damage_in(pile: Pile) -> int:
    count = 0
    for place in range(pile.count):
        if pile.cards[place] >= SPAM:
            count += 1
    return count


@inline
def _open_the_box(race: Rally) -> None:
    _copy(race.stock, race.house.supply)
    _copy(race.upgrade_deck, race.house.for_sale)
    piles.empty(race.shop)
    piles.empty(race.unsold)
    for cell in range(race.floor.cells):
        race.emptied[cell] = 0
    for seat in range(race.setup.seats):
        robot, entrant = race.robots[seat], race.house.entrants[seat]
        _copy(robot.deck, entrant.deck)
        robot.energy, robot.points, robot.damage = entrant.energy, 0, _damage_in(robot.deck)
        for upgrade in range(box.UPGRADE_KINDS):
            race.players[seat].upgrades[upgrade] = entrant.upgrades[upgrade]


@inline
def _switch_on(race: Rally, seat: int) -> None:
    robot, player = race.robots[seat], race.players[seat]
    # With no previous register, an Again gives way to the top card, as it does after damage.
    player.rebooted, player.last = 0, SPAM
    robot.beams = 1 + player.upgrades[box.DOUBLE_BARREL]
    robot.hovers = player.upgrades[box.HOVER_UNIT]
    robot.rail_gun = player.upgrades[box.RAIL_GUN]
    robot.rear_laser = player.upgrades[box.REAR_LASER]


@rule
def _play_round(race: Rally, atlas: Atlas) -> None:
    ask_the_antenna(race)
    go_shopping(race)
    for seat in range(race.setup.seats):
        _switch_on(race, seat)
        if race.setup.entries[seat].scripted:
            racing.follow_script(race, seat)
        else:
            program(race, atlas, seat)
    for register in range(REGISTERS):
        race.register = register
        run_register(race, atlas)
        if race.winner != NOBODY:
            return
    for seat in range(race.setup.seats):
        tidy_up(race, seat)


@inline
def _break_ties(race: Rally) -> None:
    """By energy, then by the fewest damage cards outside the registers."""
    for seat in range(race.setup.seats):
        robot = race.robots[seat]
        damage = _damage_in(robot.deck) + _damage_in(robot.discards) + _damage_in(robot.hand)
        robot.tiebreak = robot.energy * MAX_PILE - damage

"""The upgrade phase, and the temporary upgrades."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.roborally import piles
from tuner.games.roborally.cards import NO_CARD, SPAM
from tuner.games.roborally.edition_2016 import components as box
from tuner.games.roborally.edition_2016.bots import choose_upgrade
from tuner.games.roborally.edition_2016.decks import draw_up_to, shed
from tuner.games.roborally.edition_2016.state import UPGRADES_BOUGHT, Rally
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.log import note
from tuner.games.roborally.state import TABLE

RECHARGE_ENERGY = 3


@rule
def go_shopping(race: Rally) -> None:
    """In priority order, each player may buy one card."""
    _restock(race)
    for place in range(race.setup.seats):
        seat = race.order[place]
        if race.setup.entries[seat].scripted:
            continue
        if race.players[seat].upgrades[box.RECHARGE]:
            use(race, seat, box.RECHARGE)
        offers = 0
        for shelf in range(race.shop.count):
            if _may_buy(race, seat, race.shop.cards[shelf]):
                offers |= 1 << shelf
        shelf = choose_upgrade(race, seat, offers)
        if shelf != NO_CARD:
            upgrade = piles.take_at(race.shop, shelf)
            race.robots[seat].energy -= wide(box.COSTS[upgrade])
            race.players[seat].upgrades[upgrade] += 1
            race.tallies[UPGRADES_BOUGHT] += 1
            race.sold = 1
            note(race, Happening.BUYS, seat, upgrade, wide(box.COSTS[upgrade]))


@inline
def _restock(race: Rally) -> None:
    if not race.sold:
        piles.pour(race.shop, race.unsold)
    race.sold = 0
    while race.shop.count < race.setup.seats and race.upgrade_deck.count + race.unsold.count:
        if not race.upgrade_deck.count:
            piles.pour(race.unsold, race.upgrade_deck)
        piles.add(race.shop, piles.draw(race.upgrade_deck, race.luck, TABLE))


@inline
def _may_buy(race: Rally, seat: int, upgrade: int) -> bool:
    held, temporary, alike = race.players[seat].upgrades, upgrade >= box.FIRST_TEMPORARY, 0
    if race.robots[seat].energy < box.COSTS[upgrade] or (held[upgrade] and not temporary):
        return False
    for other in range(box.UPGRADE_KINDS):
        if (other >= box.FIRST_TEMPORARY) == temporary:
            alike += held[other]
    return alike < box.SLOTS


@rule
def use(race: Rally, seat: int, upgrade: int) -> None:
    """A temporary upgrade, which then leaves the game."""
    robot = race.robots[seat]
    size = robot.hand.count
    race.players[seat].upgrades[upgrade] -= 1
    if upgrade == box.RECHARGE:
        robot.energy += RECHARGE_ENERGY
    elif upgrade == box.RECOMPILE:
        piles.pour(robot.hand, robot.discards)
    else:
        while piles.take(robot.hand, SPAM) != NO_CARD:
            shed(race, seat, SPAM)
    draw_up_to(race, seat, size)
    note(race, Happening.USES, seat, upgrade, 0)

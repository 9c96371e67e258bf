"""The upgrade phase."""

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.records import Array
from tuner.games.roborally.decisions import BUY
from tuner.games.roborally.edition_2016 import components as box
from tuner.games.roborally.edition_2016.rules import choices, holding
from tuner.games.roborally.edition_2016.state import UPGRADES_BOUGHT, Setup, State
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.rules import piles
from tuner.games.roborally.rules.asking import offer
from tuner.games.roborally.rules.log import note
from tuner.games.roborally.state import TABLE

RECHARGE_ENERGY = 3


@inline
def offers(setup: Setup, state: State, moves: Array[int]) -> int:
    """List the shop's moves. A player may use Recharges, and then buy one card."""
    count = choices.offers(setup, state, moves)
    for shelf in range(state.shop.count):
        if may_buy(setup, state, state.seat, state.shop.cards[shelf]):
            count = offer(moves, count, BUY | shelf)
    return count


@inline
def buy(setup: Setup, state: State, seat: int, shelf: int) -> None:
    upgrade = piles.take_at(state.shop, shelf)
    state.robots[seat].energy -= wide(box.COSTS[upgrade])
    holding.gain(setup, state, seat, upgrade, 1)
    state.tallies[UPGRADES_BOUGHT] += 1
    state.sold = 1
    note(state, Happening.BUYS, seat, upgrade, wide(box.COSTS[upgrade]))
    holding.install_routines(setup, state, seat)


@inline
def restock(setup: Setup, state: State) -> None:
    if not state.sold:
        piles.pour(state.shop, state.unsold)
    state.sold = 0
    while state.shop.count < setup.seats and state.upgrade_deck.count + state.unsold.count:
        if not state.upgrade_deck.count:
            piles.pour(state.unsold, state.upgrade_deck)
        piles.add(state.shop, piles.draw(state.upgrade_deck, state.luck, wide(TABLE)))


@inline
def is_barred(setup: Setup, seat: int, upgrade: int) -> bool:
    return setup.entrants[seat].barred >> upgrade & 1 == 1


@rule
def may_buy(setup: Setup, state: State, seat: int, upgrade: int) -> bool:
    if is_barred(setup, seat, upgrade) or state.robots[seat].energy < box.COSTS[upgrade]:
        return False
    return holding.has_room(state, seat, upgrade, 0)

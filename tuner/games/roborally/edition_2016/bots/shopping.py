"""What a 2016 bot buys."""

import numpy as np

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.streams import below
from tuner.games.roborally.bots.planning import happens
from tuner.games.roborally.decisions import BUY, PASS, USE
from tuner.games.roborally.edition_2016 import components as box
from tuner.games.roborally.edition_2016.bots.hands import considers
from tuner.games.roborally.edition_2016.bots.programming import Mind
from tuner.games.roborally.edition_2016.rules.shop import is_barred, may_buy
from tuner.games.roborally.edition_2016.state import Setup, State
from tuner.games.roborally.state import (
    ANY_STYLE,
    BOTS,
    BRAWLER,
    CAREFUL,
    RACER,
    SHOPPER,
)

_WISHES = {
    100: "crab_legs",
    95: "teleporter mini_howitzer pressor_beam",
    90: "memory_stick",
    80: "recharge",
    75: "speed_routine sandbox_routine",
    70: "recompile hack boink zoop refresh memory_swap",
    65: "weasel_routine",
    60: "hover_unit cache_memory",
    55: "repeat_routine defrag_gizmo deflector_shield scrambler",
    50: "rear_laser tractor_beam",
    45: "blue_screen_of_death",
    40: "double_barrel_laser trojan_needler",
    30: "brakes rail_gun side_arms virus_module modular_chassis",
    20: "spam_blocker ramming_gear corruption_wave reboot",
    15: "admin_privilege manual_sort spam_folder_routine",
    10: "firewall energy_routine",
}
_FAVOURITES = {
    RACER: """memory_stick crab_legs teleporter speed_routine sandbox_routine weasel_routine hack
        boink zoop refresh brakes hover_unit admin_privilege manual_sort recharge""",
    BRAWLER: """double_barrel_laser rail_gun ramming_gear rear_laser blue_screen_of_death
        corruption_wave mini_howitzer pressor_beam tractor_beam scrambler side_arms trojan_needler
        virus_module recharge""",
    CAREFUL: """firewall deflector_shield defrag_gizmo spam_blocker spam_folder_routine brakes
        hover_unit reboot recharge""",
}
FAVOUR, PER_ENERGY = 70, 100


def _wish(style: int, name: str) -> int:
    wish = next(wish for wish, names in _WISHES.items() if name in names.split())
    if style == SHOPPER:
        return wish + PER_ENERGY * box.UPGRADES[name][1]
    return wish + FAVOUR * (name in _FAVOURITES.get(style, "").split())


WISHES = np.array([_wish(style, name) for style in range(ANY_STYLE) for name in box.UPGRADES])


@inline
def wish_for(state: State, seat: int, upgrade: int) -> int:
    return wide(WISHES[state.robots[seat].style * box.UPGRADE_KINDS + upgrade])


@inline
def _any_shelf(setup: Setup, state: State, seat: int) -> int:
    """Pick any shelf, without looking at those that the seat is barred from."""
    shop, shelves = state.shop, 0
    for shelf in range(shop.count):
        shelves += not is_barred(setup, seat, shop.cards[shelf])
    left = below(state.luck, BOTS + seat, shelves + 1)
    for shelf in range(shop.count):
        left -= not is_barred(setup, seat, shop.cards[shelf])
        if left < 0:
            return BUY | shelf if may_buy(setup, state, seat, shop.cards[shelf]) else PASS
    return PASS


@rule
def go_shopping(setup: Setup, state: State, mind: Mind, seat: int) -> int:
    """Choose what to buy. A weak bot may pick any shelf, or none, unless it is a shopper."""
    if considers(setup, state, mind, seat, box.RECHARGE):
        return USE | box.RECHARGE
    robot = state.robots[seat]
    if not happens(state, seat, setup.entries[seat].skill.level) and robot.style != SHOPPER:
        return _any_shelf(setup, state, seat)
    # It keeps an energy back for an upgrade that runs on it.
    budget = max(robot.energy - (state.players[seat].held & box.PAID_FOR != 0), 0)
    best, most = PASS, 0
    for shelf in range(state.shop.count):
        upgrade = state.shop.cards[shelf]
        wish = wish_for(state, seat, upgrade)
        if wish > most and box.COSTS[upgrade] <= budget and may_buy(setup, state, seat, upgrade):
            best, most = BUY | shelf, wish
    return best

"""The choices of a 2016 player: what to buy, what damage is worth, and how to use a handicap."""

import numpy as np

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.streams import below
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.bots import planning
from tuner.games.roborally.bots.foresight import OVER, foresee
from tuner.games.roborally.bots.planning import NO_PLAN, happens, nibble, turns_left
from tuner.games.roborally.bots.records import MAX_OPENINGS, MOVES, TURN, Atlas
from tuner.games.roborally.cards import ACTIONS, NO_CARD, SPAM, VIRUS
from tuner.games.roborally.edition_2016 import components as box
from tuner.games.roborally.edition_2016.state import Rally
from tuner.games.roborally.state import BOTS, Race

_WISHES = {
    box.MEMORY_STICK: 9,
    box.RECHARGE: 8,
    box.RECOMPILE: 7,
    box.HOVER_UNIT: 6,
    box.REAR_LASER: 5,
    box.DOUBLE_BARREL: 4,
    box.RAIL_GUN: 3,
    box.SPAM_BLOCKER: 2,
    box.RAMMING_GEAR: 2,
    box.FIREWALL: 1,
}
WISHES = np.array([_WISHES[upgrade] for upgrade in range(box.UPGRADE_KINDS)])
HORIZON = 8 * TURN
"""Damage is not expected to outlast this."""
POOR_HAND = 250
"""A hand that is this much worse than an average one is worth a Recompile."""
REBOOT_BOTHER = 150


@rule
def choose_upgrade(race: Rally, seat: int, offers: int) -> int:
    """A shelf of the shop from among the bits of `offers`. A weak bot may pick any, or none."""
    if not happens(race, seat, race.setup.entries[seat].mind.skill):
        shelf = below(race.luck, BOTS + seat, race.shop.count + 1)
        return shelf if offers >> shelf & 1 else NO_CARD
    best, most = NO_CARD, 0
    for shelf in range(race.shop.count):
        wish = wide(WISHES[race.shop.cards[shelf]])
        if offers >> shelf & 1 and wish > most:
            best, most = shelf, wish
    return best


@inline
def wants_spam_blocker(race: Rally, seat: int, hand: int) -> bool:
    return nibble(hand, SPAM) >= 2 or happens(race, seat, race.setup.entries[seat].mind.whim / 2)


@inline
def wants_recompile(race: Rally, atlas: Atlas, seat: int) -> bool:
    """Ask just after planning. A bot that played at random has no opinion of its hand."""
    if race.plan.cost == NO_PLAN:
        return happens(race, seat, 0.5)
    return race.plan.cost > turns_left(race, atlas, seat) + POOR_HAND + race.plan.blur // 4


@inline
def _set_prices(race: Rally, atlas: Atlas, seat: int) -> None:
    plan, entrant, points = race.plan, race.house.entrants[seat], race.robots[seat].points
    later = min(max(turns_left(race, atlas, seat) - TURN, 0), HORIZON)
    spam, point = entrant.spam_cost * later // TURN, entrant.point_cost * later // TURN
    for action in range(ACTIONS):
        plan.prices[action] = entrant.card_prices[action]
    plan.prices[SPAM] = plan.prices[VIRUS] = -spam
    plan.laser_price = spam + entrant.damage_points * point * (points + 1)
    # A reboot clears damage points, so with enough of them it is worth driving into a pit.
    points = min(points, box.HAND)
    plan.death_price = REBOOT_BOTHER - point * points * (points + 1) // 2
    plan.death_price += 0 if race.players[seat].upgrades[box.FIREWALL] else 2 * spam


@rule
def decide(race: Rally, atlas: Atlas, seat: int, first: int, hand: int) -> None:
    """Fill the player's intent from register `first` on, out of this hand."""
    plan, player = race.plan, race.players[seat]
    planning.look(race, atlas, seat, max(race.register, 0))
    _set_prices(race, atlas, seat)
    plan.hand, plan.program, plan.last = hand, player.intent, player.last
    blind, plan.first = first > plan.first, first
    if happens(race, seat, race.setup.entries[seat].mind.whim):
        planning.at_random(race, seat)
    elif blind:
        _after_forced_spam(race, atlas, seat)
    else:
        if race.register > 0:
            plan.cost = planning.judge(race, atlas, plan.program)
        planning.search(race, atlas, seat)
    player.intent = plan.program


@inline
def _any_move(race: Race, seat: int) -> int:
    mix, cards = race.floor.card_mix, 0
    for action in range(MOVES):
        cards += mix[action]
    place, action = below(race.luck, BOTS + seat, cards), 0
    while place >= mix[action]:
        place, action = place - mix[action], action + 1
    return action


@rule
def _after_forced_spam(race: Rally, atlas: Atlas, seat: int) -> None:
    """Imagine a few ways that the SPAM may go, and take the program that suits them best."""
    plan, count = race.plan, 0
    for _ in range(MAX_OPENINGS if plan.first < REGISTERS else 0):
        pose, flags = plan.pose, plan.reached
        for register in range(plan.first):
            if pose != OVER:
                column = plan.pictured[register * SPAM + _any_move(race, seat)]
                pose, flags, _ = foresee(race, atlas, register, pose, flags, column)
        if pose != OVER:
            plan.openings[count].pose, plan.openings[count].reached = pose, flags
            count += 1
    planning.at_random(race, seat)
    best, least = plan.program, NO_PLAN
    for tried in range(count):
        plan.pose, plan.reached = plan.openings[tried].pose, plan.openings[tried].reached
        plan.cost, total = NO_PLAN, 0
        planning.search(race, atlas, seat)
        for other in range(count):
            plan.pose, plan.reached = plan.openings[other].pose, plan.openings[other].reached
            total += planning.judge(race, atlas, plan.program)
        if total < least:
            best, least = plan.program, total
    plan.program, plan.cost = best, least // count if count else NO_PLAN

"""How a 2016 bot fills its registers: what damage is worth, and how it uses a handicap."""

from typing import Annotated

import numpy as np

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.records import Array, Size
from tuner.engine.streams import below
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.bots import planning, records, styles
from tuner.games.roborally.bots.company import CUBE, EVERY_SEAT
from tuner.games.roborally.bots.foresight import OVER
from tuner.games.roborally.bots.planning import NO_PLAN, happens, turns_left
from tuner.games.roborally.bots.records import JUMPS, MAX_OPENINGS, SIDESTEPS, TURN
from tuner.games.roborally.bots.searching import search
from tuner.games.roborally.cards import (
    ACTIONS,
    BACK,
    CARDS,
    LEFT,
    MOVE1,
    MOVE2,
    MOVE3,
    MOVES,
    NO_CARD,
    PLAYED_AS,
    RIGHT,
    SPAM,
    STAND_IN,
    UTURN,
    VIRUS,
    WAIT,
)
from tuner.games.roborally.decisions import LAY, PASS, SWAP
from tuner.games.roborally.edition_2016 import components as box
from tuner.games.roborally.edition_2016.rules.holding import works
from tuner.games.roborally.edition_2016.settings import MAX_PLAYERS
from tuner.games.roborally.edition_2016.state import Setup, State
from tuner.games.roborally.rules import piles
from tuner.games.roborally.rules.packed import lowest, nibble, one, program_of
from tuner.games.roborally.state import BOTS, SHOPPER, Pile

HORIZON = 8 * TURN
"""Damage is not expected to outlast this."""
REBOOT_BOTHER = ENERGY_PRICE = 150
MOST_CHOICES, MOST_PACKED = 16, 14
_HANDIEST = np.array([MOVE2, LEFT, RIGHT, MOVE3, MOVE1, UTURN, BACK, WAIT])


class Mind(records.Mind):
    considered: Annotated[Array[int], Size(MAX_PLAYERS)]
    """By seat, a bit for each upgrade that it has thought of using, in turn `considered_in`."""
    considered_in: Annotated[Array[int], Size(MAX_PLAYERS)]
    unplayed: Pile
    """The registers that a swap may reorder."""
    moves: Annotated[Array[int], Size(MOST_CHOICES)]


@rule
def hand_of(pile: Pile, registers: int) -> int:
    """Pack a hand, with as much forced SPAM as it takes to fill that many registers.

    A routine counts as whichever of its actions the hand is shortest of.
    """
    hand, count = max(registers - pile.count, 0) << 4 * SPAM, min(pile.count, MOST_PACKED)
    routines = 0
    for place in range(count):
        if pile.cards[place] < ACTIONS:
            hand += one(pile.cards[place])
        else:
            routines |= 1 << place
    while routines:
        actions, best = wide(PLAYED_AS[pile.cards[lowest(routines)]]), NO_CARD
        for place in range(MOVES):
            action = wide(_HANDIEST[place])
            if actions >> action & 1 and (best < 0 or nibble(hand, action) < nibble(hand, best)):
                best = action
        hand, routines = hand + one(best), routines & routines - 1
    return hand


@rule
def _card_for(pile: Pile, action: int) -> int:
    """Pick the least flexible card that will serve. A forced SPAM is in no pile."""
    best = CARDS
    for place in range(pile.count):
        if PLAYED_AS[pile.cards[place]] >> action & 1:
            best = min(best, pile.cards[place])
    return action if best == CARDS else best


@inline
def choose_card(setup: Setup, state: State, mind: Mind, seat: int) -> int:
    """Choose the next card to lay. At level -2 the bot plans again before each register."""
    robot, intent, forced = state.robots[seat], mind.intents[seat], state.players[seat].forced_first
    if intent.turn != state.turn or state.register >= max(forced, 1):
        plan_cards(setup, state, mind, seat)
    return LAY | _card_for(robot.hand, nibble(intent.program, robot.laid))


@rule
def plan_cards(setup: Setup, state: State, mind: Mind, seat: int) -> None:
    first = max(state.robots[seat].laid, state.players[seat].forced_first)
    _decide(setup, state, mind, seat, first, hand_of(state.robots[seat].hand, REGISTERS - first))


@rule
def choose_swap(setup: Setup, state: State, mind: Mind, seat: int) -> int:
    program, now = state.robots[seat].program, state.register
    piles.empty(mind.unplayed)
    for register in range(now, REGISTERS):
        piles.add(mind.unplayed, program[register])
    _decide(setup, state, mind, seat, now, hand_of(mind.unplayed, 0))
    later, card = now, _card_for(mind.unplayed, nibble(mind.intents[seat].program, now))
    while program[later] != card:
        later += 1
    return PASS if later == now else SWAP | later


@rule
def set_prices(setup: Setup, state: State, mind: Mind, seat: int) -> None:
    plan, entrant, points = mind.plan, setup.entrants[seat], state.robots[seat].points
    later = min(max(turns_left(mind, state.robots[seat]) - TURN, 0), HORIZON)
    spam, point = entrant.spam_cost * later // TURN, entrant.point_cost * later // TURN
    for action in range(ACTIONS):
        plan.prices[action] = entrant.card_prices[action]
    plan.prices[SPAM] = plan.prices[VIRUS] = -spam
    plan.laser_price = spam + entrant.damage_points * point * (points + 1)
    # A reboot clears damage points, so with enough of them it is worth driving into a pit.
    points = min(points, box.HAND)
    plan.death_price = REBOOT_BOTHER - point * points * (points + 1) // 2
    plan.death_price += 0 if state.players[seat].upgrades[box.FIREWALL] else 2 * spam
    plan.steers = SIDESTEPS * works(state, seat, box.CRAB_LEGS)
    plan.steers |= JUMPS * works(state, seat, box.TELEPORTER) * min(state.robots[seat].energy, 1)
    plan.steers_from, plan.jump_price = 0, ENERGY_PRICE


@inline
def _spot_cubes(setup: Setup, state: State, mind: Mind) -> None:
    for space in range(setup.space_count):
        cell = wide(setup.spaces[space])
        for register in range(0 if state.emptied[cell] else REGISTERS):
            mind.outlook[register * setup.floor.cells + cell] |= CUBE * EVERY_SEAT


@rule
def _decide(setup: Setup, state: State, mind: Mind, seat: int, first: int, hand: int) -> None:
    """Fill the bot's intent from register `first` on, out of this hand."""
    plan, intent = mind.plan, mind.intents[seat]
    planning.look(setup, state, mind, seat)
    set_prices(setup, state, mind, seat)
    styles.adjust(setup, state, mind, seat)
    if state.robots[seat].style == SHOPPER:
        _spot_cubes(setup, state, mind)
    has_one = intent.turn == state.turn
    plan.program = intent.program if has_one else program_of(state.robots[seat])
    plan.hand, plan.last = hand, wide(STAND_IN[state.players[seat].last])
    if nibble(hand, WAIT) and state.robots[seat].damage:  # A SPAM Folder Routine
        plan.prices[WAIT] = plan.prices[SPAM]
    unknown = planning.start_after(setup.floor, mind, first)
    if happens(state, seat, setup.entries[seat].skill.noise):
        planning.at_random(state, plan, seat)
    elif unknown < first:
        _after_spam(setup, state, mind, seat, unknown)
    else:
        if has_one:
            plan.cost = planning.judge(setup.floor, mind)
        search(setup, state, mind, seat)
    intent.turn, intent.program = state.turn, plan.program


@inline
def _any_move(setup: Setup, state: State, seat: int) -> int:
    mix, cards = setup.floor.card_mix, 0
    for action in range(MOVES):
        cards += mix[action]
    place, action = below(state.luck, BOTS + seat, cards), 0
    while place >= mix[action]:
        place, action = place - mix[action], action + 1
    return action


@rule
def _after_spam(setup: Setup, state: State, mind: Mind, seat: int, unknown: int) -> None:
    """Imagine a few ways that the SPAM may go, and take the program that suits them best."""
    plan, count = mind.plan, 0
    for _ in range(MAX_OPENINGS if plan.first < REGISTERS else 0):
        pose, flags = plan.pose, plan.reached
        for register in range(unknown, plan.first):
            if pose != OVER:
                action = _any_move(setup, state, seat)
                pose, flags, _ = planning.picture(setup.floor, mind, register, pose, flags, action)
        if pose != OVER:
            plan.openings[count].pose, plan.openings[count].reached = pose, flags
            count += 1
    planning.at_random(state, plan, seat)
    best, least = plan.program, NO_PLAN
    for tried in range(count):
        plan.pose, plan.reached = plan.openings[tried].pose, plan.openings[tried].reached
        plan.cost, total = NO_PLAN, 0
        search(setup, state, mind, seat)
        for other in range(count):
            plan.pose, plan.reached = plan.openings[other].pose, plan.openings[other].reached
            total += planning.judge(setup.floor, mind)
        if total < least:
            best, least = plan.program, total
    plan.program, plan.cost = best, least // count if count else NO_PLAN

"""When a 2016 bot uses an upgrade on its hand."""

import numpy as np

from tuner.engine.kernel import inline, rule, wide
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.bots.planning import NO_PLAN, forget, happens, turns_left
from tuner.games.roborally.cards import ACTIONS, SPAM, WORDS, WORM
from tuner.games.roborally.decisions import OPTION, PASS, STACK, USE
from tuner.games.roborally.edition_2016 import components as box
from tuner.games.roborally.edition_2016.bots.programming import Mind, hand_of, plan_cards
from tuner.games.roborally.edition_2016.rules.choices import at_hand, options
from tuner.games.roborally.edition_2016.rules.decks import is_damage
from tuner.games.roborally.edition_2016.state import Setup, State
from tuner.games.roborally.rules import piles
from tuner.games.roborally.rules.packed import nibble

POOR_HAND = 250
"""A hand that is this much worse than an average one is worth a Recompile."""
_LIKED = {
    **{"sandbox_routine": 5, "move3": 4, "weasel_routine": 3, "move2": 2, "again": 1},
    **{"uturn": -1, "back": -1, "power_up": -2, "spam": -3, "virus": -4, "trojan": -5, "worm": -6},
}
LIKING = np.array([_LIKED.get(word, 0) for word in WORDS])
"""For having each card in the next hand."""


@rule
def considers(setup: Setup, state: State, mind: Mind, seat: int, upgrade: int) -> bool:
    """Tell whether a bot thinks of using an upgrade now, as it does once in a round."""
    if mind.considered_in[seat] != state.turn:
        mind.considered_in[seat], mind.considered[seat] = state.turn, 0
    fresh = at_hand(state, seat, state.question) & ~mind.considered[seat]
    if not (fresh >> upgrade & 1 and options(setup, state, seat, upgrade)):
        return False
    mind.considered[seat] |= 1 << upgrade
    return True


@rule
def weigh_the_hand(setup: Setup, state: State, mind: Mind, seat: int) -> int:
    hand, noise, move = state.robots[seat].hand, setup.entries[seat].skill.noise, PASS
    if considers(setup, state, mind, seat, box.SPAM_BLOCKER) and (
        nibble(hand_of(hand, 0), SPAM) >= 2 or happens(state, seat, noise / 2)
    ):
        move = USE | box.SPAM_BLOCKER
    elif considers(setup, state, mind, seat, box.DEFRAG_GIZMO):
        damage, worst = piles.kinds(hand), WORM
        while not damage >> worst & 1:
            worst -= 1
        move = USE | box.DEFRAG_GIZMO + OPTION * worst
    elif considers(setup, state, mind, seat, box.RECOMPILE) and _is_poor(
        setup, state, mind, seat, POOR_HAND
    ):
        move = USE | box.RECOMPILE
    elif considers(setup, state, mind, seat, box.MEMORY_SWAP) and _is_poor(
        setup, state, mind, seat, 0
    ):
        move = USE | box.MEMORY_SWAP
    if move != PASS:
        forget(mind, seat)
    return move


@rule
def _is_poor(setup: Setup, state: State, mind: Mind, seat: int, margin: int) -> bool:
    """Tell whether the hand is poor, by planning it. A bot that played at random has no opinion."""
    plan_cards(setup, state, mind, seat)
    if mind.plan.cost == NO_PLAN:
        return happens(state, seat, 0.5)
    return mind.plan.cost > turns_left(mind, state.robots[seat]) + margin + mind.plan.blur // 4


@rule
def put_back(setup: Setup, state: State, mind: Mind, seat: int) -> int:
    """Return the card that it likes best, of those that its program does not need."""
    hand, intent = state.robots[seat].hand, mind.intents[seat]
    if intent.turn != state.turn:
        plan_cards(setup, state, mind, seat)
    best, most = hand.cards[0], -NO_PLAN
    for place in range(hand.count):
        card, spare = hand.cards[place], 0
        for other in range(hand.count):
            spare += hand.cards[other] == card
        for register in range(state.players[seat].forced_first, REGISTERS):
            spare -= nibble(intent.program, register) == card
        if spare > 0 and card < ACTIONS and LIKING[card] > most:
            best, most = card, wide(LIKING[card])
    if state.to_put_back == 1:
        forget(mind, seat)
    return STACK | best


@inline
def worth_caching(setup: Setup, state: State, seat: int, card: int) -> int:
    """Value caching a card: 0 if the bot keeps its cards anyway, or damage will play the top
    one."""
    for register in range(max(state.register, 0), REGISTERS):
        if is_damage(state.robots[seat].program[register]):
            return 0
    return 0 if setup.entrants[seat].keep_cards else wide(LIKING[card])

"""Drawing a hand and filling the registers, under each handicap."""

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.records import Array
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.cards import ACTIONS, AGAIN, NO_CARD, SPAM
from tuner.games.roborally.decisions import LAY, PASS, SWAP, Question
from tuner.games.roborally.edition_2016.components import (
    DEFRAG_GIZMO,
    MEMORY_STICK,
    MEMORY_SWAP,
    RECOMPILE,
    SPAM_BLOCKER,
)
from tuner.games.roborally.edition_2016.rules.choices import invite
from tuner.games.roborally.edition_2016.rules.decks import draw_up_to, scrap, shed
from tuner.games.roborally.edition_2016.state import Setup, State
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.rules import piles
from tuner.games.roborally.rules.asking import ask, offer, offer_each
from tuner.games.roborally.rules.log import note, note_program
from tuner.games.roborally.rules.packed import one
from tuner.games.roborally.state import BETWEEN_REGISTERS, DECKS, LAST_REGISTER

SWAPPED_CARDS = 3


@rule
def deal(setup: Setup, state: State, seat: int) -> None:
    robot, player = state.robots[seat], state.players[seat]
    if setup.entries[seat].scripted:
        ask(state, seat, Question.CARD)
        return
    size = setup.entrants[seat].hand
    draw_up_to(state, seat, size + player.upgrades[MEMORY_STICK] - robot.points)
    player.forced_first = max(REGISTERS - robot.hand.count, 0) * setup.entrants[seat].spam_first
    for register in range(player.forced_first):
        robot.program[register] = SPAM
    look_at_the_hand(setup, state, seat)


@rule
def look_at_the_hand(setup: Setup, state: State, seat: int) -> None:
    if state.to_put_back:
        ask(state, seat, Question.PUT_BACK)
        return
    hand, actions, routines = state.robots[seat].hand, 0, 0
    for place in range(hand.count if state.log.on else 0):
        if hand.cards[place] < ACTIONS:
            actions += one(hand.cards[place])
        else:
            routines += one(hand.cards[place] - ACTIONS)
    note(state, Happening.DRAWS, seat, actions, routines)
    if not invite(setup, state, seat, Question.NEW_HAND):
        keep_the_hand(setup, state, seat)


@inline
def change_the_hand(setup: Setup, state: State, seat: int, upgrade: int, card: int) -> None:
    robot = state.robots[seat]
    size = robot.hand.count
    if upgrade == RECOMPILE:
        piles.pour(robot.hand, robot.discards)
    elif upgrade == DEFRAG_GIZMO:
        scrap(state, seat, piles.take(robot.hand, card))
    elif upgrade == MEMORY_SWAP:
        size, state.to_put_back = size + SWAPPED_CARDS, SWAPPED_CARDS
    while upgrade == SPAM_BLOCKER and piles.take(robot.hand, SPAM) != NO_CARD:
        shed(state, seat, SPAM)
    draw_up_to(state, seat, size)
    look_at_the_hand(setup, state, seat)


@inline
def put_back(setup: Setup, state: State, seat: int, card: int) -> None:
    piles.stack(state.robots[seat].deck, piles.take(state.robots[seat].hand, card))
    note(state, Happening.STACKS, seat, card, 0)
    state.to_put_back -= 1
    look_at_the_hand(setup, state, seat)


@inline
def cache(setup: Setup, state: State, seat: int, card: int) -> None:
    piles.stack(state.robots[seat].deck, piles.take(state.robots[seat].hand, card))
    _finish_laying(setup, state, seat)


@inline
def keep_the_hand(setup: Setup, state: State, seat: int) -> None:
    forced = REGISTERS - state.robots[seat].hand.count
    if forced > 0:
        note(state, Happening.FORCED, seat, 0, forced)
    if not setup.entrants[seat].just_in_time:
        ask(state, seat, Question.CARD)


@inline
def cards_to_lay(setup: Setup, state: State, moves: Array[int]) -> int:
    """List the cards that may be laid. Again cannot go first, unless there is nothing else."""
    robot = state.robots[state.seat]
    held = piles.kinds(robot.hand) | wide(robot.hand.count < REGISTERS - robot.laid) << SPAM
    if setup.entries[state.seat].scripted:
        held = (1 << SPAM + 1) - 1
    elif robot.laid < state.players[state.seat].forced_first:
        held = 1 << SPAM
    if not robot.laid and held != 1 << AGAIN:
        held &= ~(1 << AGAIN)
    return offer_each(moves, 0, LAY, 1, held)


@inline
def lay(setup: Setup, state: State, seat: int, action: int) -> None:
    """Lay a card. A SPAM that is not in the hand is a forced one, which is no card."""
    robot = state.robots[seat]
    robot.program[robot.laid] = action
    if robot.laid >= state.players[seat].forced_first:
        robot.registers[robot.laid] = piles.take(robot.hand, action)
    robot.laid += 1
    if robot.laid < REGISTERS:
        if state.register == BETWEEN_REGISTERS:
            ask(state, seat, Question.CARD)
    elif not setup.entries[seat].scripted:
        if state.register == BETWEEN_REGISTERS:
            note_program(state, seat)
        _finish_laying(setup, state, seat)


@rule
def _finish_laying(setup: Setup, state: State, seat: int) -> None:
    if not invite(setup, state, seat, Question.CACHE):
        discard_the_rest(setup, state, seat)


@inline
def discard_the_rest(setup: Setup, state: State, seat: int) -> None:
    if state.register == BETWEEN_REGISTERS and not setup.entrants[seat].keep_cards:
        piles.pour(state.robots[seat].hand, state.robots[seat].discards)


@inline
def think_again(setup: Setup, state: State, seat: int) -> None:
    """Just before a register runs, levels -2 and -1 look at the board once more."""
    player, entrant = state.players[seat], setup.entrants[seat]
    if not entrant.just_in_time | entrant.swap_registers:
        return
    if setup.entries[seat].scripted or player.rebooted:
        return
    if entrant.just_in_time:
        ask(state, seat, Question.CARD)
    elif max(player.forced_first, 1) <= state.register < LAST_REGISTER:
        ask(state, seat, Question.SWAP)


@inline
def swaps(state: State, moves: Array[int]) -> int:
    moves[0], count = PASS, 1
    for later in range(state.register + 1, REGISTERS):
        count = offer(moves, count, SWAP | later)
    return count


@inline
def swap(state: State, seat: int, later: int) -> None:
    actions, cards, now = state.robots[seat].program, state.robots[seat].registers, state.register
    actions[now], actions[later] = actions[later], actions[now]
    cards[now], cards[later] = cards[later], cards[now]
    note(state, Happening.SWAPS, seat, 0, later + 1)


@rule
def tidy_up(setup: Setup, state: State, seat: int) -> None:
    """At the end of a round, the registers are discarded, and so is what is left of the hand."""
    robot = state.robots[seat]
    for register in range(REGISTERS):
        if robot.registers[register] != NO_CARD:
            piles.add(robot.discards, robot.registers[register])
            robot.registers[register] = NO_CARD
    while robot.hand.count and setup.entrants[seat].keep_cards:
        piles.stack(robot.deck, piles.draw(robot.hand, state.luck, DECKS + seat))
    piles.pour(robot.hand, robot.discards)

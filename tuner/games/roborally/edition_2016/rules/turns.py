"""The order of play in the 2016 edition, as the referee calls it."""

import numpy as np

from tuner.engine.kernel import inline, rule
from tuner.engine.records import Array
from tuner.games.roborally.cards import SPAM
from tuner.games.roborally.decisions import (
    BUY,
    DETAIL,
    FACE,
    LAY,
    OPTION,
    PLAY_AS,
    RETURN,
    STACK,
    SWAP,
    USE,
    Question,
)
from tuner.games.roborally.edition_2016 import components as box
from tuner.games.roborally.edition_2016.rules import (
    choices,
    driving,
    holding,
    programming,
    registers,
    shop,
    strikes,
)
from tuner.games.roborally.edition_2016.rules.decks import is_damage
from tuner.games.roborally.edition_2016.state import Setup, State, Step
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.rules import flags, moving, piles, racing
from tuner.games.roborally.rules.asking import ask, go_to, hand_over, next_place, offer_each
from tuner.games.roborally.rules.log import note
from tuner.games.roborally.rules.returning import come_back, ways_back
from tuner.games.roborally.state import (
    BETWEEN_REGISTERS,
    CELLS,
    LAST_REGISTER,
    MAX_PILE,
    NOBODY,
    RUNNING,
    STILL,
    Pile,
)

MOST_MOVES = CELLS
fresh_luck = racing.fresh_luck


@rule
def _copy(pile: Pile, original: Pile) -> None:
    pile.count, pile.stacked = original.count, original.stacked
    for place in range(original.count):
        pile.cards[place] = original.cards[place]


@rule
def _damage_in(pile: Pile) -> int:
    count = 0
    for place in range(pile.count):
        if is_damage(pile.cards[place]):
            count += 1
    return count


@rule
def set_up(setup: Setup, state: State, key: np.uint64) -> None:
    racing.line_up(setup, state, key)
    go_to(state, Step.CLOSE)
    _copy(state.stock, setup.supply)
    _copy(state.aside, setup.routines)
    _copy(state.upgrade_deck, setup.for_sale)
    piles.empty(state.shop)
    piles.empty(state.unsold)
    state.cubes_taken = 0
    for cell in range(setup.floor.cells):
        state.emptied[cell] = 0
    for seat in range(setup.seats):
        robot, entrant = state.robots[seat], setup.entrants[seat]
        _copy(robot.deck, entrant.deck)
        robot.energy, robot.points, robot.damage = entrant.energy, 0, _damage_in(robot.deck)
        state.players[seat].held = entrant.held
        for upgrade in range(box.UPGRADE_KINDS):
            state.players[seat].upgrades[upgrade] = entrant.upgrades[upgrade]


@inline
def _switch_on(setup: Setup, state: State, seat: int) -> None:
    player = state.players[seat]
    # With no previous register, an Again gives way to the top card, as it does after damage.
    player.rebooted, player.last = 0, SPAM
    player.used = player.scrambled = 0
    holding.fit(setup, state, seat)


@inline
def advance(setup: Setup, state: State) -> int:
    while state.stop == RUNNING:
        if state.step >= Step.THINK_AGAIN:
            _run_a_register(setup, state)
        else:
            _prepare_a_round(setup, state)
    return hand_over(state)


@rule
def _prepare_a_round(setup: Setup, state: State) -> None:
    if state.step == Step.CLOSE:
        racing.close_turn(setup, state)
        go_to(state, Step.OPEN)
    elif state.step == Step.OPEN:
        racing.open_turn(setup, state)
        registers.ask_the_antenna(setup, state)
        for seat in range(setup.seats):
            _switch_on(setup, state, seat)
        shop.restock(setup, state)
        go_to(state, Step.SHOP)
    elif state.step == Step.SHOP:
        if state.place == setup.seats:
            go_to(state, Step.PROGRAM)
            return
        seat = state.order[next_place(state)]
        holding.install_routines(setup, state, seat)
        if not setup.entries[seat].scripted:
            ask(state, seat, Question.SHOP)
    elif state.place == setup.seats:
        state.register = 0
        go_to(state, Step.THINK_AGAIN)
    else:
        programming.deal(setup, state, next_place(state))


@rule
def _run_a_register(setup: Setup, state: State) -> None:
    """Run a register from wherever it had stopped, to its end or the next question."""
    if state.step == Step.THINK_AGAIN:
        while state.place < setup.seats:
            programming.think_again(setup, state, next_place(state))
            if state.stop != RUNNING:
                return
        go_to(state, Step.PREPARE)
    if state.step == Step.PREPARE:
        while state.place < setup.seats:
            if choices.invite(setup, state, next_place(state), Question.BEFORE_REGISTER):
                return
        registers.reveal(setup, state)
        go_to(state, Step.CARDS)
    if state.step == Step.CARDS and registers.play_cards(setup, state):
        if setup.floor.riding:
            flags.ride(setup, state)
        go_to(state, Step.FLOOR)
    if state.step == Step.FLOOR and registers.run_the_floor(setup, state):
        registers.fire(setup, state)
        go_to(state, Step.VOLLEY)
    if state.step == Step.VOLLEY and registers.settle(setup, state):
        registers.finish(setup, state)
        if state.winner == NOBODY and state.register < LAST_REGISTER:
            state.register += 1
            go_to(state, Step.THINK_AGAIN)
            return
        for seat in range(setup.seats if state.winner == NOBODY else 0):
            programming.tidy_up(setup, state, seat)
        go_to(state, Step.CLOSE)


@inline
def legal(setup: Setup, state: State, moves: Array[int]) -> int:
    if state.question == Question.SHOP:
        return shop.offers(setup, state, moves)
    if state.question == Question.NEW_HAND or state.question >= Question.CACHE:
        return choices.offers(setup, state, moves)
    if state.question == Question.PUT_BACK:
        return offer_each(moves, 0, STACK, 1, piles.kinds(state.robots[state.seat].hand))
    if state.question == Question.CARD:
        return programming.cards_to_lay(setup, state, moves)
    if state.question == Question.SWAP:
        return programming.swaps(state, moves)
    return ways_back(setup, state, moves)


@inline
def apply(setup: Setup, state: State, move: int) -> None:
    seat, deed, detail = state.seat, move & ~DETAIL, move & DETAIL
    if deed == LAY:
        programming.lay(setup, state, seat, detail)
    elif deed == BUY:
        shop.buy(setup, state, seat, detail)
    elif deed == USE:
        _use(setup, state, seat, detail % OPTION, detail // OPTION)
    elif deed == SWAP:
        programming.swap(state, seat, detail)
    elif deed == RETURN:
        come_back(setup, state, seat, detail)
    elif deed == FACE:
        registers.finish_reboot(state, seat, detail)
    elif deed == STACK:
        programming.put_back(setup, state, seat, detail)
    elif deed == PLAY_AS:
        note(state, Happening.PLAYS_AS, seat, detail, 0)
        driving.play_as(setup, state, seat, detail)
    else:
        _decline(setup, state, seat)


@rule
def _use(setup: Setup, state: State, seat: int, upgrade: int, option: int) -> None:
    question, between = state.question, state.register == BETWEEN_REGISTERS
    holding.spend(setup, state, seat, upgrade)
    note(state, Happening.USES if between else Happening.APPLIES, seat, upgrade, option)
    if question == Question.SHOP:
        state.robots[seat].energy += shop.RECHARGE_ENERGY
        ask(state, seat, question)
    elif question == Question.NEW_HAND:
        programming.change_the_hand(setup, state, seat, upgrade, option)
    elif question == Question.CACHE:
        programming.cache(setup, state, seat, option)
    elif question == Question.BEFORE_REGISTER:
        registers.use(state, seat, upgrade)
        choices.invite(setup, state, seat, question)
    elif question == Question.STRIKE:
        strikes.use(setup, state, seat, upgrade, option)
    else:
        driving.use(setup, state, seat, upgrade, option)
    note(state, Happening.CHANGES, seat, 0, 0)


@inline
def _decline(setup: Setup, state: State, seat: int) -> None:
    """Go on as a player without the upgrade would."""
    if state.question == Question.NEW_HAND:
        programming.keep_the_hand(setup, state, seat)
    elif state.question == Question.CACHE:
        programming.discard_the_rest(setup, state, seat)
    elif state.question == Question.BEFORE_CARD:
        driving.play(setup, state, seat)
    elif state.question == Question.BEFORE_MOVE:
        moving.start_card(state, seat, state.action)
    elif state.question == Question.BEFORE_PUSH:
        driving.step(setup, state, seat, STILL)
    elif state.question == Question.STRIKE:
        strikes.land(setup, state, seat)


@inline
def score(setup: Setup, state: State, spare: State, row: Array[float]) -> None:
    """Write the figures. Ties go by energy, then by the fewest damage cards outside the
    registers."""
    for seat in range(setup.seats):
        robot = state.robots[seat]
        damage = _damage_in(robot.deck) + _damage_in(robot.discards) + _damage_in(robot.hand)
        robot.tiebreak = robot.energy * MAX_PILE - damage
    racing.score(setup, state, spare, row)

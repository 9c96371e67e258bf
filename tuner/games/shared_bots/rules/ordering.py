"""The start of a round: anyone may discard, and then the order of play is settled.

All decide at once. They are asked in turn, so their discards lie face down until the last has done.
"""

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.records import Array
from tuner.engine.streams import below
from tuner.engine.tasks import PAUSE
from tuner.games.shared_bots.cards import DISCARD, EMPTY, PASS
from tuner.games.shared_bots.rules.deck import give_up, onto_the_pile
from tuner.games.shared_bots.rules.log import note
from tuner.games.shared_bots.rules.luck import skip_discards
from tuner.games.shared_bots.rules.programs import pack, unpack
from tuner.games.shared_bots.state import (
    DISCARDING,
    DISCARDS,
    LOT_LUCK,
    PROGRAMMING,
    Hand,
    Setup,
    State,
    Tabletop,
)


@inline
def begin_round(state: State) -> None:
    table = state.table
    table.round_number += 1
    table.phase, table.stage, table.turns, table.passes, table.tick = DISCARDING, 0, 0, 0, 0
    table.turn.seat, table.turn.plays_left, table.turn.markers = 0, 0, 0
    state.forecast.floor, state.forecast.touched_count = table.floor, 0


@rule
def next_to_discard(setup: Setup, state: State) -> int:
    table, turn = state.table, state.table.turn
    while turn.seat < setup.players:
        # A script is asked even with no cards, so that what it cannot do is reported.
        if state.cards.hands[turn.seat].kind_count or setup.seats[turn.seat].scripted:
            return turn.seat
        if table.held[turn.seat] == 0:
            skip_discards(setup, state.luck, turn.seat)
        turn.seat += 1
    for seat in range(setup.players):
        hand = state.cards.hands[seat]
        state.tally[DISCARDS] += hand.face_down
        table.held[seat] -= hand.face_down
        hand.face_down = 0
    _settle_order(setup, state)
    table.phase = PROGRAMMING
    note(state.log, wide(DISCARDING), wide(EMPTY), wide(0))
    return PAUSE


@inline
def list_discards(hand: Hand, moves: Array[int]) -> int:
    moves[0] = PASS
    for place in range(hand.kind_count):
        moves[place + 1] = discarding(hand.kinds[place])
    return hand.kind_count + 1


@inline
def discarding(card: int) -> int:
    return pack(wide(DISCARD), wide(0), wide(0), card)


@inline
def discard_or_keep(state: State, move: int) -> None:
    turn = state.table.turn
    if move == PASS:
        turn.seat += 1
    else:
        hand, card = state.cards.hands[turn.seat], unpack(move)[3]
        give_up(hand, card)
        onto_the_pile(state.cards, card)
        hand.face_down += 1


@inline
def _goes_before(table: Tabletop, seat: int, other: int) -> bool:
    if table.held[seat] != table.held[other]:
        return table.held[seat] < table.held[other]
    return table.floor.scores[seat] < table.floor.scores[other]


@inline
def _settle_order(setup: Setup, state: State) -> None:
    """Order the seats by fewest cards, then lowest score, then by lot: a shuffle and a stable
    sort."""
    order = state.table.order
    for seat in range(setup.players):
        place = below(state.luck, wide(LOT_LUCK), seat + 1)
        order[seat] = order[place]
        order[place] = seat
    for end in range(1, setup.players):
        for place in range(end, 0, -1):
            if _goes_before(state.table, order[place], order[place - 1]):
                order[place], order[place - 1] = order[place - 1], order[place]

"""The turns in which the players fill the slots."""

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.tasks import PAUSE
from tuner.games.shared_bots.cards import (
    DUAL_CORE,
    EMPTY,
    FIREWALL1,
    FIREWALL3,
    FLUSH,
    INSERT,
    KINDS,
    MARKER,
    NOOP,
    PASS,
)
from tuner.games.shared_bots.rules.deck import draw, gather_fallen, give_up, onto_the_pile
from tuner.games.shared_bots.rules.forecast import expected_square
from tuner.games.shared_bots.rules.legal import legal_plays
from tuner.games.shared_bots.rules.log import note
from tuner.games.shared_bots.rules.luck import skip_play
from tuner.games.shared_bots.rules.programs import (
    change_programs,
    fill_with_noop,
    length,
    robots_changed,
    unpack,
)
from tuner.games.shared_bots.state import (
    CORRECTIONS,
    LAID,
    NOBODY,
    PLAYED,
    PROGRAMMING,
    RUNNING,
    STALLS,
    Program,
    Setup,
    State,
    Tabletop,
    Turn,
)

TURNS_FOR_A_SLOT = 5


@rule
def next_to_play(setup: Setup, state: State) -> int:
    """Find who plays next. A turn is a draw and a play, and some cards give it more plays."""
    table, turn = state.table, state.table.turn
    turn.drew, state.plays.count = EMPTY, 0
    if turn.plays_left == 0 and turn.markers == 0:
        turn.seat = table.order[table.turns % setup.players]
        turn.plays_left, turn.begun, turn.opened_robot = 1, 0, NOBODY
        table.turns += 1
        turn.drew = draw(state, turn.seat)
    plays = legal_plays(setup, state)
    # A script is asked even with one play open, so that what it cannot do is reported.
    if plays.count > 1 or setup.seats[turn.seat].scripted:
        return turn.seat
    skip_play(state.luck, turn.seat)
    make_a_play(setup, state, wide(plays.each[0]))
    return PAUSE


@rule
def make_a_play(setup: Setup, state: State, move: int) -> None:
    table, turn = state.table, state.table.turn
    card, robot, slot, _ = unpack(move)
    table.passes = table.passes + 1 if card == PASS and not turn.begun else 0
    if card != PASS:
        _play_card(setup, state, move)
    _spend_play(turn, card, robot, slot)
    table.stage = _earliest_empty(setup, table)
    if turn.plays_left == 0 and turn.markers == 0:
        _end_turn(setup, state)
    note(state.log, wide(PROGRAMMING), move, turn.drew)


@inline
def _corrects(setup: Setup, program: Program, card: int, slot: int) -> bool:
    """Tell whether a card goes on or before an instruction. A firewall changes none."""
    if FIREWALL1 <= card <= FIREWALL3 or card in (MARKER, DUAL_CORE):
        return False
    return card == FLUSH or slot < length(setup, program)


@inline
def _play_card(setup: Setup, state: State, move: int) -> None:
    card, robot, slot, _ = unpack(move)
    table, seat = state.table, state.table.turn.seat
    program = table.programs[robot]
    if card != MARKER:
        state.tally[PLAYED + card] += 1
    state.tally[CORRECTIONS] += _corrects(setup, program, card, slot)
    if card < KINDS and card != NOOP:
        give_up(state.cards.hands[seat], card)
        table.held[seat] -= 1
    if card < NOOP:
        program.slots[slot].expected = expected_square(setup, table, state.forecast, robot, slot)
        state.tally[LAID] += 1
    elif NOOP < card < KINDS:
        onto_the_pile(state.cards, card)
    change_programs(setup, table.programs, move, seat)
    first, end = robots_changed(setup, card, robot)
    for changed in range(first, end):
        gather_fallen(state.cards, table.programs[changed])


@inline
def _spend_play(turn: Turn, card: int, robot: int, slot: int) -> None:
    turn.begun, turn.opened_robot = 1, NOBODY
    if turn.markers:
        turn.markers = turn.markers - 1 if card == MARKER else 0
        return
    turn.plays_left = 0 if card == PASS else turn.plays_left - 1
    if FIREWALL1 <= card <= FIREWALL3:
        turn.markers = card - FIREWALL1 + 1
    elif card == DUAL_CORE:
        turn.plays_left += 2
    elif INSERT <= card < KINDS:
        turn.plays_left += 1
        turn.opened_robot, turn.opened_slot = robot, slot


@inline
def _earliest_empty(setup: Setup, table: Tabletop) -> int:
    for slot in range(setup.slots):
        for robot in range(setup.robots):
            if table.programs[robot].slots[slot].card == EMPTY:
                return slot
    return setup.slots


@inline
def _end_turn(setup: Setup, state: State) -> None:
    table = state.table
    if table.stage < setup.slots and table.passes < setup.players:
        if table.turns < TURNS_FOR_A_SLOT * setup.robots * setup.slots:
            return
        state.tally[STALLS] += 1
    table.phase = RUNNING
    for robot in range(setup.robots):
        for slot in range(setup.slots):
            if table.programs[robot].slots[slot].card == EMPTY:
                fill_with_noop(table.programs[robot].slots[slot])

"""Which plays the rules allow. Bots and scripts can only choose from this list."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.shared_bots.cards import (
    ABORT,
    DUAL_CORE,
    EMPTY,
    FIREWALL3,
    FLUSH,
    INSERT,
    MARKER,
    NOOP,
    OFF_BY_ONE,
    PASS,
    PICKUP,
    SHIFT,
)
from tuner.games.shared_bots.rules.programs import pack, shut_out, unpack, within_reach
from tuner.games.shared_bots.state import NOBODY, Hand, Plays, Program, Setup, State, Tabletop


@inline
def legal_plays(setup: Setup, state: State) -> Plays:
    """List the legal plays, in order of card, robot and slot. There is always at least one."""
    if state.plays.count == 0:
        _list_plays(setup, state.table, state.cards.hands[state.table.turn.seat], state.plays)
    return state.plays


@inline
def listed_play(plays: Plays, place: int) -> tuple[int, int, int, int]:
    return unpack(wide(plays.each[place]))


@rule
def _list_plays(setup: Setup, table: Tabletop, hand: Hand, plays: Plays) -> None:
    if table.turn.markers:
        plays.places = 0
        _list_markers(setup, table, plays)
    else:
        places = plays.places = _list_noops(setup, table, plays)
        # Any instruction can go where a NoOp can. Without the bank, the first takes their place.
        if setup.passing:
            plays.count = 0
        for kind in range(hand.kind_count):
            card = hand.kinds[kind]
            if card > NOOP:
                if not setup.seats[table.turn.seat].barred >> card & 1:
                    _list_special(setup, table, card, plays)
                continue
            for place in range(places):
                _, robot, slot, _ = listed_play(plays, place)
                _add(plays, _aimed(card, robot, slot))
    if setup.passing or table.turn.begun or plays.count == 0:
        _add(plays, wide(PASS))


@inline
def _aimed(card: int, robot: int, slot: int) -> int:
    return pack(card, robot, slot, wide(0))


@inline
def _add(plays: Plays, move: int) -> None:
    plays.each[plays.count] = move
    plays.count += 1


@inline
def _list_markers(setup: Setup, table: Tabletop, plays: Plays) -> None:
    for robot in range(setup.robots):
        for slot in range(setup.slots):
            if table.programs[robot].firewalls[slot] == NOBODY:
                _add(plays, _aimed(wide(MARKER), robot, slot))


@inline
def _list_noops(setup: Setup, table: Tabletop, plays: Plays) -> int:
    turn = table.turn
    if turn.opened_robot != NOBODY:
        _add(plays, _aimed(wide(NOOP), turn.opened_robot, turn.opened_slot))
    else:
        end = setup.slots if setup.any_slot else min(table.stage + 1, setup.slots)
        for robot in range(setup.robots):
            program = table.programs[robot]
            for slot in range(table.stage, end):
                if program.slots[slot].card == EMPTY and not shut_out(program, slot, turn.seat):
                    _add(plays, _aimed(wide(NOOP), robot, slot))
    return plays.count


@inline
def _list_special(setup: Setup, table: Tabletop, card: int, plays: Plays) -> None:
    if card == DUAL_CORE:
        _add(plays, card)
        return
    for robot in range(setup.robots):
        program = table.programs[robot]
        for slot in range(setup.slots):
            if not _fits(setup, table, card, program, slot):
                continue
            if card <= FIREWALL3 or (card == FLUSH and setup.flush_board):
                _add(plays, card)
                return
            if card == FLUSH:
                _add(plays, _aimed(card, robot, wide(0)))
                break
            _add(plays, _aimed(card, robot, slot))
            if card == OFF_BY_ONE and program.slots[slot].squares > 0:
                _add(plays, pack(card, robot, slot, wide(1)))


@inline
def _fits(setup: Setup, table: Tabletop, card: int, program: Program, slot: int) -> bool:
    seat, instruction = table.turn.seat, program.slots[slot]
    if card <= FIREWALL3:
        return program.firewalls[slot] == NOBODY
    if card > INSERT:
        # Insert X takes no notice of the stage, and an empty slot needs no opening.
        if slot + 1 != card - INSERT or shut_out(program, slot, seat):
            return False
        return instruction.card == EMPTY or _can_shift(setup, program, slot, seat)
    if not within_reach(program, slot, seat):
        return False
    if card in (SHIFT, INSERT):
        reached = setup.any_slot != 0 or slot <= table.stage
        return reached and _can_shift(setup, program, slot, seat)
    if card == OFF_BY_ONE:
        return instruction.action < PICKUP
    if card == ABORT:
        return instruction.last == 0
    return card == FLUSH or instruction.action != NOOP


@rule
def _can_shift(setup: Setup, program: Program, slot: int, seat: int) -> bool:
    """Tell whether a Shift is free of slots that another player guards."""
    for later in range(slot + 1, setup.slots):
        moves = program.slots[later].card != EMPTY or program.slots[later - 1].card != EMPTY
        if moves and shut_out(program, later, seat):
            return False
    return True

"""What each card does to the robots' programs. Bots try their plays on a copy, by these rules."""

from tuner.engine.grid import turned
from tuner.engine.kernel import inline, rule, wide
from tuner.games.shared_bots.cards import (
    ABORT,
    BUG,
    DROP,
    EMPTY,
    FLUSH,
    GLITCH,
    INSERT,
    LONGEST_MOVE,
    MARKER,
    MOVES,
    NOOP,
    OFF_BY_ONE,
    PICKUP,
    SHIFT,
)
from tuner.games.shared_bots.moves import pack_move, unpack_move
from tuner.games.shared_bots.state import NOBODY, Instruction, Program, Programs, Setup

pack, unpack = inline(pack_move), inline(unpack_move)


@inline
def printed(card: int) -> tuple[int, int]:
    """Return the action and the squares on an instruction card."""
    if card < MOVES:
        return card // LONGEST_MOVE, card % LONGEST_MOVE + 1
    return (NOOP if card == EMPTY else card), 0


@inline
def write(instruction: Instruction, card: int, seat: int) -> None:
    instruction.card, instruction.laid_by, instruction.last = card, seat, 0
    instruction.action, instruction.squares = printed(card)


@inline
def clear(instruction: Instruction) -> None:
    write(instruction, wide(EMPTY), wide(NOBODY))


@inline
def fill_with_noop(instruction: Instruction) -> None:
    write(instruction, wide(NOOP), wide(NOBODY))


@inline
def copy_instruction(copy: Instruction, other: Instruction) -> None:
    copy.card, copy.action, copy.squares = other.card, other.action, other.squares
    copy.last, copy.laid_by, copy.expected = other.last, other.laid_by, other.expected


@inline
def length(setup: Setup, program: Program) -> int:
    """Return the number of a program's last slot that holds a card."""
    slots = 0
    for slot in range(setup.slots):
        slots = max(slots, (slot + 1) * (program.slots[slot].card != EMPTY))
    return slots


@inline
def shut_out(program: Program, slot: int, seat: int) -> bool:
    """Tell whether another player's firewall guards this slot."""
    return program.firewalls[slot] != NOBODY and program.firewalls[slot] != seat


@inline
def within_reach(program: Program, slot: int, seat: int) -> bool:
    """Tell whether the slot holds a card that this player's specials can touch."""
    return program.slots[slot].card != EMPTY and not shut_out(program, slot, seat)


@inline
def take_out(program: Program, slot: int) -> None:
    card = program.slots[slot].card
    # A NoOp goes back to the bank.
    if card < NOOP:
        program.fallen[program.fallen_count] = card
        program.fallen_count += 1
    clear(program.slots[slot])


@inline
def _shift(setup: Setup, program: Program, slot: int) -> None:
    take_out(program, setup.slots - 1)
    for later in range(setup.slots - 1, slot, -1):
        copy_instruction(program.slots[later], program.slots[later - 1])
    clear(program.slots[slot])


@inline
def _flush(setup: Setup, program: Program, seat: int) -> None:
    for slot in range(setup.slots):
        if within_reach(program, slot, seat):
            take_out(program, slot)
            if not setup.flush_reopens:
                fill_with_noop(program.slots[slot])


@inline
def _opposite(action: int) -> int:
    if action == PICKUP:
        return DROP
    return PICKUP if action == DROP else turned(action, 2)


@inline
def robots_changed(setup: Setup, card: int, robot: int) -> tuple[int, int]:
    """Return the robots that a card changes, as the two ends of a range."""
    if card == FLUSH and setup.flush_board:
        return 0, setup.robots
    return robot, robot + 1


@rule
def change_programs(setup: Setup, programs: Programs, move: int, seat: int) -> None:
    """Apply a legal play. A Dual-Core, a Firewall and an Insert also change the player's turn."""
    card, robot, slot, shorter = unpack(move)
    program = programs[robot]
    instruction = program.slots[slot]
    if card <= NOOP:
        write(instruction, card, seat)
    elif card == MARKER:
        program.firewalls[slot] = seat
    elif card == OFF_BY_ONE:
        instruction.squares += -1 if shorter else 1
    elif card == GLITCH:
        instruction.action, instruction.squares = NOOP, 0
    elif card == BUG:
        instruction.action = _opposite(instruction.action)
    elif card == ABORT:
        instruction.last = 1
    elif card == FLUSH:
        first, end = robots_changed(setup, card, robot)
        for flushed in range(first, end):
            _flush(setup, programs[flushed], seat)
    elif (card == SHIFT or INSERT <= card < MARKER) and instruction.card != EMPTY:
        _shift(setup, program, slot)

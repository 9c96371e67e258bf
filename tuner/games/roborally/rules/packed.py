"""A hand as one number, with four bits to count each action. A program likewise, by register."""

from tuner.engine.kernel import inline
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.state import Robot


@inline
def one(action: int) -> int:
    """A hand of one card."""
    return 1 << 4 * action


@inline
def nibble(packed: int, place: int) -> int:
    """A hand's count of an action, or a program's action in a register."""
    return packed >> 4 * place & 15


@inline
def size(hand: int) -> int:
    """Of a hand of up to 14 cards: its digits add up, as when casting out nines."""
    return hand % 15


@inline
def with_action(program: int, register: int, action: int) -> int:
    return program & ~(15 << 4 * register) | action << 4 * register


@inline
def program_of(robot: Robot) -> int:
    program = 0
    for register in range(REGISTERS):
        program |= robot.program[register] << 4 * register
    return program

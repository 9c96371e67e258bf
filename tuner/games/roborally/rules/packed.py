"""A hand as one number, with four bits to count each action. A program likewise, by register."""

from tuner.engine.kernel import inline, wide
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.cards import STAND_IN
from tuner.games.roborally.state import LOWEST_BIT, Robot


@inline
def one(action: int) -> int:
    """Pack a hand of one card."""
    return 1 << 4 * action


@inline
def nibble(packed: int, place: int) -> int:
    """Read a hand's count of an action, or a program's action in a register."""
    return packed >> 4 * place & 15


@inline
def size(hand: int) -> int:
    """Count a hand of up to 14 cards. Its digits add up, as when casting out nines."""
    return hand % 15


@inline
def lowest(bits: int) -> int:
    """Return the place of the lowest bit, of which there must be one."""
    place = 0
    while not bits >> place & len(LOWEST_BIT) - 1:
        place += 10
    return place + wide(LOWEST_BIT[bits >> place & len(LOWEST_BIT) - 1])


@inline
def with_action(program: int, register: int, action: int) -> int:
    return program & ~(15 << 4 * register) | action << 4 * register


@inline
def program_of(robot: Robot) -> int:
    program = 0
    for register in range(REGISTERS):
        program |= wide(STAND_IN[robot.program[register]]) << 4 * register
    return program

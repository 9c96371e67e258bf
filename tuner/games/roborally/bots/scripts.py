"""A seat that plays the cards which the scenario lists."""

from tuner.engine.kernel import inline, wide
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.decisions import FACE, PASS, POWER_DOWN, Question
from tuner.games.roborally.settings import MAX_SCRIPT
from tuner.games.roborally.state import Setup, State


@inline
def follow_script(setup: Setup, state: State, seat: int) -> int:
    """Give a script's move. Its robot returns facing as it did at the start."""
    entry = setup.entries[seat]
    if state.question == Question.FACING:
        return FACE | entry.facing
    move = wide(entry.script[min(state.turn - 1, MAX_SCRIPT) * REGISTERS + state.robots[seat].laid])
    if state.question == Question.POWER_DOWN_NOW:
        return POWER_DOWN if move == POWER_DOWN else PASS
    # Somebody else may have kept the robot awake in a turn that has no cards.
    return wide(entry.script[MAX_SCRIPT * REGISTERS]) if move == POWER_DOWN else move

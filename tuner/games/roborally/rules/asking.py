"""Stopping for a decision, and going on from there.

A turn is a chain of steps. Each runs until it has asked something or is done, and keeps its
place in the state. Applying a move may ask the next question at once.
"""

from tuner.engine.kernel import inline, rule
from tuner.engine.records import Array
from tuner.games.roborally.decisions import Question
from tuner.games.roborally.rules.packed import lowest
from tuner.games.roborally.state import RUNNING, State


@inline
def ask(state: State, seat: int, question: Question) -> None:
    state.stop, state.seat, state.question = seat, seat, question


@inline
def go_to(state: State, step: int) -> None:
    state.step, state.place = step, 0


@inline
def next_place(state: State) -> int:
    state.place += 1
    return state.place - 1


@inline
def hand_over(state: State) -> int:
    """Return what `advance` gives. The game runs again when it is next called."""
    stop, state.stop = state.stop, RUNNING
    return stop


@inline
def offer(moves: Array[int], count: int, move: int) -> int:
    """Add to a list of legal moves, and give its new length."""
    moves[count] = move
    return count + 1


@rule
def offer_each(moves: Array[int], count: int, first: int, apart: int, bits: int) -> int:
    """Offer a move for each of these bits."""
    while bits:
        count, bits = offer(moves, count, first + apart * lowest(bits)), bits & bits - 1
    return count

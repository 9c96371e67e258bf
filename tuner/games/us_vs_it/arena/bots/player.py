"""What the referee asks of any game's bots. Here the robots' programs do everything."""

from tuner.engine.kernel import inline
from tuner.games.us_vs_it.arena.state import Setup, State


class Mind:
    unused: int


@inline
def sit_down(setup: Setup, state: State, mind: Mind) -> None:
    return


@inline
def forget(mind: Mind, seat: int) -> None:
    return


@inline
def choose(setup: Setup, state: State, mind: Mind, seat: int) -> int:
    return 0

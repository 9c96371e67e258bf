"""An expert holds at 20. The less skilled sometimes toss a coin."""

from pig.state import HOLD, ROLL, Setup, State
from tuner.engine.kernel import inline
from tuner.engine.streams import below, uniform


class Mind:
    """Plans and tables would go here. These bots need none."""

    unused: int


@inline
def sit_down(setup: Setup, state: State, mind: Mind) -> None:
    """Get ready for a game, or to play one on."""


@inline
def forget(mind: Mind, seat: int) -> None:
    """Somebody else has moved for this seat, so any plan for it is void."""


@inline
def choose(setup: Setup, state: State, mind: Mind, seat: int) -> int:
    if state.pot and uniform(state.luck, seat) >= setup.skills[seat]:
        return below(state.luck, seat, 2)
    return HOLD if state.pot >= min(20, setup.goal - state.scores[seat]) else ROLL

"""A seat that follows a script. It waits once the script has run out."""

from tuner.engine.kernel import inline, wide
from tuner.games.us_vs_it.settings import MAX_SCRIPT
from tuner.games.us_vs_it.state import Setup, State


@inline
def scripted_plan(setup: Setup, state: State, seat: int) -> int:
    return wide(setup.crews[seat].script[state.turn - 1]) if state.turn <= MAX_SCRIPT else 0

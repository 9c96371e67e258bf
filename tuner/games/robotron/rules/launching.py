"""Each headquarters gives one launch a turn: roll the die, then pick a direction."""

from tuner.engine.grid import forward
from tuner.engine.kernel import inline, rule, wide
from tuner.games.robotron.rules.fighting import fight
from tuner.games.robotron.rules.goes import may_act
from tuner.games.robotron.rules.table import BLANK, build, may_enter, note, put, roll, size_of_board
from tuner.games.robotron.settings import CORNERS
from tuner.games.robotron.state import (
    ACTING,
    BIG,
    HEADQUARTERS,
    LANDING,
    NOBODY,
    NOWHERE,
    STRIDE,
    Happening,
    Setup,
    State,
)


@inline
def has_launch(state: State, corner: int) -> bool:
    headquarters = state.headquarters[corner]
    return may_act(state) and headquarters.owner == state.seat and headquarters.acted != state.turn


@inline
def may_launch(setup: Setup, state: State, corner: int, size: int) -> bool:
    waited = size != BIG or state.headquarters[corner].waited >= setup.big_wait
    return has_launch(state, corner) and waited and state.armies[state.seat].chips[size] > 0


@inline
def may_wait(setup: Setup, state: State, corner: int) -> bool:
    too_late = setup.wait_skips_turn and state.launches_made + state.moves_made > 0
    return has_launch(state, corner) and not too_late


@rule
def wait(setup: Setup, state: State, corner: int) -> None:
    """Skip a launch, to save for a big robot. A whole turn skipped counts at every headquarters."""
    for each in range(CORNERS):
        if has_launch(state, each) and (each == corner or setup.wait_skips_turn):
            state.headquarters[each].acted = state.turn
            state.headquarters[each].waited += 1
    state.skipping = setup.wait_skips_turn
    note(
        state,
        Happening.WAITED,
        setup.corners[corner],
        state.headquarters[corner].waited,
        BLANK,
        BLANK,
    )


@inline
def _landing(setup: Setup, state: State, corner: int, facing: int, rolled: int) -> int:
    """Find where a robot lands, over everything, on an empty square or an enemy. Else `NOWHERE`."""
    start = setup.corners[corner]
    column, row = forward(start % STRIDE, start // STRIDE, facing, rolled)
    width, height = size_of_board(setup)
    if not ((column > 0) & (column <= width) & (row > 0) & (row <= height)):
        return NOWHERE
    square = row * STRIDE + column
    has_room = may_enter(state, square) & (state.occupant[square] != HEADQUARTERS)
    return square if has_room else NOWHERE


@rule
def roll_to_launch(setup: Setup, state: State, corner: int, size: int) -> None:
    """Roll a launch. The size is named before the roll, and any choice of direction after it."""
    launch = state.launch
    launch.corner, launch.kind, launch.rolled = corner, size, roll(setup, state)
    choices, only = 0, wide(NOWHERE)
    for facing in range(4):
        square = launch.landings[facing] = _landing(setup, state, corner, facing, launch.rolled)
        choices, only = choices + (square != NOWHERE), max(only, square)
    # A script has named its direction already, and loses the launch if there is no room that way.
    if choices + setup.seats[state.seat].scripted > 1:
        state.stage = LANDING
    else:
        land(setup, state, only)


@rule
def land(setup: Setup, state: State, square: int) -> None:
    """Land the robot. With `NOWHERE` to land the launch is lost, though not the turns saved for
    it."""
    corner, size, rolled = state.launch.corner, state.launch.kind, state.launch.rolled
    headquarters, start = state.headquarters[corner], setup.corners[corner]
    headquarters.acted, state.stage = state.turn, ACTING
    state.launches_made += 1
    if square == NOWHERE:
        note(state, Happening.NO_ROOM, start, rolled, BLANK, BLANK)
        return
    headquarters.waited = 0
    state.score.bigs_launched += size == BIG
    who = build(state, state.seat, size, start)
    note(state, Happening.LAUNCHED, who, start, rolled, square)
    if state.occupant[square] == NOBODY:
        put(state, who, square)
    else:
        fight(setup, state, who, square)

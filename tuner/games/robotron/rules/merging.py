"""Two adjacent small robots freeze, and then become a big one."""

from tuner.engine.kernel import inline, rule
from tuner.games.robotron.rules.goes import is_free
from tuner.games.robotron.rules.table import BLANK, note, ranks_of, remove
from tuner.games.robotron.state import BIG, NOWHERE, SMALL, Happening, Robot, Setup, State


@rule
def may_merge(setup: Setup, state: State, who: int, square: int) -> bool:
    """Tell whether a robot may merge with whatever is on this adjacent square."""
    if not setup.merge or state.occupant[square] < 0 or state.armies[state.seat].chips[BIG] == 0:
        return False
    robot, other = state.robots[who], state.robots[state.occupant[square]]
    both_small = robot.kind == SMALL and other.kind == SMALL
    return both_small and is_free(setup, state, robot) and is_free(setup, state, other)


@rule
def merge(setup: Setup, state: State, who: int, square: int) -> None:
    """Freeze the pair, and set a big chip aside."""
    robot, other = state.robots[who], state.robots[state.occupant[square]]
    robot.partner, other.partner = other.at, robot.at
    robot.acted = other.acted = state.turn
    robot.due = state.turn + setup.merge_wait + 1
    state.armies[state.seat].chips[BIG] -= 1
    state.moves_made += 1
    note(state, Happening.FROZE, robot.at, square, BLANK, BLANK)


@inline
def break_off(state: State, robot: Robot) -> None:
    """End a merge when one of the frozen pair is attacked. The other thaws, and stays small."""
    other = state.robots[state.occupant[robot.partner]]
    robot.partner = robot.due = other.partner = other.due = 0
    state.armies[robot.seat].chips[BIG] += 1
    state.score.merges_broken += 1


@rule
def finish_merges(state: State) -> None:
    """Make each big robot where the one that began the merge stood, with the bonuses of both."""
    for who in ranks_of(state, state.seat):
        robot = state.robots[who]
        if robot.due == state.turn and robot.at != NOWHERE:
            whom = state.occupant[robot.partner]
            note(state, Happening.MERGED, robot.at, robot.partner, BLANK, BLANK)
            robot.roll_bonus += state.robots[whom].roll_bonus
            robot.move_bonus += state.robots[whom].move_bonus
            robot.kind, robot.partner, robot.due = BIG, 0, 0
            remove(state, whom)
            state.armies[state.seat].chips[SMALL] += 1
            state.score.merges += 1

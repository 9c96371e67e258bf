"""Two adjacent small robots freeze, and then become a big one."""

from tuner.engine.kernel import inline, rule
from tuner.games.robotron.rules.table import note, ranks_of, remove
from tuner.games.robotron.rules.turns import is_free
from tuner.games.robotron.state import BIG, NOWHERE, SMALL, Happening, Robot, Setup, War


@rule
def may_merge(setup: Setup, war: War, who: int, square: int) -> bool:
    """With whatever is on this adjacent square."""
    if not setup.merge or war.occupant[square] < 0 or war.armies[war.seat].chips[BIG] == 0:
        return False
    robot, other = war.robots[who], war.robots[war.occupant[square]]
    both_small = robot.kind == SMALL and other.kind == SMALL
    return both_small and is_free(setup, war, robot) and is_free(setup, war, other)


@rule
def merge(setup: Setup, war: War, who: int, square: int) -> bool:
    """Freeze the pair and set a big chip aside, if that is allowed."""
    if not may_merge(setup, war, who, square):
        return False
    robot, other = war.robots[who], war.robots[war.occupant[square]]
    robot.partner, other.partner = other.at, robot.at
    robot.acted = other.acted = war.turn
    robot.due = war.turn + setup.merge_wait + 1
    war.armies[war.seat].chips[BIG] -= 1
    war.moves_made += 1
    note(war, Happening.FROZE, robot.at, square, 0, 0)
    return True


@inline
def break_off(war: War, robot: Robot) -> None:
    """One of a frozen pair is attacked. The other thaws, and stays small."""
    other = war.robots[war.occupant[robot.partner]]
    robot.partner = robot.due = other.partner = other.due = 0
    war.armies[robot.seat].chips[BIG] += 1
    war.score.merges_broken += 1


@rule
def finish_merges(war: War) -> None:
    """The big robot stands where the one that began the merge stood, with the bonuses of both."""
    for who in ranks_of(war, war.seat):
        robot = war.robots[who]
        if robot.due == war.turn and robot.at != NOWHERE:
            whom = war.occupant[robot.partner]
            note(war, Happening.MERGED, robot.at, robot.partner, 0, 0)
            robot.roll_bonus += war.robots[whom].roll_bonus
            robot.move_bonus += war.robots[whom].move_bonus
            robot.kind, robot.partner, robot.due = BIG, 0, 0
            remove(war, whom)
            war.armies[war.seat].chips[SMALL] += 1
            war.score.merges += 1

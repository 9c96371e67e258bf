"""What a player may still do in their go."""

from tuner.engine.kernel import inline
from tuner.games.robotron.state import NOWHERE, Robot, Setup, War


@inline
def may_act(war: War) -> bool:
    return war.standing > 1 and not war.skipping


@inline
def is_free(setup: Setup, war: War, robot: Robot) -> bool:
    """A robot does one thing in a turn: it is launched, it moves, or it begins to merge."""
    ready = robot.at != NOWHERE and robot.acted != war.turn and not robot.partner
    allowed = may_act(war) and not (setup.one_move and war.moves_made)
    return ready and allowed and robot.seat == war.seat

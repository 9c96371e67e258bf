"""The weighted styles score each route by a sum of the things that the player cares about."""

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.streams import uniform
from tuner.games.us_vs_it.bots import styles
from tuner.games.us_vs_it.bots.driving import IMPOSSIBLE, mark_pieces
from tuner.games.us_vs_it.bots.mind import AimMap, Mind, Stop
from tuner.games.us_vs_it.rules import senses
from tuner.games.us_vs_it.rules.tanks import put
from tuner.games.us_vs_it.state import TANK_NOISE, Setup, State

LIKELY_KILL = 5.0
"""Whatever their weights, players take a shot that should end the game."""


@inline
def worth_by_style(
    setup: Setup,
    mind: Mind,
    state: State,
    seat: int,
    stop: Stop,
    dealt: float,
    now: AimMap,
    later: AimMap,
    stray: int,
) -> float:
    """Value a route that deals this much. `stray` is a random number of sixteenths."""
    robot, weights, pose = state.robot, mind.sitters[seat].weights, stop.pose
    column, row, leads = senses.column_of(pose), senses.row_of(pose), weights[styles.LEADS]
    ready = mind.readiness[wide(now.actions[pose])] * (1 - leads)
    ready += mind.readiness[wide(later.actions[pose])] * leads
    across, down = abs(column - robot.column), row - robot.row
    in_its_way = (across == 0) * (down > 0) * (1 + (down == 1))
    # East and west are the odd facings.
    from_the_side = (pose & 1) * (later.ranges[pose] > 0)
    worth = weights[styles.DAMAGE] * dealt + LIKELY_KILL * (dealt >= robot.hp)
    worth += weights[styles.LINED_UP] * ready - weights[styles.CLOSING] * (across + abs(down))
    worth += weights[styles.BLOCKING] * in_its_way + weights[styles.FLANKING] * from_the_side
    worth += weights[styles.HOME] * (row == setup.height)
    worth -= weights[styles.DANGER] * min(stop.danger, state.tanks[seat].hp)
    return worth + (weights[styles.NOISE] + 1e-3) * stray * 0.0625


@inline
def place_by_style(setup: Setup, mind: Mind, state: State, seat: int, side: int) -> None:
    """Start at the style's distance from the robot's path, on the `side` 1 or -1."""
    weights = mind.sitters[seat].weights
    stray = weights[styles.SPREAD] * (uniform(state.luck, TANK_NOISE + seat) - 0.5)
    column = state.robot.column + side * weights[styles.GAP] + stray
    place_near(setup, mind, state, seat, column)


@rule
def place_near(setup: Setup, mind: Mind, state: State, seat: int, column: float) -> None:
    """Start on the free edge square nearest to a column, or to a like row down the sides."""
    mark_pieces(setup, mind, state, 1)
    best, least = 0, -IMPOSSIBLE
    for index in range(setup.edge_count):
        pose = wide(setup.edge_poses[index])
        off = abs(mind.edge_columns[index] - column) - IMPOSSIBLE * wide(mind.closed[pose >> 2])
        best += (pose - best) * (off < least)
        least = min(least, off)
    mark_pieces(setup, mind, state, 0)
    put(state.tanks[seat], best)
